"""The places that an import suggests."""

import pytest

from tables.importing.limits import SuggestedPlace
from tables.importing.pipeline import read
from tables.importing.places.terrains import terrain_of
from tests.tables.importing_kit import summary, workbook

REGIONS = {
    "Fenmarch": "swamp",
    "Blackwood": "forest",
    "High Moor": "hills",
    "Salt Coast": "sea",
    "King's Road": "road",
    "Ashen Dunes": "desert",
    "Grey Peaks": "mountains",
    "Old Crypt": "dungeon",
    "Velm": "",
    "Wide Steppe": "plains",
}


def places(text, filename="regions.csv", name=""):
    return read(text.encode(), filename, name=name).places


def each(template, between=""):
    return between.join(template.replace("@", region) for region in REGIONS)


LAYOUTS = {
    "a region column": "Region,d2,Encounter\n" + each("@,1,Larks\n,2,Bees\n"),
    "stacked": each("@ encounters,\nd2,Encounter\n1,Larks\n2,Bees\n,\n"),
    "a column each": f"d2,{each('@ encounters', ',')}\n1{each(',Larks')}\n2{each(',Bees')}",
    "headings": each("## Random encounters in @ (d2)\n1. Larks\n2. Bees\n"),
    "a heading under each": each("# @\n## Wandering monsters\n1. Larks\n2. Bees\n"),
}
WITH_NIGHTS = {
    "a region column": "Region,d2,Day,Night\n" + each("@,1,Larks,Owls\n@,2,Bees,Bats\n"),
    "a time column": "Region,Time,d2,Encounter\n" + each("@,Day,1,Larks\n,,2,Bees\n,Night,1,Owls\n,,2,Bats\n"),
    "stacked": each("@,,\nd2,Day,Night\n1,Larks,Owls\n2,Bees,Bats\n"),
    "columns": f"d2{each(',@ day,@ (night)')}\n1{each(',Larks,Owls')}\n2{each(',Bees,Bats')}",
    "two headers": f"{each(',@,')}\nd2{each(',Day,Night')}\n1{each(',Larks,Owls')}\n2{each(',Bees,Bats')}",
    "headings": each("## @\n1. Larks\n2. Bees\n## @ by night\n1. Owls\n2. Bats\n"),
    "headings under each": each("# @\n## Day\n1. Larks\n2. Bees\n## Night\n1. Owls\n2. Bats\n"),
}


def assert_ten_regions(reading, night):
    first = {table.name: table.rows[0].text for table in reading.tables}
    found = [(place.name, place.terrain, first[place.table], first.get(place.night)) for place in reading.places]
    assert found == [(region, terrain, "Larks", night) for region, terrain in REGIONS.items()]
    assert reading.problems == ()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_ten_regions(layout):
    assert_ten_regions(read(LAYOUTS[layout].encode(), "regions.txt"), None)


@pytest.mark.parametrize("layout", WITH_NIGHTS)
def test_ten_regions_by_day_and_night(layout):
    assert_ten_regions(read(WITH_NIGHTS[layout].encode(), "regions.txt"), "Owls")


def test_a_sheet_for_each_region():
    rows = [["Wandering monsters"], ["d2", "Day", "Night"], [1, "Larks", "Owls"], [2, "Bees", "Bats"]]
    assert_ten_regions(read(workbook(*((region, rows) for region in REGIONS)), "regions.xlsx"), "Owls")


def test_a_linked_table_is_no_place_unless_only_its_own_pair_links_to_it():
    text = "# Fen day\n1-3 [[Birds]]\n4 Elk\n# Fen night\n1-3 Owls\n4 [[Fen day]]\n# Birds\n1-5 Larks\n6 Elk"
    assert places(text, "a.md") == (SuggestedPlace("Fen", "Fen day", "Fen night", "swamp"),)


@pytest.mark.parametrize("name", ["", "Marches"])
@pytest.mark.parametrize("row", ["Roll on Greywood", "Roll on the Greywood table", "[[Greywood]]"])
def test_a_link_to_a_region_means_its_day_table(row, name):
    text = f"Region,d2,Day,Night\nGreywood,1-2,Elk,Owls\nFens,1,Herons,Newts\nFens,2,{row},Bats"
    reading = read(text.encode(), "a.csv", name=name)
    greywood, fens = reading.places
    [table] = [table for table in reading.tables if table.name == fens.table]
    plays = table.rows[1].plays
    assert (plays.kind, plays.slots[plays.subject].table) == ("link", greywood.table)
    assert not reading.problems


def test_a_place_with_no_name_of_its_own_takes_the_typed_name_or_the_files():
    text = "d1,Day,Night\n1,Larks,Owls"
    assert [place.name for place in places(text, "Velm_encounters.csv") + places(text, name="Tarn")] == ["Velm", "Tarn"]


def test_a_linked_table_with_a_check_of_its_own_is_a_place():
    fen, hills = "## Fen\n{}1. Larks\n2. [[Hills]]\n", "## Hills\n{}1. Owls\n2. Bats\n"
    daily = "Check 1 in 6 each day\n"
    both = places(fen.format(daily) + hills.format(daily), "a.md")
    assert [place.name for place in both] == ["Fen", "Hills"]
    assert [place.name for place in places(daily + fen.format("") + hills.format(""), "a.md")] == ["Fen"]


def test_the_wilds_are_outdoors_unless_the_name_says_more():
    assert [terrain_of(name) for name in ("Triboar Wilds", "Wild Wood", "Caves of the Vale")] == [
        "plains",
        "forest",
        "dungeon",
    ]


def test_places_never_share_a_name():
    text = "Region,d1,Summer,Winter\nVelm,1,Larks,Owls\nTarn,1,Bees,Bats"
    assert [place.name for place in places(text)] == ["Velm: Summer", "Velm: Winter", "Tarn: Summer", "Tarn: Winter"]


def test_terrain_and_check_columns():
    text = "Terrain,Region,Check,d1,Day,Night\nDesert,Blackwood,1 in 6,1,Larks,Owls\nMarsh,Velm,2 in 6,1,Bees,Bats"
    found = [(place.name, place.terrain, place.check) for place in places(text)]
    assert found == [("Blackwood", "desert", "1 in 6"), ("Velm", "swamp", "2 in 6")]


@pytest.mark.parametrize(
    ("name", "terrain"),
    [("Level 2", "dungeon"), ("Forest Road", "road"), ("Caves of Ice", "dungeon"), ("Seasons", ""), ("Defence", "")],
)
def test_terrain_from_a_name(name, terrain):
    assert terrain_of(name) == terrain


@pytest.mark.parametrize(
    "check",
    [
        "Check every 2 turns; 1 on a d6",
        "Check every turn, 1 in 6",
        "2-in-6 each day",
        "1 in 6 every 2 turns",
        "18+ on d20 every 4 hours",
        "10% every 4 hours",
        "Encounter chance: 1 in 6",
        "There is a 2-in-6 chance of an encounter for each day spent in the marsh.",
        "Roll 1d6 each hour. On a 1, there is an encounter.",
    ],
)
@pytest.mark.parametrize(
    "layout",
    [
        "Velm\n@\n1. Owls\n2. Bats",
        "Velm\n\n@\n\n1 Owls\n2 Bats",
        "Velm\n1 Owls\n2 Bats\n@",
        "# Velm\n@\nOwls\nBats",
        "# Velm\n**@**\n|d2|Seen|\n|-|-|\n|1|Owls|\n|2|Bats|",
        "# Velm\n|d2|Seen|\n|-|-|\n|1|Owls|\n|2|Bats|\n@",
        "# Rules\n@\n# Velm\n1. Owls\n2. Bats",
        "@\nVelm,\nd2,Seen\n1,Owls\n2,Bats",
        "Velm\nd2\tSeen\n1\tOwls\n2\tBats\n@",
    ],
)
def test_a_check_is_neither_a_row_nor_a_name(layout, check):
    text = layout.replace("@", check)
    assert summary(text) == ["Velm (1d2) 1 Owls; 2 Bats"]
    assert places(text, "a.txt") == (SuggestedPlace("Velm", "Velm", check=check),)


@pytest.mark.parametrize(
    "text",
    [
        "Velm,\n1 in 6 each day,\nd1,Seen\n1,Owls\nTarn,\n2 in 6 each day,\nd1,Seen\n1,Bats",
        "Velm\n1 Owls\n2 Elk\n1 in 6 each day\n\nTarn\n1 Bats\n2 Elk\n2 in 6 each day",
        "d1,Velm,Tarn\nCheck,1 in 6 each day,2 in 6 each day\n1,Owls,Bats",
        "# Velm (1 in 6 each day)\n1-4 Owls\n# Tarn: 2 in 6 each day\n1-4 Bats",
    ],
)
def test_each_table_gets_its_own_check(text):
    found = [(place.name, place.check) for place in places(text, "a.txt")]
    assert found == [("Velm", "1 in 6 each day"), ("Tarn", "2 in 6 each day")]


@pytest.mark.parametrize(
    "text",
    [
        "1. Fog.\nEncounters are 2 in 6 each hour.\n2. Bats",
        "1. Fog: encounters are 2 in 6 each hour\n2. Bats",
        "1,Encounters are 2 in 6 each hour\n2,Bats",
        "Rain, 2 in 6 each hour\nBats\nOwls\nElk",
        "Encounter,Weight\nWandering monk with a 2 in 6 chance of wine,1\nBats,2",
        "Owls\nA wandering monk, 2 in 6 to be drunk\nBats\nElk",
    ],
)
def test_a_chance_in_a_row_stays_there(text):
    assert "2 in 6" in summary(text)[0]
    assert places(text, "a.txt")[0].check == ""
