"""What the real process erases, and does not, when shards reconnect, the file is locked, or it is killed."""

import asyncio
import json
import math
import stat

from tests.process.steps import FAST, delivered, locked, posting, query, take_up, trackers
from tests.support.loopback import PLAYER, REFEREE, text
from tests.support.stored import bytes_beside, execute

DAY = 86400


async def remove(discord, bot, server):
    discord.botless.add(server)
    await discord.dispatch(server, "GUILD_DELETE", {"id": str(server)})
    await discord.until(lambda: missing(bot, server))


def missing(bot, server):
    return query(bot, "SELECT missing FROM servers WHERE id = ?", server)[0][0]


def servers(bot):
    return [server for (server,) in query(bot, "SELECT id FROM servers")]


async def test_a_server_that_invites_the_bot_back_is_kept_however_that_is_missed(rig):
    discord, bot = await rig(guilds=4, shards=2, speed=FAST)
    locked_out, reconnecting, commands_only, gone = discord.guilds
    await bot.start()
    await take_up(discord, bot, discord.channel_ids)
    for server in discord.guilds:
        await remove(discord, bot, server)

    discord.botless.discard(reconnecting)
    await discord.sockets[1].send_json({"op": 9, "d": False})
    await discord.until(lambda: not missing(bot, reconnecting), 60)
    with locked(bot):
        await discord.invite(locked_out)
        await asyncio.sleep(1)
    await discord.until(lambda: not missing(bot, locked_out))
    reply = await discord.slash(discord.guilds[commands_only][0], PLAYER, "roll", dice="1d6")
    await discord.until(lambda: reply.followups and not missing(bot, commands_only))
    assert "oauth2/authorize" in text(reply.followups[0])

    await bot.stop()
    discord.skip(31 * DAY)
    await bot.start()
    await discord.until(lambda: gone not in servers(bot))
    assert servers(bot) == [locked_out, reconnecting, commands_only]
    assert len(query(bot, "SELECT id FROM games")) == 3


async def test_a_removal_is_noticed_though_its_shard_was_away(rig):
    discord, bot = await rig(guilds=4, shards=2)
    *kept, gone = discord.guilds
    await bot.start()
    await take_up(discord, bot, discord.channel_ids)
    discord.botless.add(gone)
    await discord.sockets[1].send_json({"op": 9, "d": False})
    await discord.until(lambda: missing(bot, gone), 60)
    assert not any(missing(bot, server) for server in kept)


async def test_a_hosts_clock_that_is_ahead_erases_nothing_early(rig):
    discord, bot = await rig()
    [server] = discord.guilds
    await bot.start()
    await take_up(discord, bot, discord.channel_ids)
    await remove(discord, bot, server)
    since = missing(bot, server)
    await bot.stop()
    _, ahead = await rig(discord, process={"env": {"LOOPBACK_CLOCK_AHEAD": str(365 * DAY)}})
    await ahead.start()
    await discord.until(lambda: discord.seen(f"GET /guilds/{server}"))
    await asyncio.sleep(1)
    assert missing(bot, server) == since


async def test_a_tracker_that_arrives_after_the_delete_is_taken_down(rig):
    discord, bot = await rig(speed=FAST)
    [channel] = discord.channel_ids
    await bot.start()
    await take_up(discord, bot, [channel])
    question = await discord.slash(channel, REFEREE, "data delete")
    held = discord.fail(posting(), hold=asyncio.Event(), after=True)
    await discord.slash(channel, REFEREE, "watch start", interval="1m")
    await discord.until(lambda: held.caught)
    await discord.click(question.message, "Delete everything", REFEREE)
    await discord.until(lambda: not servers(bot))
    assert trackers(discord, channel)
    held.hold.set()
    await discord.until(lambda: not trackers(discord, channel))


async def test_delete_is_finished_after_a_kill(rig):
    discord, bot = await rig(guilds=2)
    doomed, spared = discord.channel_ids
    await bot.start()
    await take_up(discord, bot, discord.channel_ids)
    await discord.slash(doomed, REFEREE, "party join", name="Zarquon")
    await discord.slash(doomed, REFEREE, "watch start")
    await discord.slash(doomed, REFEREE, "game")
    await delivered(discord, bot)
    assert trackers(discord, doomed)
    fill = "INSERT INTO log SELECT ?, key + 100, 0, 1, value, '' FROM json_each(?)"
    execute(bot.database, fill, doomed, json.dumps(["Zarquon was here"] * 3000))

    question = await discord.slash(doomed, REFEREE, "data delete")
    held = discord.fail("POST /interactions/*/callback", hold=asyncio.Event(), times=math.inf)
    clicking = asyncio.create_task(discord.click(question.message, "Delete everything", REFEREE))
    await discord.until(lambda: held.caught)
    await bot.kill()
    await asyncio.gather(clicking, return_exceptions=True)
    discord.faults.clear()
    assert b"Zarquon" in bytes_beside(bot.database)

    await bot.start()
    await discord.until(lambda: not trackers(discord, doomed) and b"Zarquon" not in bytes_beside(bot.database))
    assert query(bot, "SELECT id FROM games") == [(spared,)]
    assert {stat.S_IMODE(file.stat().st_mode) for file in bot.database.parent.glob("wanderbot.db-*")} == {0o600}
    assert stat.S_IMODE(bot.database.stat().st_mode) == 0o600


async def test_help_and_doctor_give_the_hosts_privacy_policy_and_contact(rig):
    host = {"WANDERBOT_PRIVACY_URL": "https://example.org/privacy", "WANDERBOT_CONTACT": "Rhea in the lobby"}
    discord, bot = await rig(process={"env": host})
    assert await bot.run("doctor") == 0
    await bot.start()
    reply = await discord.slash(discord.channel_ids[0], PLAYER, "help")
    assert all(value in said for value in host.values() for said in (reply.text, bot.output))
