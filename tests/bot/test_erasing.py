"""`/data delete` and `/data forget`."""

from random import Random

import pytest

from bot.store.erasing import begin_erasing
from bot.store.overwriting import SMALL_FILE
from rules.encounter.events import Surprise
from tests.support.club import DAY, HOUR, labels, private, text
from tests.support.stored import archive, bytes_beside, confirm, execute, stored


async def delete(club):
    await confirm(club, "data delete", "Delete everything")
    await club.wait(5)


async def forget(club, who):
    await confirm(club, "data forget", "Forget me", by=who)
    await club.wait(5)


async def interleave(club, words):
    """Three servers' rows grow and shrink side by side, so that SQLite moves them from page to page."""
    random, games = Random(1), club.env.bot.games
    with club.env.time_context():
        for _ in range(400):
            channel = random.randrange(1, 25)
            server, word = (club.guild.id, words) if channel % 3 == 0 else (channel % 3, "public ")
            async with games.edit(channel, server) as tx:
                tx.game.overrides = {"time_zone": word * random.randrange(10, 200)}
                for _ in range(8):
                    tx.log(word * random.randrange(3, 40), secret=True)


async def test_delete_is_for_managers_and_waits_for_confirmation(club):
    await club.paste("1 rats\n2 bats")
    await club.do("place set", name="Crypt", table="Mine")
    await club.do("watch start")
    assert club.refused(await club.do("data delete", by=club.mira)) == "not-manager"
    await confirm(club, "data delete", "Cancel")
    assert {"tables", "places"} < stored(club)
    await delete(club)
    await club.wait(DAY)
    assert not stored(club)


async def test_delete_leaves_no_secret_in_the_files_and_spares_other_servers(club):
    await interleave(club, "zarquon ")
    others = "SELECT * FROM log WHERE game % 3"
    before = execute(club.path, others)
    assert b"zarquon" in bytes_beside(club.path)
    await delete(club)
    assert b"zarquon" not in bytes_beside(club.path)
    assert execute(club.path, others) == before


async def test_a_large_file_is_rewritten_only_as_the_bot_starts(club):
    execute(club.path, "INSERT INTO facts VALUES ('ballast', zeroblob(?))", SMALL_FILE)

    def rewrites():
        return execute(club.path, "PRAGMA schema_version")[0][0]

    start = rewrites()
    for _ in range(2):
        await club.do("party join", name="Zarquon")
        await delete(club)
        assert b"Zarquon" not in bytes_beside(club.path)
    await club.wait(2 * DAY)
    assert rewrites() == start
    for _ in range(2):
        await club.restart()
        assert rewrites() == start + 1


async def test_delete_leaves_no_tracker_to_promise_a_check(club):
    thread = await club.thread()
    club.dice(then=1)
    for channel in (club.channel, thread):
        await club.do("watch start", interval="1h", where=channel)
    await club.wait(HOUR + 5)
    await archive(club, thread)
    assert "Next check" in text(club.tracker) and club.trackers(thread)
    club.env.inject_error("DELETE", "/channels/*/messages/*", status=503)
    await delete(club)
    await club.wait(60)
    assert not club.trackers() and not club.trackers(thread)
    assert not stored(club)


async def test_nothing_is_played_in_a_server_that_is_being_deleted(club):
    await club.do("encounter")
    await begin_erasing(club.env.bot.games, club.guild.id)
    assert club.refused(await club.press("Roll surprise")) == "erasing"
    await club.restart()
    await club.wait(5)
    assert not execute(club.path, "SELECT * FROM games")


async def test_a_server_can_play_again_after_deleting(club):
    await club.meet("an ogre")
    await delete(club)
    await club.meet("a troll")
    await club.restart(downtime=HOUR)
    log = await club.log()
    assert "troll" in log and "ogre" not in log


async def test_forget_takes_one_person_out_of_every_byte(club):
    zarquon, other = club.member("Zarquon"), club.guild.create_text_channel("other")
    await club.do("referee add", member=club.referee)
    await club.do("referee add", member=zarquon)
    await club.do("party join", by=club.mira)
    await club.do("party join", by=zarquon, name="Xanthippe", holding="torch")
    await club.do("party join", by=zarquon, name="Quillon")
    await club.do("party leave", character="Quillon")
    await club.do("surprise", by=zarquon, where=other)
    await club.paste("1 jabberwocks\n2 bats", "Jabberwood", by=zarquon)
    await club.do("place set", by=zarquon, name="Tulgey", terrain="dungeon", table="Jabberwood")
    club.dice(then=3)
    await club.do("encounter", creature="an ogre")
    club.dice(1, 1, then=1)
    await club.press("Roll surprise", by=zarquon)
    await club.pick("miners")
    await club.panel("Undo")
    assert "Zarquon" in text(club.card) and "Xanthippe" in text(club.card)
    assert "1 table and 1 place" in private(await club.do("data forget", by=zarquon))

    await forget(club, zarquon)
    held = bytes_beside(club.path)
    for trace in ("Zarquon", "Xanthippe", "Quillon", "jabberwock", "Jabberwood", "Tulgey", str(zarquon.id)):
        assert trace.encode() not in held
    assert zarquon.id.to_bytes(8) not in held
    game = club.game()
    assert (game.referees, [one.name for one in game.party]) == ([club.referee.id], ["Mira"])
    assert club.told(Surprise)[0].by.name == "Someone"
    assert "Zarquon" not in text(club.card) and "Fight" in labels(club.card)
    assert "Mira joins the party" in await club.log()
    await club.panel("Undo")
    assert "Roll surprise" in labels(club.card)


async def test_forgetting_a_character_called_ogre_leaves_the_ogres_alone(club):
    await club.do("party join", by=club.tobin, name="ogre")
    await club.meet("an ogre")
    await forget(club, club.tobin)
    log = await club.log()
    assert "Someone joins the party" in log and "The ogre" in log and "omeone:" not in log


@pytest.mark.logs_errors
async def test_forget_reaches_damaged_records_and_those_kept_aside(club):
    other = club.guild.create_text_channel("other")
    for channel in (club.channel, other):
        await club.do("scene", level=2, where=channel)
        await club.do("party join", by=club.tobin, name="Xanthippe", where=channel)
    execute(club.path, "UPDATE games SET state = substr(state, 2)")
    await club.referee.click((await club.do("game")).response, label="Start afresh")
    execute(club.path, "UPDATE servers SET state = x'00'")
    await forget(club, club.tobin)
    held = bytes_beside(club.path)
    assert b"Xanthippe" not in held and str(club.tobin.id).encode() not in held
    assert {"games", "damaged"} < stored(club)


async def test_forget_stores_nothing_about_a_stranger(club):
    await forget(club, club.tobin)
    assert not stored(club)
