"""Running the bot on Discord, and checking that it could."""

import asyncio
import logging
import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp
import discord

from bot import config
from bot.app import create_bot, invite_link
from bot.cards.text import counted
from bot.store.upkeep import examine
from rules.refusal import Refusal
from tables.shipped import shipped

LOGIN_SECONDS = 60

log = logging.getLogger(__name__)


class Unreachable(Refusal):
    """Unlike a wrong token, this may mend by itself."""


async def run() -> None:
    token = config.token()
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    discord.utils.setup_logging()
    loop, main = asyncio.get_running_loop(), asyncio.current_task()
    assert main
    # The loop's own signal handlers do not exist on Windows.
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(main.cancel))
    try:
        async with create_bot(config.database_path()) as bot:
            async with _logging_in():
                await bot.login(token)
            await bot.connect()
    except asyncio.CancelledError:
        log.info("Stopped")


async def doctor() -> bool:
    """Print a line for each part of the set-up, and say whether all is well."""

    async def token() -> str:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        async with discord.Client(intents=discord.Intents(guilds=True)) as client, _logging_in():
            await client.login(config.token())
            assert client.application
            if client.application.interactions_endpoint_url:
                raise Refusal("Clear the Interactions Endpoint URL in the developer portal, or no command will arrive.")
            return f"Discord accepts it, for {client.user}. Invite link: {invite_link(client.application.id)}"

    async def database() -> str:
        return examine(config.database_path())

    async def tables() -> str:
        return f"{counted(len(shipped().tables), 'table')} and {len(shipped().bestiary.creatures)} bestiary entries"

    well = True
    for check in (token, database, tables):
        try:
            print(f"ok      {check.__name__}: {await check()}")
        except Refusal as refusal:
            print(f"FAILED  {check.__name__}: {refusal}")
            well = False
    return well


@asynccontextmanager
async def _logging_in() -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(LOGIN_SECONDS):
            yield
    except discord.LoginFailure:
        raise Refusal(f"Discord does not accept DISCORD_TOKEN. {config.WHERE_TO_GET_ONE}") from None
    except (aiohttp.ClientError, TimeoutError, discord.HTTPException, discord.RateLimited) as error:
        raise Unreachable(f"Discord could not be reached ({str(error) or 'no answer'}). Try again.") from None
