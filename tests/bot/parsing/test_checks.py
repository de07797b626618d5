"""Encounter checks as books print them."""

import random

import pytest

from bot.parsing.checks import parse_check, parse_faces
from rules.exploration.check import GAME_DAY, GAME_HOUR, NO_CHECK, TURN, Check, percentile
from rules.refusal import Refusal

PRINTED = {
    Check(6, (1,), 2 * TURN): [
        "1 in 6 every 2 turns",
        "Check every 2 turns; 1 on a d6",
        "Check every 2 turns (1 on 1d6). Roll 1d8:",
        "1 in 6 every 2 turns, then roll 2d6 on the table below",
        "Check every 2 turns, on a 1. Roll 1d6.",
        "1-in-6 every other turn",
        "One chance in six every second turn.",
        "Check for wandering monsters every 2nd turn (1-in-6).",
        "**Wandering Monsters:** 1‑in‑6 chance every two turns",
        "1/6 every 20 minutes",
        "1 in 6 every 2 turns (20 minutes)",
        "1 in 1d6 every 20m",
        "Every 2 turns, roll 1d6. An encounter occurs on a roll of 1.",
        "1 out of 6, three times an hour",
    ],
    Check(6, (1, 2), GAME_DAY): [
        "2-in-6 each day",
        "2 in 6 daily",
        "2:6/day",
        "1–2 in 6 once per day",
        "≤2 on d6 a day",
    ],
    Check(6, (1, 2), GAME_HOUR): [
        "1-2 on 1d6 per hour",
        "1 or 2 on a six-sided die every six turns",
        "2 or less on d6 hourly",
        "under 3 on a D6 each hour of travel",
    ],
    Check(6, (5, 6), 12 * GAME_HOUR): ["5 or 6 on a d6 twice a day", "5+ on d6 2x/day", "5 or a 6 on d6 twice daily"],
    Check(20, (17, 18, 19, 20), 12 * GAME_HOUR): [
        "Roll a d20 once during the day and once at night. On 17-20 an encounter occurs.",
        "17+ on d20, once per day and once per night",
        "Check each morning and evening: 17 or higher on a d20",
    ],
    Check(6, (1,), 4 * GAME_HOUR): [
        "1:6 per watch",
        "1 in 6 each 4-hour watch",
        "1 in 6 every 4h",
        "1 in 6 six times a day",
    ],
    Check(6, (1,), 90): ["1 in 6 every 1 hour and 30 minutes", "1 in 6 every 1.5 hours", "1 in 6 every 1h30m"],
    Check(6, (1,), 30): ["1 in 6 every half hour", "1 in 6 every 3 turns (every 30 minutes)"],
    Check(6, (6,), 2 * TURN): ["Make an encounter throw every 2 turns. A throw of 6+ on a 1d6 indicates a monster."],
    Check(12, (1,), GAME_HOUR): ["roll 1d12 hourly, encounter on a 1", "d12 every hour: 1 = encounter"],
    Check(20, (18, 19, 20), 4 * GAME_HOUR): [
        "18+ on d20 every 4 hours",
        "Roll a d20 every four hours. An encounter occurs on an 18, 19, or 20.",
        "18 or higher on a d20 per watch",
        "d20 >= 18 every 4 hrs",
        "over 17 on 1d20 every 4 hours",
        "18 to 20 on d20 every 4 hours",
    ],
    Check(20, (19, 20), GAME_DAY): ["1 check / 24 hours: Roll 1-D20 -- Roll needed for encounter: 19+"],
    Check(20, (18, 19, 20), GAME_HOUR, (20,)): ["18+ on d20 hourly, Chaos on 20", "18-20 on d20 hourly; 20 is Chaos"],
    Check(10, (9, 10), TURN): ["9-0 on d10 every turn"],
    Check(100, (99, 100), TURN): ["99-00 on d% each turn", "2% per turn", "2 percent every turn, no Chaos"],
    Check(100, (1, 2, 3), 7 * GAME_DAY): ["01-03 on d100 weekly", "3 in 100 every 7 days"],
    Check(1000, (1,), GAME_DAY): ["1 in 1000 per day"],
    percentile(10, 2, 4 * GAME_HOUR): [
        "10% every 4 hours, 2% Chaos",
        "10% (2% chaos) every 4 hours",
        "Encounter 10%, Chaos 2%, every watch",
        "encounter 10% chaos 2% per watch",
    ],
    NO_CHECK: ["none", " None. ", "no encounters", "0% each day", "0 in 6 every turn"],
}
REFUSED = {
    "check-no-period": ["1 in 6", "10%"],
    "check-no-chance": ["", "every other turn", "d6 every turn"],
    "check-no-die": ["18+ every hour", "10 each day"],
    "check-one-die": [
        "2 on 2d6 daily",
        "1 in 6 on d8 daily",
        "10% on d20 daily",
        "6+ on d6+1 daily",
        "11 on d66 daily",
    ],
    "check-die-size": ["1 in 1001 daily", "1 on d0 daily"],
    "check-faces": ["7 in 6 daily", "7 on d6 daily", "0 on d6 daily", "6-5 on d6 daily", "over 6 on d6 daily"],
    "check-ambiguous": ["2 in d6 daily"],
    "check-two-chances": ["1 in 6 or 2 in 6 daily", "1 in 6 (17%) daily"],
    "check-two-periods": ["1 in 6 every turn, each day", "1 in 6 every 2 turns (30 minutes)"],
    "check-period-varies": ["1 in 6 every 1d4 turns", "1 in 6 every 2-3 hours"],
    "check-period-range": ["1 in 6 every 5 minutes", "1 in 6 every 8 days", "1 in 6 every 0 turns", "5% 0 times a day"],
    "check-period-turns": ["1 in 6 every 15 minutes", "1 in 6 five times a day"],
    "check-not-by-time": ["1 in 6 every 2 rounds", "1 in 6 per hex"],
    "check-time-of-day": ["1 in 6 by day, 2 in 6 at night", "1 in 6 each night", "1 in 6 twice a day and once a night"],
    "check-chaos-mixed": ["1 in 6 daily, 2% Chaos", "10% daily, Chaos on 100"],
    "chaos-above-encounter": ["2% daily, 10% Chaos", "1 in 6 daily, Chaos on 6"],
    "chance-range": ["101% daily", "2.5% daily", "-10% daily", ".5% daily"],
    "check-unreadable": ["1 in 6 daily unless resting", "not 1 on d6 daily", "9" * 5000],
}


@pytest.mark.parametrize(("typed", "check"), [(typed, check) for check, ways in PRINTED.items() for typed in ways])
def test_checks_are_read(typed, check):
    assert parse_check(typed) == check


@pytest.mark.parametrize(("typed", "code"), [(typed, code) for code, ways in REFUSED.items() for typed in ways])
def test_a_refusal_names_its_cause(typed, code):
    with pytest.raises(Refusal) as refusal:
        parse_check(typed)
    assert refusal.value.code == code


def test_the_usual_period_stands_in_only_when_none_is_typed():
    assert parse_check("1 in 6", GAME_HOUR).minutes == GAME_HOUR
    assert parse_check("1 in 6 every turn", GAME_HOUR).minutes == TURN


def test_any_text_is_refused_or_gives_a_check_that_can_be_rolled():
    pieces = [*"0126+-/:%,.<²٣\0 ", "20", "00", " in 6", " on d20", "d6", " every ", " turns", " hours", " twice a day"]
    pieces += [" chaos ", " or ", "1 in 6 ", "10% ", "9" * 30]
    rng, checks = random.Random(1), []
    for _ in range(10_000):
        try:
            checks.append(parse_check("".join(rng.choices(pieces, k=rng.randrange(7))), TURN))
        except Refusal as refusal:
            assert len(str(refusal)) < 300
    assert len(set(checks)) > 30
    for check in checks:
        assert set(check.chaos) <= set(check.hits) <= set(range(1, check.sides + 1))
        assert check.minutes in range(TURN, 7 * GAME_DAY + 1, TURN)


@pytest.mark.parametrize(
    "typed", ["5-6", "5–6", "5 to 6", "5to6", "5, 6", "5 6", "6 OR 5", "5 and 6", "5+", "five or six"]
)
def test_faces_alone(typed):
    assert parse_faces(typed, 6) == (5, 6)
