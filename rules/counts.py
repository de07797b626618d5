"""Rolling the dice in a row's text that count something."""

import re

from rules.dice import Die, parse
from rules.refusal import Refusal

MARK = "\ue000"
"""Stands before each rolled number that may count creatures. It is a private-use character, so never in a word."""

_DICE = r"[0-9]*d(?:[0-9]+|%)(?:\s*[-+−–x×*]\s*(?:[0-9]*d)?[0-9]+)*"
_COUNT = re.compile(rf"(?<![\w/])(?:[0-9]+ \((?P<stated>{_DICE})\)|\((?P<alone>{_DICE})\)|{_DICE})(?![\w/])", re.I)
_OLD_STYLE = re.compile(r"^([1-9][0-9]{0,2})[-–]([0-9]{1,3})(?= [^\W\d])")
_CLAUSE_BREAK = re.compile(r"((?:[,;]\s+(?:and\s+)?|\s+(?:and|with|plus|&)\s+|(?<=[.!?])\s+))")
_HARM_OR_TIME = re.compile(
    r"\s*(?:[\w-]+\s+){0,2}?(?:damage|dmg|hp|hit points|points of|"
    r"seconds|rounds|turns|minutes|hours|days|nights|weeks|months|years)\b",
    re.I,
)
_HARM_BEFORE = re.compile(r"\b(?:takes?|taking|deals?|dealing|suffers?|heals?|rolls?|damage|dmg|hd|hp)\W{0,3}$", re.I)
_WORD_NEXT = re.compile(r"\s+[^\W\d]")
_NAME_BEFORE = re.compile(r"[^\W\d][\w' ’-]{0,60}[,:×]?\s*")
MEASURE = re.compile(
    r"[\s-]*(?:[cseg]p|pp|feet|foot|ft|yards?|miles?|inch(?:es)?|met(?:er|re)s?|pounds?|lbs?|coins?|gems?|"
    r"(?:gold|silver|copper|platinum)(?: pieces| coins| worth| in|(?!\s+\w))|times|rounds|turns|hours|days)\b|['’%]",
    re.I,
)


def roll_counts(text: str, die: Die) -> tuple[str, list[str]]:
    """The text with its counts rolled and marked, and the dice thrown. Damage and durations are left alone.

    A count under 1 drops its clause, unless that would leave nothing counted: then it is 1.
    """
    text = _OLD_STYLE.sub(_as_dice, text.replace(MARK, ""))
    thrown: list[str] = []
    totals: list[int] = []

    def roll(found: re.Match[str]) -> str:
        before, after = text_before + found.string[: found.start()], found.string[found.end() :]
        counts = _WORD_NEXT.match(after) or MEASURE.match(after) or _NAME_BEFORE.fullmatch(before)
        if not counts or _HARM_OR_TIME.match(after) or _HARM_BEFORE.search(before[-20:]):
            return found[0]
        try:
            total, shown = parse(found["stated"] or found["alone"] or found[0]).roll(die)
        except Refusal:
            return found[0]
        thrown.append(shown)
        if MEASURE.match(after):
            return str(max(total, 1))
        totals.append(total)
        return f"{MARK}{max(total, 1)}"

    parts = _CLAUSE_BREAK.split(text)
    clauses: list[tuple[str, str, bool]] = []
    text_before = ""
    for joint, clause in zip(["", *parts[1::2]], parts[::2], strict=True):
        text_before, counted = text_before + joint, len(totals)
        rolled = _COUNT.sub(roll, clause)
        clauses.append((joint, rolled, any(total < 1 for total in totals[counted:])))
        text_before += clause

    if all(total < 1 for total in totals):
        spared = next((clause for clause in clauses if clause[2]), None)
        kept = [clause for clause in clauses if not clause[2] or clause is spared]
    else:
        kept = [clause for clause in clauses if not clause[2]] or clauses
    return kept[0][1] + "".join(joint + clause for joint, clause, _ in kept[1:]), thrown


def _as_dice(found: re.Match[str]) -> str:
    """Older tables print dice as their range: 2–8 is 2d4, and 2–5 is 1d4+1."""
    low, high = int(found[1]), int(found[2])
    if high <= low:
        return found[0]
    return f"{low}d{high // low}" if high % low == 0 else f"1d{high - low + 1}+{low - 1}"
