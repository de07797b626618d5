"""A stored row that cannot be read harms only its own game, server or table."""

import sqlite3
from contextlib import closing

import pytest

from bot.store.inspection import find_damage
from tests.support.club import HOUR, labels, text
from tests.support.stored import confirm, execute, stored, unzipped


def changed(path, value):
    return f"CAST(json_set(CAST(state AS TEXT), '$.{path}', json('{value}')) AS BLOB)"


RUINS = {
    "cut short": "substr(state, 1, 40)",
    "empty": "x''",
    "text that is not UTF-8": "CAST(x'7bff' AS TEXT)",
    "a later version": changed("version", 3),
    "its ID": changed("id", 77),
    "its server": changed("server", 77),
    "behind its log": changed("logged", 1),
    "a setting": changed("overrides.variant", '"GURPS"'),
    "a terrain": changed("scene.terrain", '"moon"'),
    "a lost group": changed("encounter.order", "[7]"),
}


def named(club):
    with closing(sqlite3.connect(club.path)) as connection:
        return [fault.split(" is damaged")[0].removeprefix("The record of ") for fault in find_damage(connection)]


@pytest.mark.logs_errors
@pytest.mark.parametrize("ruin", RUINS.values(), ids=RUINS)
async def test_a_damaged_game_is_confined_named_and_started_afresh(club, ruin):
    other = club.guild.create_text_channel("other")
    await club.do("referee add", member=club.mira)
    await club.paste("1 rats\n2 bats")
    await club.do("table use", table="Mine")
    await club.meet("an ogre")
    club.dice(then=1)
    await club.do("watch start", interval="1h", where=other)
    execute(club.path, f"UPDATE games SET due = 1, state = {ruin} WHERE id = ?", club.channel.id)
    [(ruined,)] = execute(club.path, "SELECT CAST(state AS BLOB) FROM games WHERE id = ?", club.channel.id)

    await club.wait(HOUR + 5)
    assert club.game(other).watch.checks == 1
    assert "Mine" in text(await club.do("table list", where=other))
    assert named(club) == [f"game {club.channel.id}"]

    refusal = await club.press("Fight", by=club.tobin)
    assert club.refused(refusal) == "damaged-game"
    assert club.refused(await club.tobin.click(refusal.response, label="Start afresh")) == "not-manager"
    await confirm(club, "game", "Start afresh", by=club.mira)
    assert execute(club.path, "SELECT CAST(state AS BLOB) FROM damaged") == [(ruined,)]
    assert club.mira.id in club.game().referees and not named(club)
    await club.do("encounter", kind="ordinary", by=club.mira)
    assert club.game().encounter.group.path[0].table == "Mine"
    assert "ogre" in await club.log(club.mira)


@pytest.mark.parametrize(
    "ruin",
    [
        "UPDATE games SET referees = '[12'",
        "UPDATE log SET text = CAST(x'41ff42' AS TEXT)",
        "UPDATE log SET people = '[['",
        "UPDATE tables SET name = CAST(x'41ff42' AS TEXT)",
    ],
)
async def test_damage_beside_the_records_fails_nothing(club, ruin):
    await club.paste("1 rats\n2 bats")
    await club.do("table use", table="Mine")
    await club.meet("an ogre")
    execute(club.path, ruin)
    assert "2 rows" in text(await club.do("table list", where=club.guild.create_text_channel("other")))
    assert "Log" in text(await club.do("log")).title()
    assert "tables/1.csv" in await unzipped(await club.do("data export"))
    await confirm(club, "data forget", "Forget me")
    await club.wait(5)
    assert not club.game().referees


@pytest.mark.logs_errors
async def test_delete_takes_down_a_damaged_games_tracker(club):
    await club.do("game")
    execute(club.path, f"UPDATE games SET state = {changed('version', 3)}")
    await confirm(club, "data delete", "Delete everything")
    await club.wait(5)
    assert not club.trackers()


async def test_a_second_start_afresh_takes_nothing_away(club):
    await club.do("scene", level=2)
    execute(club.path, "UPDATE games SET state = x'00'")
    stale = await club.do("game")
    await confirm(club, "game", "Start afresh")
    await club.do("party join")
    assert club.refused(await club.referee.click(stale.response, label="Start afresh")) == "not-damaged"
    assert club.game().party


@pytest.mark.parametrize("ruin", ["x'00'", changed("id", 77)])
async def test_a_damaged_server_is_started_afresh_by_a_manager_and_its_games_go_on(club, ruin):
    club.dice(then=1)
    await club.do("watch start", interval="1h")
    execute(club.path, f"UPDATE servers SET state = {ruin}")
    assert named(club) == [f"server {club.guild.id}"]
    assert club.refused(await confirm(club, "game", "Start afresh", by=club.mira)) == "not-manager"
    await confirm(club, "game", "Start afresh")
    await club.wait(HOUR + 5)
    assert club.game().watch.checks == 1 and "damaged" in stored(club)


@pytest.mark.parametrize("body", [b"{", b'{"name":"Mine","dice":"1d2","rows":[]}'])
async def test_a_damaged_table_is_stood_in_for_and_can_be_deleted(club, body):
    await club.paste("1 rats\n2 bats")
    await club.do("table use", table="Mine")
    execute(club.path, "UPDATE tables SET body = ?", body)
    await club.restart()
    assert named(club) == ["table 1"]
    assert "Mine" in text(await club.do("table list"))
    assert club.refused(await club.do("table roll", table="Mine")) == "damaged-table"
    club.dice(95, then=3)
    await club.do("check")
    assert club.game().encounter.group.stood_in
    question = await club.do("table delete", table="Mine")
    await club.referee.click(question.response, label=labels(question)[0])
    assert "tables" not in stored(club)


async def test_a_server_damaged_throughout_can_still_be_exported_and_deleted(club):
    await club.paste("1 rats\n2 bats")
    await club.do("place set", name="Crypt")
    await club.meet("an ogre")
    for table, column in (("servers", "state"), ("games", "state"), ("tables", "body"), ("places", "state")):
        execute(club.path, f"UPDATE {table} SET {column} = substr({column}, 2)")
    assert named(club) == [f"server {club.guild.id}", f"game {club.channel.id}", "table 1", "place 1"]
    files = await unzipped(await club.do("data export"))
    assert b"ogre" in files[f"games/{club.channel.id}-damaged.txt"]
    assert b"ogre" in files[f"games/{club.channel.id}-log.md"] and b"bats" in files["tables/1-damaged.txt"]
    assert str(club.channel.id).encode() in files["left-out.txt"]
    await confirm(club, "data delete", "Delete everything")
    assert not stored(club)
