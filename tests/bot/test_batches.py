"""A game that cannot be run never stops the others, nor does a busy server, and a refusal is never a crash."""

import asyncio
from itertools import count

import pytest

from bot.background.delivery import AT_ONCE
from bot.background.scheduler import do_what_is_due
from bot.store.timers import TOGETHER
from tests.support.club import HOUR

DAMAGE = {
    "unreadable": "UPDATE games SET state = 'rubbish' WHERE id = ?",
    "not UTF-8": "UPDATE games SET state = CAST(x'ff' AS TEXT) WHERE id = ?",
    "raises": "UPDATE games SET state = json_set(CAST(state AS TEXT), '$.scene.terrain', 'moon') WHERE id = ?",
    "cannot be saved": "UPDATE games SET state = json_set(CAST(state AS TEXT), '$.logged', 0) WHERE id = ?",
}


@pytest.mark.logs_errors
async def test_no_game_stops_its_batch(club, caplog):
    first, *broken, last = channels = [club.guild.create_text_channel(f"game-{n}") for n in range(len(DAMAGE) + 2)]
    await club.do("settings server", encounter=1, chaos=0)
    for channel in channels:
        await club.do("watch start", where=channel, interval="1h", quiet_checks="each")
    for channel, damage in zip(broken, DAMAGE.values(), strict=True):
        await club.env.bot.database.write(damage, channel.id)
    await club.restart(downtime=2 * HOUR)
    await club.wait(5)
    assert [channel for channel in channels if club.saying("Check 1:", channel)] == [first, last]
    set_aside = [record.args[0] for record in caplog.records if record.name == "bot.store.timers"]
    assert sorted(set_aside) == [channel.id for channel in broken]


@pytest.mark.parametrize("change", ["its watch is stopped", "its server's chance is raised"])
async def test_a_batch_that_was_rolled_ahead_never_overwrites_a_change(club, monkeypatch, change):
    monkeypatch.setattr("bot.background.scheduler.BATCH", 1)
    second, games, changing = club.guild.create_text_channel("second"), club.env.bot.games, []
    for channel in (club.channel, second):
        await club.do("watch start", where=channel, interval="1h")

    async def make_the_change():
        if change == "its watch is stopped":
            async with games.edit(second.id, club.guild.id) as tx:
                tx.game.watch = None
        else:
            async with games.edit_server(club.guild.id) as server:
                server.overrides = {"chances": {"encounter": 100, "chaos": 0}}

    throws = count(1)

    def die(sides):
        # The second game's die is thrown while the first is being committed.
        if next(throws) == 2:
            changing.append(asyncio.create_task(make_the_change()))
        return 1

    games.die = die
    with club.env.time_context():
        async with games.database.transaction() as sql:
            sql.execute("UPDATE games SET due = 1, state = json_set(CAST(state AS TEXT), '$.watch.last', 0)")
        await do_what_is_due(games)
        await asyncio.gather(*changing)
    game = club.game(second)
    assert changing and club.game().watch.checks == 1
    assert game.watch is None if change == "its watch is stopped" else game.playing


@pytest.mark.parametrize(("scope", "elsewhere"), [("game", "Dungeon level 1"), ("server", "Mine")])
async def test_each_game_in_a_batch_rolls_on_its_own_choice_of_table(club, scope, elsewhere):
    await club.do("settings server", encounter=100, chaos=0)
    await club.paste("1 an ogre\n2 a troll")
    await club.do("table use", table="Mine", scope=scope)
    others = [club.guild.create_text_channel(f"game-{number}") for number in range(TOGETHER + 1)]
    for channel in (*others, club.channel):
        await club.do("watch start", where=channel, interval="1h")
    await club.restart(downtime=2 * HOUR)
    await club.wait(5)
    tables = [club.game(channel).encounter.group.path[0].table for channel in (club.channel, *others)]
    assert tables == ["Mine", *[elsewhere] * len(others)]


async def test_one_servers_backlog_of_posts_does_not_hold_up_anothers(club):
    small = club.env.create_guild("The small club")
    referee = small.add_member(club.env.create_user("Sam"))
    with club.env.time_context():
        async with club.env.bot.games.edit_server(small.id) as server:
            server.referee_role = small.id
    club.dice(then=1)
    for number in range(5 * AT_ONCE):
        busy = club.guild.create_text_channel(f"game-{number}")
        await club.do("watch start", where=busy, interval="1h", quiet_checks="each")
    await club.wait(1)
    channel = small.create_text_channel("game")
    await club.do("watch start", where=channel, by=referee, interval="1h", quiet_checks="each")
    before = len(club.env.http_requests)
    await club.restart(downtime=2 * HOUR)
    await club.wait(30)
    posts = [one.path for one in club.env.http_requests[before:] if one.method == "POST" and "/messages" in one.path]
    assert len(posts) == 5 * AT_ONCE + 1
    assert posts.index(f"/channels/{channel.id}/messages") < 2 * AT_ONCE


async def test_a_refused_command_is_answered_and_raises_nothing(club):
    raised = []

    @club.env.bot.tree.error
    async def note(interaction, error):
        raised.append(error)

    assert club.refused(await club.do("watch status")) == "no-watch"
    assert club.refused(await club.do("encounter", creature="ogre", table="Swamp")) == "creature-and-table"
    assert not raised and not club.env.errors
