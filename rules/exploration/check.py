"""Does an encounter happen?"""

from enum import StrEnum
from fractions import Fraction

from msgspec import Struct

from rules.dice import Die
from rules.refusal import Refusal

TURN, GAME_HOUR, GAME_DAY = 10, 60, 1440
"""In minutes of the game's time."""


class Pace(StrEnum):
    """How the party spends its time, which decides the check."""

    TURNS = "turns"
    TRAVEL = "travel"
    """Bare checks, which leave the clock alone."""
    JOURNEY = "journey"


class Result(StrEnum):
    NONE = "none"
    ORDINARY = "ordinary"
    CHAOS = "chaos"


class CheckRoll(Struct, frozen=True, array_like=True):
    sides: int
    face: int
    result: Result = Result.NONE

    @property
    def hit(self) -> bool:
        return self.result is not Result.NONE


class Check(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One die, thrown once a period."""

    sides: int
    hits: tuple[int, ...]
    minutes: int
    chaos: tuple[int, ...] = ()
    """Those of the hits that are Chaos."""

    @property
    def made(self) -> bool:
        """A chance of 0% is still rolled. Only `NO_CHECK` is not."""
        return self.sides > 1 or bool(self.hits)

    @property
    def chance(self) -> Fraction:
        return Fraction(len(self.hits), self.sides)

    def roll(self, die: Die) -> CheckRoll:
        face = die(self.sides)
        if face not in self.hits:
            return CheckRoll(self.sides, face)
        return CheckRoll(self.sides, face, Result.CHAOS if face in self.chaos else Result.ORDINARY)

    def called_chaos(self, die: Die) -> bool:
        """Whether an encounter that the referee simply calls for is one of Chaos: as often as a hit would be."""
        return bool(self.chaos) and die(len(self.hits)) <= len(self.chaos)


NO_CHECK = Check(1, (), GAME_DAY)


def percentile(encounter: int, chaos: int, minutes: int) -> Check:
    """The top of a d100 hits, and Chaos is the top slice of those hits."""
    if not (0 <= encounter <= 100 and 0 <= chaos <= 100):
        raise Refusal("chance-range", "A chance is a whole number from 0 to 100.")
    if chaos > encounter:
        raise Refusal(
            "chaos-above-encounter",
            f"Chaos ({chaos}%) cannot be above encounter ({encounter}%): Chaos encounters are a part "
            "of all encounters. Lower chaos or raise encounter.",
        )
    return Check(100, tuple(range(101 - encounter, 101)), minutes, tuple(range(101 - chaos, 101)))
