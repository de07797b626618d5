"""The database file: refusing it, checking it, copying it, and losing the use of it."""

import asyncio
import os
import shutil
import sqlite3
import stat
from contextlib import closing, contextmanager
from pathlib import Path

import psutil
import pytest

from bot.store.files import APPLICATION_ID
from tests.process import steps
from tests.process.steps import FAST, locked, posting
from tests.support.loopback import EPHEMERAL, PLAYER, REFEREE, text


def make_database(script):
    def make(path):
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(script)

    return make


async def test_the_database_and_its_journal_are_readable_by_their_owner_alone(rig):
    discord, bot = await rig()
    usual = os.umask(0)
    try:
        await bot.start()
    finally:
        os.umask(usual)
    await discord.slash(discord.channel_ids[0], REFEREE, "encounter")
    for ending in ("", "-wal", "-shm"):
        assert stat.S_IMODE(bot.database.with_name(f"wanderbot.db{ending}").stat().st_mode) == 0o600


async def test_the_upgrade_closes_a_database_that_others_could_read(rig):
    _, bot = await rig()
    shutil.copyfile(Path(__file__).parents[1] / "bot" / "released" / "format-1.sqlite", bot.database)
    bot.database.chmod(0o644)
    await bot.start()
    assert {stat.S_IMODE(file.stat().st_mode) for file in bot.database.parent.glob("wanderbot.db-*")} == {0o600}
    assert stat.S_IMODE(bot.database.stat().st_mode) == 0o600


async def test_a_second_process_is_refused(rig):
    discord, bot = await rig()
    _, second = await rig(discord)
    await bot.start()
    assert await second.run("run") == 78
    assert "already running" in second.output
    assert discord.connections == 1
    assert "Something is near" in (await discord.slash(discord.channel_ids[0], REFEREE, "encounter")).text


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (make_database(f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 999"), "a newer Wanderbot"),
        (make_database("CREATE TABLE recipes (name); PRAGMA user_version = 7"), "another program’s"),
        (lambda path: path.write_text("Campaign notes\n" * 100), "is no database"),
    ],
    ids=["newer", "foreign", "text"],
)
async def test_a_file_that_is_not_ours_is_refused_untouched(rig, make, said):
    _, bot = await rig()
    make(bot.database)
    before = bot.database.read_bytes()
    assert await bot.run("run") == 78
    assert said in bot.output and str(bot.database) in bot.output
    assert bot.database.read_bytes() == before


async def test_doctor_and_backup_work_beside_the_bot_and_a_restored_game_plays_on(rig, tmp_path):
    discord, bot = await rig()
    _, tool = await rig(discord)
    [channel] = discord.channel_ids
    await bot.start()
    card = (await discord.slash(channel, REFEREE, "encounter")).message
    await steps.delivered(discord, bot)
    assert await tool.run("doctor") == 0
    assert {line.split()[0] for line in tool.output.splitlines() if not line.startswith(" ")} == {"ok"}
    assert "games: 1" in tool.output
    assert await tool.run("backup", "saved.db") == 0
    saved, backup = steps.log(bot, channel), (tmp_path / "saved.db").read_bytes()

    await discord.slash(channel, PLAYER, "party join", name="Latecomer")
    assert await tool.run("backup", "saved.db") == 1
    assert (tmp_path / "saved.db").read_bytes() == backup
    # A kill leaves a -wal file, which SQLite would replay over the restored copy.
    await bot.kill()
    assert bot.database.with_name("wanderbot.db-wal").stat().st_size
    assert await tool.run("restore", "saved.db") == 0

    await bot.start()
    assert steps.log(bot, channel) == saved
    await discord.click(card, "Roll surprise", PLAYER)
    assert steps.surprise_is_rolled(card)
    assert await bot.stop() == 0

    with bot.database.open("r+b") as file:
        file.seek(2 * 4096)
        file.write(b"\xff" * 4 * 4096)
    _, tool = await rig(discord, process={"token": "stale.token"})
    assert await tool.run("doctor") == 1
    assert "FAILED  token" in tool.output and "FAILED  database" in tool.output and "damaged" in tool.output


@contextmanager
def full(bot):
    if not hasattr(psutil, "RLIMIT_FSIZE"):
        pytest.skip("Only Linux can limit the file size of a running process")
    process = psutil.Process(bot.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    # Every write goes to the end of the -wal file. The bot's output is far shorter, so it still fits.
    process.rlimit(psutil.RLIMIT_FSIZE, (bot.database.with_name("wanderbot.db-wal").stat().st_size, usual[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, usual)


@pytest.mark.parametrize("trouble", [locked, full])
async def test_a_database_that_cannot_be_written_loses_nothing(rig, trouble):
    discord, bot = await rig(channels=2, speed=FAST, nonce_window=0)
    table, road = discord.channel_ids
    await bot.start()
    await steps.take_up(discord, bot, discord.channel_ids)
    await discord.slash(table, REFEREE, "encounter", creature="ogre")
    await steps.delivered(discord, bot)
    [card], before = steps.cards(discord, table), steps.log(bot, table)
    await steps.watch(discord, road)
    # This post arrives, but the bot will not be able to note that it did.
    on_its_way = discord.fail(posting(road), after=True, hold=asyncio.Event())
    await discord.until(lambda: on_its_way.caught)

    with trouble(bot):
        on_its_way.hold.set()
        replies = await asyncio.gather(*(discord.click(card, "Roll surprise", PLAYER + n) for n in range(100)))
        # A full wait for the lock each, one after another, would take many minutes.
        await discord.until(lambda: all(reply.type == 4 or reply.followups for reply in replies), 60)
        answers = [reply.message if reply.type == 4 else reply.followups[0] for reply in replies]
        assert all(answer["flags"] & EPHEMERAL and "could not save that" in text(answer) for answer in answers)
        await discord.until(lambda: "Could not finish a post" in bot.output)
        assert "so far" in (await discord.slash(road, PLAYER, "watch status")).text
    assert steps.log(bot, table) == before

    await discord.click(card, "Roll surprise", PLAYER)
    assert steps.surprise_is_rolled(card)
    made = len(steps.logged_misses(bot, road))
    await discord.until(lambda: len(steps.posted_misses(discord, road)) > made, 60)
    await steps.pause(discord, bot, [road])
    assert steps.posted_misses(discord, road) == steps.logged_misses(bot, road)
    assert steps.query(bot, "PRAGMA integrity_check") == [("ok",)]
