"""The optional columns, such as Move and Temper."""

import pytest

from rules.creature import Intelligence, Temper
from rules.rolling.plays import Columns, Kind
from rules.rolling.table import Row
from tables.importing.pipeline import read
from tests.tables.importing_kit import as_written


@pytest.mark.parametrize(
    ("cells", "feet"),
    [(("12", "30"), [120, 300]), (("9/24", "120"), [90, 120]), (("25", "30"), [25, 30]), (("12'", "6 ft"), [12, 6])],
)
def test_moves_in_inches(cells: tuple[str, str], feet: list[int]) -> None:
    (table,) = read("d2,Monster,Move\n1,Owls,{}\n2,Moths,{}".format(*cells).encode(), "Mine.csv").tables
    assert [row.columns and row.columns.move for row in table.rows] == feet


def test_figures_as_a_spreadsheet_formats_them():
    (table,) = read(b"d1,Monster,Move,Morale\n1,Owls,1.20E+02,8.0", "Mine.csv").tables
    assert table.rows[0].columns == Columns(move=120, morale=8)


def test_optional_columns() -> None:
    text = (
        "d2,Monster,No. Appearing,Int,MV,HD,AC,Peaceful?,Lair\n"
        "1,Owlbear,2-8,Animal,120' (40'),5+2,5 [14],no,Cave\n"
        "2,Hermit,a few,,12”,,—,Y,"
    )
    reading = read(text.encode(), "Mine.csv")
    assert as_written(text.encode(), "Mine.csv")[0].rows == (
        Row(
            1,
            1,
            "Owlbear",
            "Lair: Cave",
            Columns("2d4", Intelligence.SEMI, Temper.DANGEROUS, 120, "5+2", armour="5 [14]"),
        ),
        Row(2, 2, "Hermit", "No. Appearing: a few", Columns(move=120, temper=Temper.PEACEFUL)),
    )
    assert "“a few” (line 3)" in reading.problems[0]


def test_short_headers_of_optional_columns():
    text = b"d1,Monster,Kind,hp,#AT,Dmg,ML,CR,Temper,Unique\n1,Owls,Creature,4,2,1-3,8,1/4,Neutral,x"
    expected = Columns(
        kind=Kind.CREATURE,
        hit_points="4",
        attacks="2",
        damage="1-3",
        morale=8,
        challenge="1/4",
        temper=Temper.CIVIL,
        unique=True,
    )
    assert as_written(text, "Mine.csv")[0].rows == (Row(1, 1, "Owls", "", expected),)


@pytest.mark.parametrize("header", ["Kind", "Type", "Name", "Temper", "Challenge", "Unique", "Check"])
def test_an_everyday_header_with_other_values_is_a_note(header):
    reading = read(f"d2,Encounter,{header}\n1,Owls,Event\n2,Moths,Sulky".encode(), "Mine.csv")
    rows = reading.tables[0].rows
    assert [(row.notes, row.columns) for row in rows] == [(f"{header}: Event", None), (f"{header}: Sulky", None)]
    assert reading.problems == ()
