"""Finds the lines that say when to check for an encounter. What they mean is for the bot to read."""

import re
from bisect import bisect_left
from collections import defaultdict
from typing import NamedTuple

from tables.importing.raw import RawTable

_LONGEST = 200

_CHANCE = re.compile(
    r"""
      \b\d+ [ -]? in [ -]? (?:a\ )? d?\d+                   # 2-in-6
    | \b\d+ \+? (?:\ or\ \w+)? \ on\ (?:an?\ )? \d?d\d+     # 1 on a d6, 18+ on d20
    | \bon\ (?:an?\ )? (?:(?:roll|result)\ of\ )? \d+\b     # on a roll of 1
    | \b\d+ \ ?%                                            # 10%
    | \b1/6\b
    """,
    re.IGNORECASE | re.VERBOSE,
)
_PERIOD = re.compile(
    r"""
      \b(?:every|each|per|(?:once|twice|times)\ an?)\ (?:\w+\ ){0,2}?       # every 2, once a
      (?:turn|round|minute|hour|watch|watche|day|night|week|hex|room)s?\b
    | \b(?:hourly|daily|nightly)\b
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ON_THE_SUBJECT = re.compile(r"^check|\bencounter|\bwandering monster", re.IGNORECASE)
# "3. Fog: encounters are 2 in 6" is a row, whatever it goes on to say. "2 in 6 each day" is not.
_ROW = re.compile(r"[-*+•] |\d[\d–-]*+(?![\d%+/])(?! ?(?:in|on|or)\b)")
_CHECK_WORDS = re.compile(
    r"(?:a|an|and|at|below|by|chance|chaos|check|d|daily|day|each|every|four|frequency|hex|higher|hour|hourly|in|is"
    r"|less|minute|more|night|nightly|of|on|once|one|or|other|per|roll|room|round|six|table|the|there|this|three"
    r"|time|turn|twice|two|watch|watche|week|encounter|for|monster|occur|random|wandering)s?"
)
_BESIDE_A_TITLE = re.compile(r"(.+?)(?: \((.+)\)|(?::| [-–—]) (.+))")


class Check(NamedTuple):
    line: int
    column: int
    text: str


def may_state_check(text: str) -> bool:
    """A quick test that passes over most rows, with or without their markup."""
    return len(text) <= 2 * _LONGEST and not _ROW.match(text) and bool(_CHANCE.search(text) or _PERIOD.search(text))


def states_chance(text: str) -> bool:
    return len(text) <= _LONGEST and bool(_CHANCE.search(text))


def states_check(text: str) -> bool:
    """True of "Check every 2 turns; 1 on a d6" and "2-in-6 each day", but not of "10% chance of rain each day"."""
    if len(text) > _LONGEST or _ROW.match(text):
        return False
    chance, period = bool(_CHANCE.search(text)), bool(_PERIOD.search(text))
    if not chance and not period:
        return False
    words = re.findall(r"[^\W\d]+", text.lower())
    other_words = sum(not _CHECK_WORDS.fullmatch(word) for word in words)
    if _ON_THE_SUBJECT.search(text):
        return 2 * other_words <= len(words) and (chance or words[0] in ("check", "roll"))
    return chance and period and not other_words


def title_and_check(text: str) -> tuple[str, str]:
    """Parts "Crypt (1 in 6 every turn)". In "Encounter chance: 1 in 6 each day" the first words are no title."""
    match = _BESIDE_A_TITLE.fullmatch(text) if len(text) <= _LONGEST else None
    if match and states_check(check := match[2] or match[3]):
        is_label = re.search(r"\b(?:checks?|chance|frequency|roll)\b", match[1], re.IGNORECASE)
        if not is_label and not _ROW.match(text):
            return match[1], check
    return ("", text) if states_check(text) else (text, "")


def attach_checks(tables: list[RawTable], checks: list[Check]) -> None:
    """Each check goes to the nearest table. If the only one stands above or below them all, it goes to every table."""
    if not tables or not checks:
        return
    alongside: defaultdict[tuple[int, int], list[RawTable]] = defaultdict(list)
    for table in tables:
        alongside[table.lines].append(table)
    extents = sorted(alongside)
    if len(checks) == 1 and not extents[0][0] < checks[0].line < extents[-1][1]:
        for table in tables:
            table.check_is_general = len(tables) > 1 and not table.check
            table.check = table.check or checks[0].text
        return
    nearby: defaultdict[tuple[int, int], list[Check]] = defaultdict(list)
    for check in checks:
        nearby[_nearest(extents, check.line)].append(check)
    for extent, found in nearby.items():
        by_column = {check.column: check.text for check in reversed(found)}
        for table in alongside[extent]:
            column = max((at for at in by_column if at <= table.column), default=min(by_column))
            table.check = table.check or by_column[column]


def _nearest(extents: list[tuple[int, int]], line: int) -> tuple[int, int]:
    after = bisect_left(extents, (line, 0))
    above, below = extents[max(after - 1, 0)], extents[min(after, len(extents) - 1)]
    return above if line - above[1] < below[0] - line else below
