"""Dice, links, stat blocks and instructions."""

import pytest

from tables.importing import pipeline
from tests.tables.rows.kit import creature, read, slots


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("2d4 goblins and d6 + 1 wolves", [("2d4", "2d4"), ("d6 + 1", "1d6+1")]),
        ("7 (2d6) goblins", [("7 (2d6)", "2d6")]),
        ("(2d6) goblins", [("2d6", "2d6")]),
        ("Goblins:  2D4", [("2D4", "2d4")]),
        ("A purse of 3d6 x 10 gp", [("3d6 x 10", "3d6×10")]),
        ("1d6 orcs deal 1d8 damage", [("1d6", "1d6")]),
        ("2–8 orcs", [("2–8", "2d4")]),
        ("Orcs (3-18)", [("3-18", "3d6")]),
        ("2 orcs carrying [[Loot]]", [("[[Loot]]", "Loot")]),
        ("Ogre (HD 4, dmg 1d10) asleep", [(" (HD 4, dmg 1d10)", "")]),
        ("Orcs (1d8, AC 6, HD 1)", [("1d8", "1d8"), (", AC 6, HD 1", "")]),
        ("2 orcs: AC 6, HD 1. They are lost.", [(": AC 6, HD 1", "")]),
        ("Orc 2-8 6 1 1-6 120' F1 8", [("2-8", "2d4"), (" 6 1 1-6 120' F1 8", "")]),
        ("Ogre (unique): AC 5, HD 5. Has a key.", [(" (unique)", ""), (": AC 5, HD 5", "")]),
        ("Moths - AC 6, ML 9; drawn to torchlight", [(" - AC 6, ML 9", "")]),
        ("An ogre (unique)", [(" (unique)", "")]),
    ],
)
def test_slots(text, found):
    assert slots(text) == found


@pytest.mark.parametrize(
    "text",
    [
        "A rockfall: 2d6 bludgeoning damage",
        "Everyone takes 1d6 from the cold",
        "A spear trap (1d6)",
        "Fog for 1d4 hours",
        "2-3 days of rain",
        "6-6 orcs",
        "Bite 1d4/1d4/1d8",
        "9999d6 ants",
        "Room 4d6b",
        "Eel, 10-12' long",
        "Eels (d6 = 1-4: one, 5-6: two)",
        "Guards from areas 3-5",
    ],
)
def test_other_dice_are_left_alone(text):
    assert slots(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "Slime (drops on 1-2 in 6)",
        "Bugbears (surprise on 1-3)",
        "Spider, surprises 1-4 in 6",
        "Orcs flee on a roll of 5-6",
    ],
)
def test_a_chance_is_not_rolled_as_a_count(text):
    assert not read(text).slots
    assert read(f"{text}. 2-4 wolves follow").slots[0].dice == "2d2"


def test_a_row_has_fifty_counts_and_twenty_links_at_most():
    assert len(slots("1d6 orcs. " * 60)) == 50
    assert len(slots("[[Crag]] " * 60)) == 20


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("Orcs (ac:5, hd:2+1, mv:90', ml:9)", {"armour": "5", "hit_dice": "2+1", "move": 90, "morale": 9}),
        ("Orcs - HP: 6, 4, 3; #AT: 2; D 1-8", {"hit_points": "6, 4, 3", "attacks": "2", "damage": "1-8"}),
        ('Orcs AC 4 [15] HD ½ MV 9" NA 2-12', {"armour": "4 [15]", "hit_dice": "1/2", "move": 90, "number": "2d6"}),
        ("Orc (Speed 30 ft., CR 1/2)", {"move": 120, "challenge": "1/2"}),
        ("Orc. 4 HP, 1 Armor, axe (d8)", {"hit_points": "4", "armour": "1"}),
        ("Orcs (AC 7; T3; hp 4 each)", {"hit_dice": "3", "hit_points": "4 each"}),
        ("Orcs (AC 7, Att 1 x touch (drain))", {"attacks": "1 x touch (drain)", "damage": ""}),
        ("Moths (Dmg 1d4 + sleep, MV 30' fly 150')", {"damage": "1d4 + sleep", "move": 150, "temper": "dangerous"}),
        ("3 orcs (NA 2d4)", {"number": "3"}),
        ("An orc (HD 1) and an ogre (HD 4)", {"hit_dice": "1"}),
    ],
)
def test_a_stat_block_beats_the_bestiary(text, figures):
    found = creature(text)
    assert {field: getattr(found, field) for field in figures} == figures


def test_anything_with_a_stat_block_is_a_creature():
    plays = read("A rolling boulder (AC 2, HD 6)")
    assert (plays.kind, plays.name, plays.sure) == ("creature", "rolling boulder", False)


@pytest.mark.parametrize(
    ("text", "table", "number"),
    [
        ("[[Undead]]", "Undead", None),
        ("2d4 [[Undead]]", "Undead", "2d4"),
        ("{2d4} [[Undead]]", "Undead", "2d4"),
        ("Reroll on [[Undead]]", "Undead", None),
        ("[[Undead]] guarding a door", "Undead", None),
        ("1d3 [[Mood]] [[Folk]]", "Folk", "1d3"),
        ("Howling: [[Undead]]", "Undead", None),
        ("Roll on the Deep Crag table", "Deep Crag", None),
        ("Roll on [[Deep Crag]]", "Deep Crag", None),
        ("Roll again on the [[Deep Crag]] table", "Deep Crag", None),
        ("See deep crag.", "deep crag", None),
    ],
)
def test_links(text, table, number):
    plays = read(text, known={"deep crag"})
    assert (plays.kind, plays.slots[plays.subject].table) == ("link", table)
    assert (plays.stated and plays.stated.number) == number


@pytest.mark.parametrize("text", ["Roll on the Moon table", "You see wolves", "Orcs (see Wolves)"])
def test_other_words_are_no_link(text):
    assert not read(text, known={"wolves"}).slots


@pytest.mark.parametrize(
    ("text", "times", "also_event"),
    [
        ("Several encounters", 0, False),
        ("Re-roll", 1, False),
        ("Roll 1d3 times", 0, False),
        ("Special (roll twice)", 2, False),
        ("Dust for an hour, roll another encounter", 1, True),
        ("Roll twice, ignoring this result", 2, False),
        ("Roll three more times", 3, False),
        ("Hail, and roll again", 1, True),
    ],
)
def test_again(text, times, also_event):
    plays = read(text)
    assert (plays.kind, plays.times, plays.also_event, plays.waits) == ("again", times, also_event, also_event)


@pytest.mark.parametrize("text", ["Vampire (by day, roll again)", "Vampire. If it is day, reroll"])
def test_a_conditional_roll_is_left_to_the_referee(text):
    assert creature(text).name == "vampire"


@pytest.mark.parametrize("text", ["No encounter", "Nothing happens.", "All quiet", "None", "—", ""])
def test_nothing(text):
    assert read(text).kind == "nothing"


@pytest.mark.parametrize("line", ["2. —", "2 —", "2. -"])
def test_a_dash_in_a_list_is_nothing(line):
    (table,) = pipeline.read(f"1. Orcs\n{line}\n3. Elves\n4. Rats".encode(), "Crag.txt").tables
    assert [row.plays.kind for row in table.rows] == ["creature", "nothing", "creature", "creature"]


def test_table_j_s_forms():
    assert read("A Chaos monster").mixed
    rain = read("an upward rain (house entry)")
    assert (rain.kind, rain.like, rain.bare, rain.house, rain.waits) == ("event", "upward rain", True, True, False)
    birds = read("a phoenix; in a thunderstorm, 1d4 thunderbirds")
    assert (birds.name, birds.in_storm.name) == ("phoenix", "thunderbird")
    assert birds.in_storm.slots[birds.in_storm.subject].dice == "1d4"


@pytest.mark.parametrize(
    ("text", "sky"), [("Thick fog", "fog"), ("Rain, with lightning", "thunderstorm"), ("A mistake", None)]
)
def test_any_row_can_be_weather(text, sky):
    assert read(text).sky == sky
