"""`wanderbot run`: the bot on Discord, from login to a clean stop."""

import asyncio
import gc
import logging
import signal
from contextlib import suppress
from typing import Any

import discord

from bot.app import Wanderbot, create_bot
from bot.cli import config
from bot.cli.connecting import LOGIN_SECONDS, calling_discord, wrong_token
from bot.store.files import Unavailable
from bot.text.words import counted

SPARE_IDENTIFIES = 50
"""Discord resets the token of a bot that uses up its daily connections. These are kept for reconnecting."""
LAST_ANSWERS_SECONDS = 5
ANSWERING = ("CommandTree-invoker", "discord.py: on_interaction")
"""What discord.py names the tasks that serve commands and clicks."""
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)

log = logging.getLogger(__name__)


async def run() -> None:
    token, host = config.token(), config.host()
    discord.utils.setup_logging()
    _cancel_on_signal()
    try:
        async with create_bot(config.database_path(), host=host) as bot:
            bot.add_listener(_spare_the_collector, "on_ready")
            # Logging in would do this too, but within its time limit.
            await bot.open_database()
            async with calling_discord(LOGIN_SECONDS):
                await bot.login(token)
                await _require_identifies(bot)
            try:
                async with calling_discord(None):
                    await _serve(bot)
            finally:
                await _finish_answering(bot)
    except asyncio.CancelledError:
        log.info("Stopped")


async def _serve(bot: Wanderbot) -> None:
    """Until the connection ends for good, or a request shows that the token has been reset."""
    # discord.py swallows a cancellation that finds it reconnecting. Closing the bot ends it instead.
    connection = asyncio.shield(bot.connect())
    rejection = asyncio.create_task(bot.token_rejected.wait())
    either: list[asyncio.Future[Any]] = [connection, rejection]
    try:
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if not connection.done():
            raise wrong_token()
        connection.result()
    finally:
        connection.cancel()
        rejection.cancel()


async def _spare_the_collector() -> None:
    """Modules and cached servers are here to stay. Walking them all would stall every full collection for 50 ms."""
    gc.collect()
    gc.freeze()


def _cancel_on_signal() -> None:
    """A second signal ends the process at once, which is safe too."""
    loop, main = asyncio.get_running_loop(), asyncio.current_task()
    assert main

    def stop(*_: object) -> None:
        for number in STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        if not main.done():
            loop.call_soon_threadsafe(main.cancel)

    # The loop's own signal handlers do not exist on Windows.
    for number in STOP_SIGNALS:
        signal.signal(number, stop)


async def _finish_answering(bot: Wanderbot) -> None:
    """Take no more commands or clicks, and let those already taken have their answers."""
    await asyncio.gather(*(shard.disconnect() for shard in bot.shards.values()))
    if answering := [task for task in asyncio.all_tasks() if task.get_name() in ANSWERING]:
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*answering, return_exceptions=True), LAST_ANSWERS_SECONDS)


async def _require_identifies(bot: Wanderbot) -> None:
    shards, _, limit = await bot.http.get_bot_gateway()
    if limit["remaining"] < shards + SPARE_IDENTIFIES:
        raise Unavailable(
            "connections-low",
            f"Discord allows this bot only {limit['remaining']} more connections today, and resets its token if they "
            f"run out. Start again in {counted(limit['reset_after'] // 60_000 + 1, 'minute')}.",
        )
