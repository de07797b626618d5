"""With `open_table`, anyone starts, plays and finishes, and the secrets are still the referee's."""

import pytest

from rules.encounter import events
from rules.encounter.events import Ending
from tests.support.club import labels, private, text


@pytest.fixture
async def table(club):
    await club.do("settings server", open_table=True)
    return club


async def start(club, csv):
    """Mira starts an encounter on a table of two such rows."""
    header, row = csv.splitlines()
    await club.paste(f"Roll,{header}\n1,{row}\n2,{row}")
    await club.do("table use", table="Mine")
    club.dice(then=3)
    await club.do("encounter", by=club.mira)
    await club.press("Roll surprise", by=club.tobin)


async def test_a_solo_player_needs_no_referee(table):
    club = table
    await club.do("game", by=club.mira)
    club.dice(then=3)
    await club.mira.click(club.tracker, label="Encounter")
    await club.press("Roll surprise")
    assert "Hit points: " in private(await club.press("Fight sheet"))
    await club.press("Fight", "End the fight")
    assert club.told(events.Ended) == [events.Ended(Ending.COMBAT)]
    await club.press("Next turn")
    await club.do("turn", by=club.mira)
    assert (club.game().clock.turn, club.game().referees) == (2, [])


async def test_players_cannot_choose_or_open_the_panel(table):
    club = table
    for options in ({"creature": "ogre"}, {"table": "Forest"}, {"kind": "chaos"}, {"number": 2}, {"secret": True}):
        assert club.refused(await club.do("encounter", by=club.mira, **options)) == "no-referee"
    assert club.refused(await club.do("turn", by=club.mira, secret=True)) == "no-referee"
    await club.do("encounter", by=club.mira)
    assert club.refused(await club.press("Referee")) == "no-referee"
    assert "Fight sheet" not in labels(club.card)


async def test_the_settings_reply_says_what_it_opens(club):
    reply = text(await club.do("settings channel", open_table=True))
    assert all(words in reply for words in ("fight sheet", "Notes"))


async def test_the_starter_shows_a_waiting_row_and_gets_the_sheet_but_no_notes(table):
    club = table
    await start(club, "Encounter,Notes\n3 orcs hiding behind the altar,the key is under the mat")
    await club.do("game", by=club.mira)
    assert "orc" not in club.on_show().replace("torch", "") + await club.log(by=club.mira)
    assert club.refused(await club.press("Reveal", by=club.tobin)) == "not-starter"
    await club.press("Reveal")
    assert "behind the altar" in text(club.card)
    assert club.refused(await club.press("Fight sheet", by=club.tobin)) == "not-starter"
    sheet = await club.press("Fight sheet")
    morale = text(await club.mira.click(sheet.response, label="Morale"))
    assert "against morale" in morale
    assert "the mat" not in morale + club.on_show() + await club.log(by=club.mira)
    assert "the mat" in text(await club.panel())


async def test_the_sheet_does_not_see_through_what_players_were_told(table):
    club = table
    await start(club, "Encounter,Players see\nvampire,A kindly tinker")
    assert club.refused(await club.press("Fight sheet")) == "not-fighting"
    await club.press("Fight")
    await club.do("settings channel", variant="5e")
    sheet = private(await club.press("Fight sheet"))
    assert "### A kindly tinker" in sheet
    assert "AC" in sheet
    assert "vampire" not in sheet.lower()
    assert club.game().encounter.group.creature.traits[0].lower() not in sheet.lower()


async def test_a_sheet_left_open_shows_nothing_of_a_creature_that_is_not_yet_seen(table):
    club = table
    await start(club, "Encounter\n3 orcs")
    sheet = (await club.press("Fight sheet")).response
    await club.pick("a vampire in human form")
    assert club.refused(await club.mira.click(sheet, label="Morale")) == "not-revealed"


@pytest.mark.parametrize(
    ("row", "name"),
    [("A vampire posing as a merchant", "A merchant"), ("Lord Varis, a rakshasa in hiding", "Lord Varis")],
)
async def test_the_fight_sheet_tells_no_more_than_the_name_does(club, row, name):
    await club.do("settings channel", open_table=True)
    await club.paste(f"1 {row}\n2 An ogre")
    await club.do("table use", table="Mine")
    club.dice(10, 1, then=3)
    await club.do("encounter", by=club.mira)
    await club.panel("Show the name")
    await club.press("Roll surprise")
    assert name in text(club.card)
    assert club.refused(await club.press("Fight sheet")) == "not-fighting"
