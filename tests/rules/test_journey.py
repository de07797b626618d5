"""Days on the road: checks, miles, weather and losing the way."""

from fractions import Fraction
from itertools import pairwise

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.exploration import journey
from rules.exploration.check import GAME_DAY, GAME_HOUR, NO_CHECK, TURN, Check, Pace
from rules.exploration.clock import Clock, Darkness, Light, TimerEnded, WentOut, add_timer, kindle
from rules.exploration.party import Character
from rules.exploration.scene import Going
from rules.rolling.plays import Sky
from tests.rules.kit import (
    BX,
    FIFTH,
    ORIGINAL,
    at,
    highest,
    imported,
    loaded,
    never,
    odds,
    out_of,
    refused,
    seeded,
    table,
    wandering,
)

# Miles, lost on a d6, cover, B/X's daily check on a d6.
TERRAINS = {
    "road": ("3/2", 0, "some", 1),
    "farmland": ("1", 1, "some", 1),
    "plains": ("1", 1, "none", 1),
    "river": ("1", 1, "some", 2),
    "forest": ("2/3", 2, "thick", 2),
    "hills": ("2/3", 2, "some", 2),
    "desert": ("2/3", 3, "none", 2),
    "jungle": ("1/2", 3, "thick", 3),
    "swamp": ("1/2", 3, "some", 3),
    "mountains": ("1/2", 2, "some", 3),
    "arctic": ("1/2", 2, "none", 2),
    "sea": ("1", 2, "none", 2),
    "town": ("0", 0, "some", 1),
}
HALF_QUIET = imported(table("Moor", "No encounter", "1d6 orcs"))


def go(situation, minutes, *faces, then=None, **tables):
    """A day's dice are the weather, the way, the hour of a daily check, and then the checks."""
    return journey.travel(situation, minutes, wandering(loaded(*faces, then=then), **tables))


def checked(situation, check):
    return replace(situation, place=replace(situation.place, check=check))


@pytest.mark.parametrize(("terrain", "figures"), TERRAINS.items())
def test_each_terrain_s_figures(terrain, figures):
    miles, lost, cover, daily = figures
    situation = at(terrain, party=[Character("Ann", 1, 120)])
    assert go(situation, GAME_DAY).stretch.miles == 24 * Fraction(miles)
    assert [face for face in range(1, 7) if go(situation, GAME_HOUR, 1, face).lost] == list(range(1, lost + 1))
    assert situation.terrain.cover == cover
    assert at(terrain, rules=BX).check(Pace.JOURNEY) == Check(6, tuple(range(1, daily + 1)), GAME_DAY)


def test_underground_there_are_no_miles_or_weather_and_bx_checks_by_turns():
    passage = go(at(), GAME_DAY)
    assert (passage.stretch.miles, passage.stretch.weather, passage.lost) == (0, (), ())
    assert at(rules=BX).check(Pace.JOURNEY) == at(rules=BX).check(Pace.TURNS)


@pytest.mark.parametrize(
    ("terrain", "going", "move"),
    [
        ("plains", Going.ON_FOOT, 60),
        ("plains", Going.MOUNTED, 180),
        ("river", Going.AFLOAT, 120),
        ("sea", Going.MOUNTED, 120),
        ("dungeon", Going.MOUNTED, 60),
    ],
)
def test_how_the_party_goes_sets_its_move(terrain, going, move):
    assert at(terrain, going=going, party=[Character("Ann", 1, 60), Character("Bob", 2)]).move == move


@pytest.mark.parametrize(
    ("start", "hours", "miles"), [(6, 4, 6), (6, 12, 18), (6, 14, 18), (18, 12, 0), (16, 16, 6), (0, 72, 54)]
)
def test_miles_are_made_by_day_alone(start, hours, miles):
    assert go(at("plains", clock=Clock(minutes=start * GAME_HOUR)), hours * GAME_HOUR).stretch.miles == miles


def test_a_journey_stops_at_a_hit_and_goes_on_from_there():
    stopped = go(at("road"), 3 * GAME_DAY, 1, 5, 6, 91)
    assert (stopped.stretch.minutes, stopped.stretch.quiet, stopped.hit.face) == (12 * GAME_HOUR, 2, 91)
    assert stopped.situation.camped
    finished = go(stopped.situation, None)
    assert (finished.situation.clock.minutes, finished.stretch.quiet) == (3 * GAME_DAY + 6 * GAME_HOUR, 15)
    assert go(finished.situation, None).stretch.minutes == go(at("road"), None).stretch.minutes == GAME_DAY


def test_time_since_the_last_check_carries_from_place_to_place():
    clock = go(at("road"), 3 * GAME_HOUR).situation.clock
    assert go(at("town", clock=clock), GAME_DAY, 91).stretch.minutes == GAME_HOUR
    assert go(at(rules=FIFTH, clock=clock), GAME_DAY, then=highest).stretch.minutes == TURN


def test_a_daily_check_comes_at_any_hour_and_once():
    town = at("town", rules=BX)
    assert odds(lambda die: go(town, GAME_DAY, die(24)).stretch.minutes) == out_of(
        24, dict.fromkeys(range(60, 1441, 60), 1)
    )
    assert (
        go(town, 10 * GAME_DAY, then=highest).stretch.quiet
        == go(town, 10 * GAME_DAY, then=lambda _: 2).stretch.quiet
        == 10
    )


def test_each_dawn_brings_its_weather_and_its_chance_to_be_lost():
    passage = go(checked(at("forest"), NO_CHECK), 3 * GAME_DAY, 19, 3, 12, 2, 19, 1, then=never)
    assert (passage.stretch.weather, passage.lost) == (("fog", "drizzle"), (2, 3))
    assert not go(at("forest", clock=Clock(minutes=18 * GAME_HOUR)), 12 * GAME_HOUR).lost
    assert not journey.end_turns(at("forest"), 3, wandering(loaded())).lost


def test_a_thunderstorm_in_the_weather_brings_the_thunderbird():
    assert go(at("road"), GAME_DAY, 20, 100, 69).groups[0].name == "a thunderbird"
    at_dawn = go(at("road"), GAME_DAY, 1, *[1] * 5, 100, 20, 69)
    assert (at_dawn.groups[0].name, at_dawn.situation.sky) == ("a thunderbird", Sky.THUNDERSTORM)


def test_a_referee_s_weather_is_a_table_like_any_other():
    own = imported(table("Skies", "Roll twice", "Thick fog"))
    assert go(at("road"), GAME_HOUR, 1, 2, weather=own).situation.sky is Sky.FOG
    assert go(at("road"), GAME_HOUR, weather=imported(table("Calm", "Nothing"))).stretch.weather == ()
    rolls = wandering(loaded(), weather=imported(table("Loop", "[[Loop]]")))
    assert journey.travel(at("road"), 3 * GAME_DAY, rolls).stretch.weather == ("fine weather",)
    assert len(rolls.faults) == 1


def test_lights_and_timers_run_down_and_a_march_includes_its_rests():
    clock = add_timer(add_timer(kindle(Clock(unrested=5), Light.LANTERN), "bless", 6), "curse", 200)
    passage = go(at(clock=clock), GAME_DAY)
    assert passage.stretch.news == (WentOut(Light.LANTERN), TimerEnded("bless"), Darkness())
    assert (passage.situation.clock.timers, passage.situation.clock.unrested) == ((("curse", 56),), 0)


@pytest.mark.parametrize(("rules", "hours", "left"), [(ORIGINAL, 3, 21), (BX, 23, 1)])
def test_one_period_runs_to_the_next_check_or_the_next_dawn(rules, hours, left):
    situation = at("town", rules=rules, clock=Clock(minutes=7 * GAME_HOUR, unchecked=GAME_HOUR, journey=GAME_DAY))
    passage = journey.travel_one_period(situation, wandering(lambda sides: 6))
    assert (passage.stretch.minutes, passage.stretch.quiet) == (hours * GAME_HOUR, 1)
    assert passage.situation.clock.journey == left * GAME_HOUR
    assert journey.travel_one_period(at(rules=rules), wandering(lambda sides: 5)).situation.clock.journey == 0


def test_a_quiet_year_passes_in_one_go_and_is_told_briefly():
    rolls = seeded(1)
    stretch = go(at("forest"), 366 * GAME_DAY, then=lambda sides: min(rolls(sides), 90)).stretch
    assert (stretch.minutes, stretch.quiet, stretch.miles) == (366 * GAME_DAY, 366 * 6, 366 * 12)
    assert (len(stretch.misses), len(stretch.weather)) == (48, 6)


@pytest.mark.parametrize(("check", "days"), [(None, 366), (NO_CHECK, 366), (Check(6, (6,), TURN), 69)])
def test_a_longer_journey_is_refused_with_the_limit(check, days):
    situation = checked(at("forest"), check)
    assert go(situation, days * GAME_DAY).stretch.minutes == days * GAME_DAY
    with refused("journey-too-long") as caught:
        go(situation, days * GAME_DAY + GAME_HOUR, then=never)
    caught.match(f"{days} days")


def travelled(rules, legs, cuts, seed, start):
    """Every die, every hit and its minute, the days lost and the last clock. The clock is stored at each stop."""
    fair, thrown, hits, lost = seeded(seed), [], [], []

    def die(sides):
        thrown.append((sides, fair(sides)))
        return thrown[-1][1]

    clock = kindle(Clock(minutes=start * TURN), Light.LANTERN)
    for terrain, check, turns in legs:
        for begin, end in pairwise(sorted({0, turns, *(cut for cut in cuts if cut < turns)})):
            minutes = (end - begin) * TURN
            while minutes or clock.journey:
                situation = checked(at(terrain, rules=rules, clock=clock), check)
                passage = journey.travel(situation, minutes, wandering(die, HALF_QUIET))
                clock, minutes = msgspec.json.decode(msgspec.json.encode(passage.situation.clock), type=Clock), None
                lost += passage.lost
                if passage.hit:
                    hits.append((clock.minutes, passage.hit, passage.groups))
    return thrown, hits, lost, clock


own_checks = st.sampled_from(
    [None, None, NO_CHECK, Check(2, (1,), 70), Check(2, (1,), GAME_DAY), Check(2, (1,), 2 * GAME_DAY)]
)
legs = st.tuples(st.sampled_from(["dungeon", "town", "road", "swamp", "sea"]), own_checks, st.integers(1, 500))


@settings(max_examples=80)
@given(
    st.sampled_from([ORIGINAL, BX, FIFTH]),
    st.lists(legs, min_size=1, max_size=4),
    st.sets(st.integers(1, 500) | st.sampled_from(range(12, 500, 12)), min_size=1, max_size=30),
    st.integers(0, 9999),
    st.just(36) | st.integers(0, 300),
)
def test_a_journey_cut_into_any_pieces_makes_the_same_checks_at_the_same_times(rules, legs, cuts, seed, start):
    whole = travelled(rules, legs, (), seed, start)
    assert travelled(rules, legs, cuts, seed, start) == whole
    assert whole[-1].minutes == (start + sum(turns for _, _, turns in legs)) * TURN


def test_the_way_is_lost_on_a_d6():
    forest = checked(at("forest"), NO_CHECK)
    assert odds(lambda die: go(forest, GAME_HOUR, 1, then=die).lost) == out_of(6, {(1,): 2, (): 4})


def test_hits_that_bring_nothing_do_not_stop_a_journey():
    always = checked(at(), Check(6, (1, 2, 3, 4, 5), GAME_HOUR))
    passage = go(always, GAME_DAY, encounters=HALF_QUIET)
    assert (passage.stretch.minutes, len(passage.empty_hits)) == (GAME_DAY, 24)
    assert {roll.face for roll in passage.stretch.misses} == {6}
