"""Games that the bot of format 1 played at random, opened by this one."""

import gzip
import json
import multiprocessing
import os
import re
import sqlite3
import sys
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random

import pytest
from discord import ui

from bot.cards.posts import standing_card
from bot.game import commit, encounters
from bot.game.notices import Card
from bot.game.views import view_of
from bot.store import migrations
from bot.store.database import Database
from bot.store.games import Games
from bot.store.inspection import find_damage
from bot.text.log import word
from bot.text.story import in_one_line
from rules.dice import fair_die
from rules.encounter import overrides, play
from rules.encounter.events import Action
from rules.encounter.state import Stage
from rules.encounter.view import players_view
from tests.support.club import labels, routes, text
from tests.support.stored import bytes_beside, confirm, execute

KEPT = json.loads(gzip.decompress((Path(__file__).with_name("released") / "format-1-games.json.gz").read_bytes()))
STAGES = {"narration": "waiting", "place": "scenery"}
TURNINGS = {"corner", "door", "stairs", "cover", "secret"}
"""Which of these a chase offers now depends on the terrain."""


def packed(record):
    return json.dumps(record, separators=(",", ":"), ensure_ascii=False).encode()


def write_format_1(path, games, tables=()):
    """`games` has each game under its channel and server, and `tables` the first server's."""
    for file in path.parent.glob(f"{path.name}*"):
        file.unlink()
    with closing(sqlite3.connect(path)) as sql, sql:
        sql.executescript(Path(migrations.__file__).with_name("1.sql").read_text())
        for (channel, server), kept in games.items():
            sql.execute("REPLACE INTO servers VALUES (?, NULL, ?)", (server, packed(kept["server"] | {"id": server})))
            game = kept["game"] | {"id": channel, "server": server}
            sql.execute("INSERT INTO games (id, server, state) VALUES (?, ?, ?)", (channel, server, packed(game)))
        for name, rows in tables:
            body = packed({"name": name, "dice": f"1d{len(rows)}", "rows": rows})
            values = next(iter(games))[1], name.lower(), name, f"1d{len(rows)}", len(rows), body
            sql.execute("INSERT INTO tables VALUES (NULL, ?, 1, 1, ?, ?, ?, ?, '[]', ?)", values)
    return path


@pytest.fixture
async def upgraded(tmp_path):
    """Each kept game, beside what it has become."""
    database = Database(write_format_1(tmp_path / "old.db", {(n, n): kept for n, kept in enumerate(KEPT, 1)}))
    await database.open()
    die = fair_die(Random(1).random)
    yield [(kept, Games(database, die, lambda at=kept["now"]: at, word).read(n, n)) for n, kept in enumerate(KEPT, 1)]
    await database.close()


def test_every_stage_of_format_1_is_among_the_games():
    assert {kept["stage"] for kept in KEPT} == {
        *(None, "surprise", "narration", "place", "advantage", "facing", "withdrawing", "attacking", "hostile"),
        *("uncertain", "indifferent", "friendly", "chase", "fight", "over"),
    }


async def test_each_game_opens_whole(upgraded):
    for kept, tx in upgraded:
        old, game = kept["game"], tx.game
        assert (game.referees, game.logged) == (old["referees"], old["logged"])
        assert [one.name for one in game.party] == [one["name"] for one in old.get("party", [])]
        assert [list(light) for light in game.clock.lights] == old.get("clock", {}).get("lights", [])
        assert game.overrides.keys() == old.get("overrides", {}).keys()
        assert [draft.id for draft in game.drafts] == [draft["id"] for draft in old.get("drafts", [])]
        assert bool(game.blocked) == ("blocked" in old)
        assert bool(game.watch and game.watch.paused) == ("paused" in old.get("watch", {}))
        assert (game.watch and game.watch.last) == old.get("watch", {}).get("last")
        notes = {post["id"] for post in old.get("outbox", []) if post["kind"] in ("note", "miss")}
        assert notes <= {post.id for post in game.outbox}


async def test_each_card_says_the_same_things_and_offers_the_same_choices(upgraded):
    for kept, tx in upgraded:
        if not kept["stage"]:
            continue
        view = players_view(tx.game.encounter, tx.situation)
        assert view.stage == STAGES.get(kept["stage"], kept["stage"])
        assert set(view.choices) - TURNINGS == set(kept["choices"]) - TURNINGS
        told = in_one_line(view.stories[-1]).lower()
        assert bool(view.stories[-1].met) == any(voice == "NAME" for voice, _, _ in kept["lines"])
        for voice, said, dice in kept["lines"]:
            if voice == "ENDING" and tx.game.encounter.group.creature.scenery and "parting" in said:
                assert "goes on its way" in told or "parting" in told
            elif voice in ("NAME", "DESCRIPTION", "DROP", "ENDING"):
                assert set(re.findall(r"\w+", said.lower())) <= set(re.findall(r"\w+", told))
            elif voice == "WHERE":
                # Once a chase has been told in feet, so is the sighting.
                in_feet = re.sub(r"(\d+) yards", lambda yards: f"{int(yards[1]) * 3:,} feet", said)
                assert said.lower() in told or in_feet.lower() in told
            elif voice in ("ROLL", "BEAT"):
                assert all(figure in told for figure in re.findall(r"\d+ feet|: \d+", said + dice))
            elif voice == "SURPRISE" and view.stories[-1].met:
                assert ("extra round" in said) == ("extra round" in told)
    assert any(tx.game.encounter and tx.game.encounter.yards for _, tx in upgraded)


@pytest.mark.parametrize("undoing", [False, True])
async def test_each_encounter_plays_to_its_end(upgraded, undoing):
    random = Random(1)
    for kept, tx in upgraded:
        for _ in kept["game"].get("encounter", {}).get("history", []) if undoing else ():
            encounters.record(tx, overrides.undo(tx.game.encounter))
            standing_card(view_of(tx, Card()))
        for draft in [None, *tx.game.drafts]:
            if draft:
                encounters.play_draft(tx, draft.id)
            while encounter := tx.game.playing:
                choices = [action for action in play.choices(encounter, tx.situation) if action is not Action.DROP]
                encounters.act(tx, random.choice(choices), tx.game.party)
                commit.finish(tx)
        assert not tx.game.encounter or players_view(tx.game.encounter, tx.situation).stage is Stage.OVER


async def upgrade(club, game, tables=()):
    await club.env.bot.close()
    kept = {"server": {}, "game": {"referees": [club.referee.id], "serial": 5} | game}
    write_format_1(club.path, {(club.channel.id, club.guild.id): kept}, tables)
    await club.restart()


def encounter_at(stage):
    return next(kept["game"]["encounter"] for kept in KEPT if kept["stage"] == stage)


async def post_as_before(club, marker, *custom_ids):
    view = ui.LayoutView()
    buttons = [ui.Button(label=custom_id, custom_id=custom_id) for custom_id in custom_ids]
    view.add_item(ui.Container(ui.TextDisplay("As it was"), ui.ActionRow(*buttons), id=marker))
    view.stop()
    with club.env.time_context():
        await club.env.bot.get_channel(club.channel.id).send(view=view)
    return club.posts()[-1]


async def test_a_card_and_a_tally_from_before_are_redrawn_where_they_stand(club):
    encounter = encounter_at("facing")
    card, tally = await post_as_before(club, encounter["id"], "referee:1"), await post_as_before(club, 4, "rest:5")
    watch = {"last": 1, "paused": True, "checks": 7, "tally": tally.id}
    await upgrade(club, {"encounter": encounter, "card": card.id, "watch": watch})
    await club.wait(5)
    assert [post.id for post in club.posts()] == [club.card.id, club.tracker.id] == [card.id, tally.id]
    assert "Fight" in labels(club.card) and "7 checks" in text(club.tracker)


@pytest.mark.parametrize(
    ("button", "refusal"),
    [
        ("card:{id}:{step}:fight", None),
        ("referee:{id}", None),
        ("light:0:torch", None),
        ("card:{id}:999:fight", "moved-on"),
        ("rest:5", "retired"),
        ("panel:{id}:3:12345:undo", "retired"),
        ("forget:1", "retired"),
    ],
)
async def test_a_button_from_before_works_or_is_explained_and_repaired(club, button, refusal):
    encounter = encounter_at("facing")
    button = button.format_map(encounter)
    message = await post_as_before(club, encounter["id"], button)
    # Until the button is pressed, the bot cannot redraw its message.
    game = {"encounter": encounter, "blocked": "it needs the View Channel permission"}
    await upgrade(club, game | {"card": message.id} if button.startswith(("card", "referee")) else game)
    result = await club.referee.click(message, label=button)
    await club.wait(20)
    assert club.refusals.codes == ([refusal] if refusal else [])
    if refusal:
        assert club.refused(result) == refusal
        assert not [post for post in club.posts() if routes(post, button)]
    game = club.game()
    assert (game.encounter.meeting.stage is Stage.FIGHT) == (button.startswith("card") and not refusal)
    assert bool(game.clock.lights) == button.startswith("light")


@pytest.mark.parametrize(("tried", "arrived", "pings"), [(False, False, 1), (True, False, 1), (True, True, 0)])
async def test_a_waiting_card_arrives_once_and_the_party_is_pinged_once(club, tried, arrived, pings):
    encounter = encounter_at("surprise")
    if arrived:
        await post_as_before(club, encounter["id"], f"referee:{encounter['id']}")
    post = {"kind": "card", "id": 4, "ping": True, "tried": 1767225600 * tried}
    watch = {"last": 1767225600, "role": club.party.id, "misses": "hidden"}
    await upgrade(club, {"encounter": encounter, "watch": watch, "outbox": [post], "failures": int(tried > arrived)})
    await club.wait(20)
    assert len(club.cards()) == 1 and "Roll surprise" in labels(club.card)
    assert len(club.saying(club.party.mention)) == pings


async def test_tables_keep_their_text_and_are_read_again(club):
    row = "2d4 bandits planning to betray the party, with [[Loot]]"
    stats = {"move": 150, "peaceful": True}
    await upgrade(club, {}, [("Road", [[1, 1, row, "Their chief is a spy", stats]]), ("Loot", [[1, 1, "a ruby"]])])
    csv = (await club.download(await club.do("table export", table="Road", format="csv"))).decode()
    assert row in csv and "Their chief is a spy" in csv
    club.dice(then=3)
    await club.do("encounter", table="Road")
    await club.press("Roll surprise")
    group = club.game().encounter.group
    assert (group.creature.move, group.creature.temper, "a ruby" in group.text) == (150, "peaceful", True)
    assert "6 bandits" in text(club.card) and "betray" not in club.on_show()


async def test_forget_finds_a_name_in_a_log_from_before(club):
    await upgrade(club, {"party": [{"name": "Xanthippe", "player": club.tobin.id}], "logged": 2})
    for number, entry in enumerate(["Tobin lights a torch.", "Mira: Xanthippe drops the sword."], 1):
        execute(club.path, "INSERT INTO log VALUES (?, ?, 0, 0, ?, NULL)", club.channel.id, number, entry)
    await confirm(club, "data forget", "Forget me", by=club.tobin)
    assert b"Tobin" not in bytes_beside(club.path) and b"Xanthippe" not in bytes_beside(club.path)
    assert "Mira: Someone drops the sword." in await club.log()


def migrate(path, dying_at=None):
    """Die, with no tidying up, just before that many statements have run."""
    statements = count()
    with closing(sqlite3.connect(path, isolation_level=None)) as sql:
        [(version,)] = sql.execute("PRAGMA user_version")
        sql.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; PRAGMA cache_size = 1")
        sql.set_trace_callback(lambda _: next(statements) == dying_at and os._exit(137))
        migrations.migrate(sql, version)
        sql.set_trace_callback(None)
        return list(sql.iterdump()), find_damage(sql)


def test_a_damaged_record_is_left_as_it_was_and_harms_no_other(tmp_path):
    path = write_format_1(tmp_path / "old.db", {(1, 1): KEPT[0], (2, 1): KEPT[0]}, [("A", [[1, 1, "rats"]])])
    execute(path, "UPDATE games SET state = substr(state, 2) WHERE id = 1")
    execute(path, "UPDATE tables SET body = CAST(x'ff' AS TEXT)")
    [(ruined,)] = execute(path, "SELECT state FROM games WHERE id = 1")
    with closing(sqlite3.connect(path)) as sql:
        before = find_damage(sql)
    _, after = migrate(path)
    assert before == after and [fault.split()[3:5] for fault in after] == [["game", "1"], ["table", "1"]]
    referees = json.dumps(KEPT[0]["game"]["referees"])
    assert execute(path, "SELECT state, referees FROM games WHERE id = 1") == [(ruined, referees)]


@pytest.mark.skipif(sys.platform != "linux", reason="It forks")
def test_an_upgrade_killed_at_any_step_loses_nothing(tmp_path):
    path = write_format_1(tmp_path / "old.db", {(1, 1): KEPT[0]}, [("A", [[1, 1, "2d4 rats"]])])
    execute(path, "INSERT INTO log VALUES (1, 1, 0, 0, 'Kept')")
    execute(path, "INSERT INTO uses VALUES (1, 'sea', 1, 1, NULL)")
    original, (whole, _) = path.read_bytes(), migrate(path)
    assert "'Kept'" in "".join(whole) and "'sea'" in "".join(whole)
    formats = set()
    for step in count(step=2):
        path = tmp_path / f"killed-{step}.db"
        path.write_bytes(original)
        child = multiprocessing.get_context("fork").Process(target=migrate, args=(path, step))
        child.start()
        child.join()
        if not child.exitcode:
            break
        assert child.exitcode == 137
        formats.update(execute(path, "PRAGMA user_version")[0])
        assert migrate(path) == (whole, [])
    assert formats == {1, 2}
