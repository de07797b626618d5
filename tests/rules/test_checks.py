"""Does an encounter happen?"""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from rules.exploration import journey
from rules.exploration.check import GAME_DAY, GAME_HOUR, NO_CHECK, Check, CheckRoll, Pace, Result, percentile
from rules.exploration.wandering import Wandering
from rules.ruleset import Chances, HouseRules, with_house_rules
from tables.builtin import built_in
from tests.rules.kit import (
    BX,
    FIFTH,
    LIT,
    ORIGINAL,
    Tables,
    at,
    imported,
    loaded,
    never,
    odds,
    out_of,
    refused,
    table,
    wandering,
)

ORCS, NOTHING = imported(table("Orcs", "2 orcs")), imported(table("Quiet", "No encounter"))


def result_odds(pass_time):
    """Of the first die thrown."""

    def trial(die):
        thrown = []

        def first_only(sides):
            thrown.append(sides)
            return die(sides) if len(thrown) == 1 else 1

        hit = pass_time(wandering(first_only)).hit
        return hit.result if hit else Result.NONE

    return odds(trial)


def housed(rules=ORIGINAL, terrain="forest", **house):
    return at(terrain, rules=with_house_rules(rules, HouseRules(**house)))


def test_a_turn_check_hits_on_a_six_and_is_never_chaos():
    assert result_odds(lambda rolls: journey.end_turns(LIT, 1, rolls)) == out_of(6, {"none": 5, "ordinary": 1})
    assert journey.end_turns(LIT, 1, wandering(loaded(6))).hit == CheckRoll(6, 6, Result.ORDINARY)
    assert journey.end_turns(LIT, 1, wandering(loaded(5))).stretch.misses == (CheckRoll(6, 5),)


def test_bx_checks_every_second_turn_on_a_one():
    first = journey.end_turns(at(rules=BX), 1, wandering(never)).situation
    assert [face for face in range(1, 7) if journey.end_turns(first, 1, wandering(loaded(face))).hit] == [1]


def test_a_5e_check_hits_on_eighteen_or_more():
    found = result_odds(lambda rolls: journey.end_turns(at(rules=FIFTH), 6, rolls))
    assert found == out_of(20, {"none": 17, "ordinary": 3})
    for pace in Pace:
        assert at(rules=FIFTH).check(pace) == Check(20, (18, 19, 20), GAME_HOUR)
        assert at("town", rules=FIFTH).check(pace) == Check(20, (18, 19, 20), 4 * GAME_HOUR)


@pytest.mark.parametrize(
    ("chances", "ways"),
    [
        (None, (90, 8, 2)),
        (Chances(0, 0), (100, 0, 0)),
        (Chances(1, 1), (99, 0, 1)),
        (Chances(1), (99, 0, 1)),
        (Chances(20), (80, 18, 2)),
        (Chances(100, 0), (0, 100, 0)),
        (Chances(100, 100), (0, 0, 100)),
    ],
)
def test_percentile_odds(chances, ways):
    found = result_odds(lambda rolls: journey.make_checks(housed(chances=chances), 1, rolls))
    assert found == out_of(100, dict(zip(Result, ways, strict=True)))


@pytest.mark.parametrize(("roll", "result"), [(90, "none"), (91, "ordinary"), (98, "ordinary"), (99, "chaos")])
def test_the_bands_are_at_the_top_of_one_die(roll, result):
    assert LIT.check(Pace.TRAVEL).roll(loaded(roll, then=never)) == CheckRoll(100, roll, result)
    assert LIT.check(Pace.TRAVEL) == LIT.check(Pace.JOURNEY) == percentile(10, 2, 4 * GAME_HOUR)


def test_bare_checks_stop_at_a_hit_and_leave_the_clock_alone():
    passage = journey.make_checks(LIT, 5, wandering(loaded(1, 2, 99, 74)))
    assert (passage.situation, passage.stretch.quiet, passage.stretch.minutes) == (LIT, 2, 0)
    assert passage.groups[0].path[0].table == "Table J"


@pytest.mark.parametrize(("encounter", "chaos"), [(101, 0), (-1, -1), (10, -1), (100, 101)])
def test_a_chance_is_a_percentage(encounter, chaos):
    with refused("chance-range"):
        percentile(encounter, chaos, GAME_HOUR)


def test_chaos_above_encounter_is_refused_naming_both():
    with refused("chaos-above-encounter") as caught:
        percentile(5, 6, GAME_HOUR)
    caught.match(r"6%.*5%")


@pytest.mark.parametrize(
    ("encounter", "chaos", "chance"), [(10, 2, "1/5"), (7, 1, "1/7"), (5, 5, "1"), (10, 0, "0"), (0, 0, "0")]
)
def test_a_called_encounter_is_chaos_in_proportion(encounter, chaos, chance):
    assert odds(percentile(encounter, chaos, GAME_HOUR).called_chaos).get(True, 0) == Fraction(chance)


@pytest.mark.parametrize("rules", [BX, FIFTH])
def test_other_rule_sets_have_no_chaos_until_a_chaos_chance_is_set(rules):
    for pace in Pace:
        assert not housed(rules).check(pace).chaos
        assert not housed(rules, chances=Chances(20)).check(pace).chaos
    assert housed(rules, chances=Chances(20, 5)).check(Pace.JOURNEY) == percentile(20, 5, 4 * GAME_HOUR)


def test_house_rules_change_the_turn_check_and_the_interval():
    assert housed(check_every=3).check(Pace.TURNS) == Check(6, (6,), 30)
    assert housed(BX, check_on=(1, 2)).check(Pace.TURNS) == Check(6, (1, 2), 20)
    assert housed(interval=7200).check(Pace.JOURNEY) == percentile(10, 2, 120)
    assert housed(interval=60, chances=Chances(5, 0)).check(Pace.JOURNEY) == percentile(5, 0, 10)
    assert housed(BX, interval=7200).check(Pace.JOURNEY).minutes == GAME_DAY


def test_house_rules_change_only_what_they_name():
    assert with_house_rules(BX, HouseRules()) == BX
    assert with_house_rules(BX, HouseRules(surprise_on=0, drops=True)) == replace(BX, surprise_on=0, drops=True)


@pytest.mark.parametrize("pace", Pace)
def test_a_place_s_own_check_comes_first_and_alone_can_bring_it_chaos(pace):
    situation, check = housed(chances=Chances(50, 25)), Check(8, (1, 2), 30, (1,))
    own = replace(situation.place, own=True)
    assert replace(situation, place=own).check(pace) == replace(situation.check(pace), chaos=())
    assert replace(situation, place=replace(own, check=check)).check(pace) == check


def test_a_place_with_no_check_throws_no_die():
    safe = replace(LIT, place=replace(LIT.place, check=NO_CHECK))
    assert journey.make_checks(safe, 3, wandering(never)).stretch.quiet == 0
    assert journey.travel(safe, 3 * GAME_DAY, wandering(never)).stretch.minutes == 3 * GAME_DAY


def test_a_chance_of_nought_is_still_rolled():
    safe = replace(LIT, place=replace(LIT.place, check=percentile(0, 0, GAME_HOUR)))
    assert journey.make_checks(safe, 3, wandering(lambda sides: sides)).stretch.misses == (CheckRoll(100, 100),) * 3


def test_a_hit_on_a_row_of_nothing_looks_just_as_a_miss_does():
    def shown(die):
        return journey.end_turns(LIT, 1, wandering(die, NOTHING)).stretch

    assert odds(shown) == {
        journey.end_turns(LIT, 1, wandering(loaded(face))).stretch: Fraction(1, 5) for face in range(1, 6)
    }
    assert journey.end_turns(LIT, 1, wandering(loaded(6), NOTHING)).empty_hits == (CheckRoll(6, 6, Result.ORDINARY),)


def test_a_faulty_table_does_not_take_a_hit_back():
    rolls = wandering(loaded(6), imported(table("Loop", "[[Loop]]")))
    [group] = journey.end_turns(LIT, 1, rolls).groups
    assert (group.stood_in, group.path[0].table) == (True, "Dungeon level 1")
    assert [fault.code for fault in rolls.faults] == ["links-ran-away"]
    assert not journey.end_turns(LIT, 1, wandering(loaded(6), ORCS)).groups[0].stood_in


def test_a_hit_stands_even_when_every_built_in_row_is_crossed_off():
    source = built_in().require("town")
    marks = {source.key: [row.mark for row in source.table.rows]}
    [group] = journey.end_turns(at("town"), 1, Wandering(Tables(), marks, loaded(6))).groups
    assert group.stood_in


def test_only_5e_asks_for_the_srd_s_figures():
    assert [rules.srd_figures for rules in (ORIGINAL, BX, FIFTH)] == [False, False, True]
