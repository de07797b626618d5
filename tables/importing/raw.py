"""What every reader yields: rows as they were written, before anything is checked."""

import re

from msgspec import Struct

from rules.rolling.plays import Columns
from tables.importing.numbering.spans import Roll

# Hyphens that belong to a word, and not just to the end of a printed line.
_COMPOUND = re.compile(r"\b(?:half|non|semi|self|well|one|two|three|four|five|six|seven|foot)-$", re.IGNORECASE)


class RawRow(Struct, gc=False):
    where: str
    """Where to send the referee: "line 7", "cell B4"."""
    roll: Roll | None
    text: str
    notes: str = ""
    columns: Columns | None = None
    weight: float = 1
    """Counts only in a table where no row has a roll."""
    wraps: bool = False
    """Directly under the line before, so it may be the rest of that line."""


class RawTable(Struct):
    rows: list[RawRow]
    title: str = ""
    """The heading, caption or sheet that it stands under."""
    label: str = ""
    """The header over its results."""
    dice: str = ""
    """Any words that may state its dice, such as "dice: 1d20" or "Smells (d100)"."""
    anchor: str = ""
    """The ID that links know it by."""
    within: str = ""
    """The heading or sheet above its title, which says where "Night" or "Encounters" is."""
    lines: tuple[int, int] = (0, 0)
    """Its first and last line in the file."""
    column: int = 0
    terrain: str = ""
    check: str = ""
    check_is_general: bool = False
    """The file states it once, for all its tables."""
    aloud: bool = False
    one_of_several: bool = False
    """Shares its rows with other columns, as Day does with Night."""
    overlaps_add: bool = False
    doubtful: bool = False
    """May be a price list or a set of steps. Read only if the file has nothing better."""
    problems: list[str] = []


def shorten(text: str, length: int = 40) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def unwrapped(line: str, rest: str) -> str:
    """Two printed lines as one. "sala-" and "mander" lose their hyphen, but "half-" and "elf" keep it."""
    hyphenated = line.endswith("-") and line[-2:-1].isalpha() and rest[:1].islower()
    if not hyphenated:
        return f"{line} {rest}".strip()
    return line + rest if _COMPOUND.search(line[-8:]) else line[:-1] + rest
