"""No table can make a roll costly, or a game large."""

from contextlib import suppress

import msgspec
import pytest
from msgspec.structs import replace

from rules.encounter.state import Encounter
from rules.exploration import journey
from rules.exploration.check import GAME_DAY, TURN, Check
from rules.refusal import Refusal
from rules.rolling.groups import TableRoll
from rules.rolling.links import MAX_WORK
from rules.rolling.memory import cross_off
from rules.rolling.table import Row
from tests.rules.kit import Counting, at, imported, loaded, refused, roller, seeded, swap, table, wandering

TOP = table("Top", "2 orcs " + "[[S]]" * 99)
HEAVY = {
    "missing links": (TOP, table("S", "[[x]]" * 660)),
    "mostly gaps": (TOP, table("S", Row(200, 200, "a"), dice="199d1+1d150")),
    "many dice": (TOP, table("S", "200d6 orcs, " * 300)),
    "long sums": (TOP, table("S", Row(300, 300, "[[S]]"), dice="1d1000" + "+0" * 90)),
    "distinct links": (
        table("Top", "2 orcs " + "".join(f"[[S{n}]]" for n in range(20))),
        *(table(f"S{n}", "".join(f"[[{n}x{m}]]" for m in range(30))) for n in range(20)),
    ),
}


@pytest.mark.parametrize("name", HEAVY)
def test_a_costly_roll_is_refused_within_its_budget(name):
    source, die, looked_up = imported(*HEAVY[name]), Counting(seeded(1)), []

    def counted(found):
        def find(name):
            looked_up.append(name)
            linked = found.find(name)
            return linked and counted(linked)

        return replace(found, find=find)

    with pytest.raises(Refusal) as caught:
        roller(die).groups(counted(source))
    assert caught.value.code in ("roll-too-costly", "too-many-outcomes")
    assert die.throws <= MAX_WORK
    assert len(looked_up) <= 250


@pytest.mark.parametrize(("links", "rolls"), [(10, True), (11, False)])
def test_links_go_ten_deep(links, rolls):
    chain = [table(f"T{n}", f"[[T{n + 1}]]") for n in range(links)]
    groups = ()
    with suppress(Refusal):
        groups = roller(loaded()).groups(imported(*chain, table(f"T{links}", "2 orcs")))
    assert bool(groups) is rolls


def test_one_encounter_takes_a_hundred_rolls_at_most():
    pots = table("S", "a heap of " + "[[Pot]]" * 10), table("Pot", "a pot")
    assert roller(loaded()).groups(imported(table("Top", "2 orcs " + "[[S]]" * 9), *pots))
    with refused("links-ran-away"):
        roller(loaded()).groups(imported(table("Top", "2 orcs " + "[[S]]" * 9 + "[[Pot]]"), *pots))


def test_a_group_keeps_little_of_a_huge_roll_and_an_encounter_few_groups():
    notes = table("S", *(Row(n, n, "20d6 pots " * 3 + "and more " * 300, f"{n} " * 2000) for n in range(1, 10)))
    missing = "".join(f"[[{n}{'x' * 70}]]" for n in range(6))
    source = imported(table("Top", "2 orcs " + "[[S]]" * 14 + missing), notes)
    [group] = roller(seeded(1)).groups(source)
    assert (len(group.path), len(group.counts), len(group.notes), len(group.missing)) == (12, 12, 4, 4)
    assert len(msgspec.json.encode(group)) < 12_000
    encounter = Encounter.of([group] * 10)
    for _ in range(50):
        encounter = swap(encounter, *[group] * 10)
    assert len(msgspec.json.encode(encounter)) < 20 * 12_000


@pytest.mark.parametrize("costly", ["encounters", "weather"])
def test_a_journey_over_costly_tables_stops_early_and_can_go_on(costly):
    forest, die = at("forest"), Counting(loaded())
    always = replace(forest.place, check=Check(1, (1,), TURN))
    situation = replace(forest, place=always) if costly == "encounters" else forest
    source = imported(table("Slow", Row(200, 200, "Nothing"), dice="200d1"))
    passage = journey.travel(
        situation, (60 if costly == "encounters" else 366) * GAME_DAY, wandering(die, **{costly: source})
    )
    assert 0 < passage.stretch.minutes < passage.situation.clock.journey
    assert die.throws < 2 * MAX_WORK


def test_a_game_forgets_its_oldest_marks_past_two_thousand():
    marks = cross_off({}, [TableRoll("", "", 0, key, mark) for key in "abc" for mark in range(1001)])
    assert marks == {"b": tuple(range(2, 1001)), "c": tuple(range(1001))}
    assert cross_off(marks, [TableRoll("", "", 0, "b", 0)])["c"][0] == 1
