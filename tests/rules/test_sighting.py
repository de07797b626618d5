"""Direction, distance and units."""

from fractions import Fraction

import pytest
from icepool import d
from msgspec.structs import replace

from rules.dice import parse
from rules.encounter import overrides
from rules.encounter.events import Action, Ending
from rules.encounter.view import players_view
from rules.exploration.check import GAME_HOUR
from rules.exploration.clock import Clock, Weather
from rules.exploration.place import Distance
from rules.rolling.plays import Sky
from rules.ruleset import HouseRules, with_house_rules
from tests.rules.kit import BX, DARK, FIFTH, LIT, ORC, ORIGINAL, WOLF, adjust, at, do, met, odds, out_of, sighted

NIGHT = Clock(minutes=18 * GAME_HOUR)


def distance_odds(situation, *faces):
    def trial(die):
        return do(
            met(ORC, direction="up"), Action.SURPRISE, *faces, situation=situation, then=die
        ).meeting.sighting.distance

    return odds(trial)


def in_yards(encounter):
    return players_view(encounter, LIT).stories[-1].yards


def test_distance():
    unsurprised = out_of(16, dict(zip(range(20, 90, 10), (1, 2, 3, 4, 3, 2, 1), strict=True)))
    assert distance_odds(LIT, 3) == distance_odds(DARK, 3, 1) == distance_odds(at("town"), 3, 1) == unsurprised
    for situation, faces in [(LIT, (2,)), (DARK, (2, 2)), (at("sea"), (2, 3))]:
        assert distance_odds(situation, *faces) == out_of(3, {10: 1, 20: 1, 30: 1})


def test_open_country_is_sighted_at_four_dice():
    assert distance_odds(at("plains"), 3, 1)[140] == Fraction(146, 1296)


@pytest.mark.parametrize(
    ("terrain", "faces", "tens"),
    [
        ("dungeon", (3, 3), 2 @ d(6)),
        ("dungeon", (1, 3), 2 @ d(6)),
        ("forest", (3, 3), 4 @ d(6)),
        ("forest", (1, 3), d(4)),
        ("forest", (3, 1), d(4)),
    ],
)
def test_bx_distance(terrain, faces, tens):
    assert distance_odds(at(terrain, light=False, rules=BX), *faces) == out_of(tens.denominator(), tens * 10)


@pytest.mark.parametrize(
    ("terrains", "dice"),
    [
        ("road farmland plains desert arctic sea", "6d6"),
        ("river hills", "2d10"),
        ("forest jungle swamp", "2d8"),
        ("mountains", "4d10"),
        ("town dungeon", "2d6"),
    ],
)
def test_5e_distance_is_in_feet_by_terrain(terrains, dice):
    for terrain in terrains.split():
        seen = sighted(ORC, situation=at(terrain, rules=FIFTH), then=lambda sides: 2)
        assert (seen.meeting.dice.distance, in_yards(seen)) == (parse(f"{dice}x10").roll(lambda sides: 2)[1], False)


@pytest.mark.parametrize("rules", [ORIGINAL, BX])
@pytest.mark.parametrize("face", [1, 3])
@pytest.mark.parametrize(
    ("terrain", "clock", "yards"),
    [
        ("hills", Clock(minutes=350), False),
        ("hills", Clock(minutes=360), True),
        ("hills", Clock(minutes=1070), True),
        ("hills", Clock(minutes=1080), False),
        ("hills", Clock(weather=Weather(360, "drizzle")), True),
        ("hills", Clock(weather=Weather(360, "fog", Sky.FOG)), False),
        ("hills", Clock(weather=Weather(360, "a thunderstorm", Sky.THUNDERSTORM)), False),
        ("town", Clock(), False),
        ("dungeon", Clock(), False),
    ],
)
def test_yards_are_for_open_country_on_a_clear_day(rules, face, terrain, clock, yards):
    assert in_yards(sighted(ORC, face, situation=at(terrain, rules=rules, clock=clock))) is yards


def test_one_encounter_keeps_one_unit():
    first = do(met(ORC, WOLF), Action.SURPRISE, 3, 3, situation=at("hills"))
    second = do(overrides.end(first, Ending.PARTING), Action.SURPRISE, 3, 3, 3, situation=LIT)
    assert (second.meeting.distance, in_yards(second)) == (20, True)
    assert not in_yards(do(overrides.undo(first), Action.SURPRISE, 3))


@pytest.mark.parametrize(
    ("situation", "typed", "distance", "yards"),
    [
        (at("hills"), (50, None), 50, True),
        (at("hills"), (50, True), 50, True),
        (at("hills"), (50, False), 17, True),
        (at("hills"), (1, False), 1, True),
        (LIT, (50, True), 150, False),
        (at("hills", clock=NIGHT), (50, None), 50, False),
    ],
)
def test_a_distance_can_be_set_in_either_unit_before_or_after_the_sighting(situation, typed, distance, yards):
    before = do(adjust(met(ORC), situation, distance=typed), Action.SURPRISE, 3, 3 - situation.lit, situation=situation)
    after = adjust(sighted(ORC, 3, 3, situation=situation), situation, distance=typed)
    for seen in (before, after):
        assert (seen.meeting.sighting.distance, in_yards(seen), seen.meeting.dice.distance) == (distance, yards, "")


@pytest.mark.parametrize("rules", [ORIGINAL, BX, FIFTH])
@pytest.mark.parametrize("where", [LIT, at("hills"), at("hills", clock=NIGHT)])
def test_a_surprised_party_is_never_the_farther_unless_the_referee_set_both(rules, where):
    def feet(house, own, surprised):
        situation = replace(where, rules=with_house_rules(rules, house), place=replace(where.place, distance=own))
        dice = situation.sighting_dice(surprised=surprised)
        return [end * (3 if dice.yards else 1) for end in parse(dice.dice).bounds()]

    for given in (Distance(dice, yards) for dice in ("5", "1d6", "100", "9d100") for yards in (None, False, True)):
        both = HouseRules(distance=Distance("1", given.yards), surprised_distance=given)
        alone = [(HouseRules(distance=given), None), (HouseRules(surprised_distance=given), None)]
        for house, own in [*alone, (HouseRules(), given), (both, Distance("1", given.yards))]:
            assert all(near <= far for near, far in zip(feet(house, own, True), feet(house, own, False), strict=True))
        assert feet(both, None, True)[1] > feet(both, None, False)[1]


def test_a_place_s_distance_comes_before_a_house_rule():
    rules = with_house_rules(ORIGINAL, HouseRules(distance=Distance("70"), surprised_distance=Distance("5")))
    assert rules.distances(LIT.place) == (Distance("70", False), Distance("5", False))
    assert rules.distances(replace(LIT.place, distance=Distance("40"))) == (Distance("40", False), Distance("5", False))


@pytest.mark.parametrize(
    ("situation", "ways"),
    [
        (LIT, "ahead behind"),
        (at("hills"), "north north-east east south-east south south-west west north-west"),
        (at(routes=("left", "right", "above")), "left right above"),
    ],
)
def test_direction_is_even_among_the_routes(situation, ways):
    found = odds(lambda die: sighted(ORC, 1, situation=situation, then=die).meeting.sighting.direction)
    assert found == dict.fromkeys(ways.split(), Fraction(1, len(ways.split())))


def test_a_surprised_distance_stands_if_neither_of_its_ends_is_the_farther():
    rules = with_house_rules(ORIGINAL, HouseRules(surprised_distance=Distance("1d3x20")))
    assert rules.distances(LIT.place)[1] == Distance("1d3x20", False)
    assert rules.distances(at("hills").place)[0] == Distance("4d6×10", True)
    rules = with_house_rules(ORIGINAL, HouseRules(surprised_distance=Distance("1d3x30", False)))
    assert rules.distances(at("hills").place)[1] == Distance("1d3x30", False)


def test_with_no_distance_given_the_unit_is_an_alert_party_s():
    rules = with_house_rules(ORIGINAL, HouseRules(surprised_distance=Distance("10", False)))
    assert overrides.unit_is_yards(met(ORC), at("hills", rules=rules))
