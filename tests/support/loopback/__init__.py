"""A fake Discord on 127.0.0.1, and the real bot process pointed at it.

async with FakeDiscord() as discord, BotProcess(discord, tmp_path / "bot.db") as bot:
    await bot.start()
    card = await discord.slash(discord.channel_ids[0], REFEREE, "encounter")
    await discord.click(card.message, "Roll surprise", PLAYER)
    assert await bot.stop() == 0
"""

from .payloads import EPHEMERAL, PLAYER, REFEREE, components, text
from .process import BotProcess
from .rest import TOKEN, Fault
from .server import FakeDiscord

__all__ = ["EPHEMERAL", "PLAYER", "REFEREE", "TOKEN", "BotProcess", "FakeDiscord", "Fault", "components", "text"]
