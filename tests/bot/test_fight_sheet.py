"""What the panel gives for a fight, and 5e."""

import re

import pytest

from rules.encounter import events
from tests.support.club import labels, private, text


async def test_hit_points_are_rolled_once_for_each_creature(club):
    await club.meet("3 orcs")
    club.dice(6, 1, 4)
    sheet = private(await club.panel())
    assert "Hit points: 6, 1, 4." in sheet
    assert r"AC 6 \[13\]" in sheet
    assert "Attacks: " in sheet
    assert "!i madd" not in sheet
    club.dice(2)
    assert "Hit points: 6, 1, 4, 2." in text(await club.adjust(number="4"))
    assert "Hit points: 6, 1, 4." in text(await club.panel("Undo"))


async def test_morale_breaks_above_the_figure_and_only_the_referee_hears(club):
    await club.meet("3 orcs (HD 1, ML 8)")
    panel, shown = (await club.panel()).response, club.on_show()
    club.dice(4, 4, 4, 5)
    assert "8 against morale 8: they hold" in text(await club.referee.click(panel, label="Morale"))
    assert "9 against morale 8: they break" in text(await club.referee.click(panel, label="Morale"))
    assert club.on_show() == shown
    assert "morale" not in await club.log(by=club.mira)


async def test_what_it_is_doing_is_a_suggestion_until_one_click_shows_it(club):
    await club.meet("3 wolves")
    doing = club.game().encounter.group.doing
    assert doing in text(await club.panel())
    assert doing not in text(club.card).lower()
    assert "Show what it’s doing" not in labels(await club.panel("Show what it’s doing"))
    assert doing in text(club.card).lower()


async def test_5e_opens_at_the_sighting_and_gives_the_srd_figures(club):
    await club.do("settings channel", variant="5e")
    await club.do("encounter", creature="6 goblins")
    assert "### 6 goblins" in text(club.card)
    assert labels(club.card) == ["Talk", "Fight", "Flee", "Referee"]
    sheet = text(await club.panel())
    assert "SRD: AC 15 · 7 hit points" in sheet
    assert '\n!i madd "goblin" -n 6\n' in sheet
    assert not any(old in sheet for old in ("HD ", "AC 6", "Attacks: ", "hates the sun"))
    assert "Undo" not in labels(await club.panel())


@pytest.mark.parametrize(
    ("row", "monsters"),
    [
        ("A wounded scout", ["scout"]),
        ("Sister Maren, a cheerful priest, asks for alms", ["priest"]),
        ("Bob, a scout", ["scout"]),
        ("A goblin boss", ["goblin"]),
        ("A kobold assassin", ["assassin"]),
        ("A dwarf knight", ["knight"]),
        ("Grak, an ogre (hp 70)", ["ogre"]),
        ("A green hag disguised as a commoner", ["green hag"]),
        ("1d4 ash wraiths (AC 13, HP 22, CR 1)", []),
        ("2 giant wolves", []),
        ("2 sabre-toothed cats", []),
    ],
)
async def test_under_5e_the_srd_is_found_by_what_the_creature_is(club, row, monsters):
    await club.do("settings channel", variant="5e")
    await club.do("encounter", creature=row)
    sheet = text(await club.panel())
    assert re.findall('!i madd "(.+)"', sheet) == monsters
    assert sheet.count("SRD") == len(monsters)


async def test_under_5e_the_rows_own_figures_come_first_and_the_bestiary_adds_none(club):
    await club.do("settings channel", variant="5e")
    await club.do("encounter", creature="3 goblins (AC 17, hp 12)")
    sheet = text(await club.panel())
    assert sheet.index("· AC 17 ·") < sheet.index("SRD: AC 15")
    assert '!i madd "goblin" -n 3 -ac 17 -hp 12\n' in sheet
    assert "Hit points: 12." in sheet
    assert "HD " not in sheet


@pytest.mark.parametrize(("block", "line"), [("Att 2d8", "Attacks: 2d8."), ("Dmg 1d10", "Damage: 1d10.")])
async def test_a_row_that_states_attacks_or_damage_takes_neither_from_the_bestiary(club, block, line):
    await club.meet(f"3 orcs (HD 2, {block})")
    assert line in text(await club.panel()).splitlines()


async def test_the_panel_says_what_showing_the_row_would_tell_the_players_if_that_is_less(club):
    await club.meet("3 orcs (HD 2, AC 4) with a prisoner")
    assert "players read: *3 orcs with a prisoner*" in text(await club.panel())
    assert "players read" not in text(await club.panel("Show the row"))
    assert "3 orcs with a prisoner" in text(club.card)
    assert "players read" not in text(await club.pick("3 orcs with a mule"))


async def test_under_5e_the_referee_marks_surprise_until_the_party_acts(club):
    await club.do("settings channel", variant="5e")
    await club.do("encounter", creature="6 goblins")
    panel = await club.choose(await club.panel(), ":surprise", "creatures")
    assert club.told(events.Surprise) == [events.Surprise(party=False, creatures=True)]
    assert "extra round" not in text(club.card)
    await club.press("Show ourselves")
    assert club.refused(await club.choose(panel, ":surprise", "party")) == "not-now"
