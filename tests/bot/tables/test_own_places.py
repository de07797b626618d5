"""`/place`, and from a file to play in one click."""

from bot.cogs.scene import NAME_SHOWN
from rules.exploration.check import Pace
from tests.support.club import private, text
from tests.support.tables import CAVES, confirm, options, pick, rolls_on, store, table, upload

FEN = """## Fenmarch

Check every 4 hours; 1-2 on a d6

| d2 | Day | Night |
|-|-|-|
| 1 | 2 herons | 2 ghouls |
| 2 | 3 bandits | 3 wolves |
"""


def situation(club):
    return club.env.bot.games.read(club.channel.id, club.guild.id).situation


def check(club):
    now = situation(club)
    return now.rules.check(Pace.JOURNEY, now.place)


async def test_one_click_makes_a_place_with_its_night_table_and_check_and_goes_there(club):
    await store(club, FEN, go_there=True)
    assert (situation(club).place.name, situation(club).terrain.key) == ("Fenmarch", "swamp")
    assert (check(club).minutes, len(check(club).hits), len(check(club).chaos)) == (240, 2, 0)
    for time, met in (("noon", "2 herons"), ("23:00", "2 ghouls")):
        await club.do("scene", time=time)
        club.dice(1, 1, then=3)
        await club.do("check")
        assert club.game().encounter.groups[0].name == met
        await club.end()


async def test_players_learn_a_places_name_only_once_the_referee_types_it(club):
    await club.do("game")
    await store(club, FEN, go_there=True)
    club.dice(then=6)
    await club.do("travel", hours=5)
    assert "Fenmarch" not in club.on_show() + await club.log(by=club.mira)
    assert NAME_SHOWN in private(await club.do("scene", place="fenmarch"))
    assert "Fenmarch" in text(club.tracker)
    assert NAME_SHOWN not in private(await club.do("scene", place="fenmarch"))


async def test_changing_a_place_leaves_its_name_as_hidden_as_it_was(club):
    await club.do("game")
    await store(club, FEN, go_there=True)
    await club.do("place set", name="Fenmarch", check="1 in 6 each day")
    assert check(club).hits == (1,)
    assert "Fenmarch" not in club.on_show()

    await club.do("place set", name="Crypt")
    await pick(club, await club.do("place set", name="Crypt", check="none"), "terrain:", "dungeon")
    await pick(club, await club.do("place list"), "go:", "Crypt")
    assert "Crypt" in text(club.tracker)


async def test_chaos_is_no_place_until_the_referee_makes_one_of_that_name(club):
    assert club.refused(await club.do("scene", place="Chaos")) == "chaos-is-no-place"
    await club.do("place set", name="Chaos")
    await club.do("scene", place="chaos")
    assert situation(club).place.name == "Chaos"


async def test_ten_regions_in_one_spreadsheet_are_one_import(club):
    regions = [f"{side} {land}" for side in ("North", "South") for land in ("Wood", "Marsh", "Peaks", "Sands", "Road")]
    rows = [["d2", *regions], ["1", *["2 orcs"] * 10], ["2", *["3 wolves"] * 10]]
    card = await store(club, "\n".join(map(",".join, rows)), "regions.csv", go_there=True)
    assert [situation(club).place.name, *options(card, "go:")] == regions
    await pick(club, card, "go:", "South Sands")
    assert (situation(club).terrain.key, rolls_on(club)) == ("desert", "regions: South Sands")
    await pick(club, card, "terrain:", "plains")
    assert situation(club).terrain.key == "plains"
    listing = (await club.do("place list")).response
    await club.referee.click(listing, label="Next")
    assert list(options(listing, "go:")) == regions[8:]


async def test_a_place_switches_its_table_check_and_distance_and_has_no_chaos_unless_it_says_so(club):
    await store(club, CAVES)
    card = await club.do("place set", name="Crag", terrain="mountains", table="Caves", distance="1d4x100 yards")
    await club.referee.click(card.response, label="Go there")
    assert rolls_on(club) == "Caves"
    assert check(club).hits
    assert not check(club).chaos
    await club.do("place set", name="crag", check="10% every 4 hours, 2% Chaos")
    assert (check(club).minutes, len(check(club).chaos)) == (240, 2)
    await club.do("place set", name="Crag", check="1 in 6")
    assert (check(club).minutes, len(check(club).hits)) == (240, 1)
    await club.meet("ogre", 3, 3)
    assert "300 yards" in text(club.card)
    await club.do("place set", name="Crag", check="none", table="usual")
    assert not check(club).hits
    assert rolls_on(club) == "Mountains"
    assert "cannot" in private(await club.do("place set", name="Crag", check="whenever"))


async def test_a_table_that_is_set_for_a_place_beats_an_earlier_use_there(club):
    await club.do("place set", name="Crag", table="Mountains")
    await club.do("scene", place="Crag")
    await club.do("table use", table="Sea")
    assert rolls_on(club) == "Sea"
    assert "Sea" in text(await club.do("place list"))
    await club.do("place set", name="Crag", table="Swamp")
    assert (rolls_on(club), situation(club).terrain.key) == ("Swamp", "mountains")


async def test_importing_again_keeps_what_the_file_leaves_unsaid(club):
    await club.do("place set", name="Fen", terrain="forest", night="Sea", check="1 in 8 every 6 hours")
    await confirm(club, await upload(club, table("Fen", "rats", "bats")), go_there=True)
    place = situation(club).place
    assert (rolls_on(club), place.terrain.key, place.night, place.check.minutes) == ("Fen", "forest", "sea", 360)


async def test_deleting_a_place_leaves_its_party_in_its_terrain(club):
    await club.do("game")
    await club.do("place set", name="Crag", terrain="mountains")
    await club.do("scene", place="Crag")
    await club.do("place set", name="Crag", terrain="desert")
    assert "Crag" in text(club.tracker)
    await club.do("place delete", name="Crag")
    assert rolls_on(club) == "Desert"
    assert "Crag" not in text(club.tracker) + text(await club.do("place list"))
    assert club.refused(await club.do("place delete", name="Crag")) == "no-such-place"


async def test_a_typed_place_takes_its_terrain_from_its_name_and_says_why_it_has_no_chaos(club):
    await club.do("scene", environment="swamp")
    await club.do("place set", name="Greyback Hills")
    await club.do("scene", place="Greyback Hills")
    assert club.game().scene.terrain == "hills"
    assert "only if its own check says so" in text(await club.do("settings channel", encounter=30, chaos=20))
