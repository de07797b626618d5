"""Lists: numbered, bulleted or bare, as typed or as pasted from a PDF."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from tables.die import COMMON_SIDES, stated_dice, totals
from tables.draft import Draft, Entry
from tables.headers import Role, role
from tables.limits import MAX_NAME, MAX_ROWS, MAX_TEXT, check_limit
from tables.markup import plain
from tables.spans import Roll, read_roll

_BULLET = re.compile(r"\s*[-*+•◦▪●·] +(?:\[[ x]\] )?")
_NUMBER = r"[-−–]?[0-9]{1,6}"
_NUMBERED = re.compile(
    rf"((?:[(\[#≤≥<>]=? ?|d(?=[0-9]+\.))?{_NUMBER}"
    rf"(?:(?:[-‐‑‒–—−/]|--|, ?| (?:to|or|[-‐‑‒–—−]) | [-–]|[-–] ){_NUMBER}(?![0-9]|d[0-9%])){{0,9}}"
    r"(?:\+| or (?:more|less|higher|lower)| and (?:up|over|above|under|below))?%?)"
    r"(?:( ?[.):\]]+(?![0-9])|\.(?=[0-9]+d[0-9])| [-–—=] |[-–—,;](?= ?[^\W\d])|[-–—] ) ?| |$)"
)
_CONTENTS = re.compile(r"\]\(#[^()]*\)$")


class TextLine(NamedTuple):
    number: int
    text: str
    apart: bool
    """Has a blank line above it."""


class _Item(NamedTuple):
    line: TextLine
    whole: str
    roll: Roll | None = None
    rest: str = ""
    marked: bool = False
    """Its number is followed by a stop, a bracket or the like."""

    @property
    def indent(self) -> int:
        return len(self.line.text.expandtabs(4)) - len(self.line.text.expandtabs(4).lstrip())

    def entry(self, roll: Roll | None = None) -> Entry:
        return Entry(f"line {self.line.number}", roll, self.rest if roll else self.whole, wraps=not self.line.apart)


def caption(line: str, strict: bool = False) -> str:
    """The line as a table's name, if it reads like one. Under a heading it must be bold or state dice."""
    text = plain(line).rstrip(":") if len(line) < 300 else ""
    sentence = text.endswith((".", "!", ",")) or "[[" in text or len(text) > MAX_NAME
    instruction = re.match(r"(?:roll|use|choose|pick)\b", text, re.IGNORECASE)
    stands_out = line.lstrip().startswith(("**", "__")) or (stated_dice(text) and not _is_header(text))
    return "" if sentence or instruction or (strict and not stands_out) else text


def _is_header(text: str) -> bool:
    """As in "d6 Encounter", which says how to roll but names nothing."""
    dice, _, rest = text.partition(" ")
    return role(dice) is Role.ROLL and (not rest or role(rest) in (Role.RESULT, Role.ROLL))


def read_lists(lines: list[TextLine], heading: str, alone: bool) -> Iterator[Draft]:
    """`alone` says that these lines are all that the file holds."""
    items = [_item(line) for line in lines if not _CONTENTS.search(line.text[-200:])]
    lists = [rows for rows in _numbered_lists(items) if _is_list([items[at] for at in rows], len(items))]
    if not lists:
        yield from _unnumbered(items, heading, alone)
        return
    starts = [_lead_in(items, rows[0], lists[n - 1][-1] + 1 if n else 0) for n, rows in enumerate(lists)]
    for rows, start, end in zip(lists, starts, [*starts[1:], len(items)], strict=True):
        yield _draft(items[start : rows[0]], items[rows[0] : end], {at - rows[0] for at in rows}, heading)


def _item(line: TextLine) -> _Item:
    whole = plain(_BULLET.sub("", line.text, count=1) if _BULLET.match(line.text) else line.text)
    if (match := _NUMBERED.match(whole)) and (roll := read_roll(match[1])) and not roll.date:
        return _Item(line, whole, roll, whole[match.end() :].lstrip("–— "), bool(match[2]) or "\t" in line.text.strip())
    return _Item(line, whole)


def _numbered_lists(items: list[_Item]) -> Iterator[list[int]]:
    """The indexes of each list's rows. A line can start with a number and still be the rest of the row above."""
    numbered = [(at, item, item.roll) for at, item in enumerate(items) if item.roll]
    rows: list[int] = []
    for n, (at, item, roll) in enumerate(numbered):
        if rows:
            first, above = items[rows[0]], items[rows[-1]]
            assert first.roll and above.roll
            if _is_wrapped(item, above, numbered[n + 1][2] if n + 1 < len(numbered) else None):
                continue
            lazy = roll == first.roll == above.roll and item.marked and at == rows[-1] + 1
            interrupted = at > rows[-1] + 1 and item.line.apart and not items[at - 1].roll
            again = roll.low <= first.roll.low and not lazy and not roll.follows(above.roll) and roll.high != 0
            if again and (interrupted or roll.high < above.roll.low or at > rows[-1] + 1):
                yield rows
                rows = []
        rows.append(at)
        check_limit(len(rows), MAX_ROWS, "rows", "A list")
    if rows:
        yield rows


def _is_wrapped(item: _Item, above: _Item, following: Roll | None) -> bool:
    assert item.roll and above.roll
    follows = item.roll.follows(above.roll)
    if item.indent > above.indent + 1 and not (follows and item.marked == above.marked and not item.marked):
        return True
    if item.marked or item.roll.low != item.roll.high:
        return False
    lower = item.rest[:1].islower()
    if above.marked:
        return lower or not follows
    if following and following.follows(above.roll):
        return lower or not follows
    return lower and not follows and not item.line.apart and above.rest[:1].isupper()


def _is_list(rows: list[_Item], lines: int) -> bool:
    """Tells numbered rows from lines that begin with a count, as "3 goblins" does."""
    rolls = [row.roll for row in rows if row.roll]
    if len(rolls) == 1:
        return lines <= 3 and rolls[0].low == 1 and (rows[0].marked or rolls[0].high > 1)
    steps = sum(below.follows(above) or above.follows(below) for above, below in pairwise(rolls))
    return (
        all(row.marked for row in rows) or 2 * steps >= len(rolls) - 1 or (rolls[0].low <= 1 and len(rolls) > lines - 3)
    )


def _lead_in(items: list[_Item], first: int, earliest: int) -> int:
    """Where the lines that introduce a list begin: its title, and a header such as "d6 Encounter"."""
    if not earliest:
        return 0
    start = max(first - 1, earliest)
    if start > earliest and _is_header(items[start].whole) and caption(items[start - 1].line.text):
        start -= 1
    return start


def _introduced(above: list[_Item], heading: str) -> Draft:
    near = above[-3:]
    captions = [text for item in near if (text := caption(item.line.text, strict=bool(heading)))]
    # "Things in the Cistern" is a better name than the "d4 Find" under it.
    names = [text for text in captions if not _is_header(text)]
    title = names[-2] if len(names) > 1 and role(names[-1].partition(" ")[0]) is Role.ROLL else "".join(names[-1:])
    telling = [item.whole for item in reversed(near) if caption(item.line.text) or re.search(r"(?i)\broll", item.whole)]
    return Draft([], title or heading, dice=next(filter(stated_dice, [*telling, heading]), ""))


def _draft(above: list[_Item], body: list[_Item], rows: set[int], heading: str) -> Draft:
    first, last = body[0].roll, max(rows)
    assert first
    lost = above[-1:] if first.low == 2 and len(above) > 1 and not stated_dice(above[-1].whole) else []
    draft = _introduced(above[: len(above) - len(lost)], heading)
    dice = stated_dice(draft.dice)
    if lost and not (dice and totals(dice)[0] == 1):
        draft, lost = _introduced(above, heading), []
    # Prose goes on after a list. Only as much is kept as could be rows that lost their numbers.
    top = body[last].roll
    spare = totals(dice)[-1] - top.high if dice and top and top.high else 0
    paragraphs = [at for at in range(last + 1, len(body)) if body[at].line.apart]
    keep = spare if 0 < spare <= 3 else int(not body[last].rest)
    body = body[: paragraphs[keep]] if len(paragraphs) > keep else body
    draft.entries = [item.entry() for item in lost]
    draft.entries += [item.entry(item.roll if at in rows else None) for at, item in enumerate(body)]
    rolls = {entry.roll for entry in draft.entries if entry.roll}
    if len(rolls) == 1 < len(rows):  # Markdown lets every item be numbered 1.
        draft.entries = [Entry(entry.place, None, entry.text) for entry in draft.entries if entry.roll]
    ranged = any(roll.low != roll.high for roll in rolls)
    fits_a_die = len(rows) >= 10 or len(rows) in COMMON_SIDES[2:]
    draft.doubtful = len(rows) < 2 or not (dice or ranged or fits_a_die or not above or draft.title != heading)
    return draft


def _unnumbered(items: list[_Item], heading: str, alone: bool) -> Iterator[Draft]:
    if items and not any(_BULLET.match(item.line.text) for item in items):
        yield from _bare(items, heading, alone)
        return
    above: list[_Item] = []
    for listed, group in groupby(items, key=lambda item: bool(_BULLET.match(item.line.text) or item.indent)):
        run = list(group)
        if listed and len(run) > 1:
            draft = _introduced(above, heading)
            for item in run:
                if item.indent > run[0].indent + 1:
                    draft.entries[-1].text += f" {item.whole}"[: MAX_TEXT + 1 - len(draft.entries[-1].text)]
                else:
                    draft.entries.append(item.entry())
            draft.doubtful = not draft.dice
            yield draft
        above = run


def _bare(items: list[_Item], heading: str, alone: bool) -> Iterator[Draft]:
    """A result on each line. Among headings, lines set apart are paragraphs instead."""
    first = items[0]
    dice = stated_dice(first.whole)
    titled = (
        (dice and len(totals(dice)) == len(items) - 1 and re.search(r"^d|\(|\)$", first.whole, re.IGNORECASE))
        or role(first.whole) is Role.RESULT
        or _is_header(first.whole)
        or first.whole.endswith(":")
        or (len(items) > 2 and items[1].line.apart and not items[2].line.apart)
    )
    above, rows = items[: bool(titled)], items[bool(titled) :]
    if len(rows) > 1 and (alone or not any(item.line.apart for item in rows[1:])):
        draft = _introduced(above, heading)
        if role(draft.title) is Role.RESULT:
            draft.title = heading
        draft.entries = [item.entry() for item in rows if item.whole]
        draft.doubtful = not (draft.dice and len(totals(stated_dice(draft.dice) or "1")) == len(rows))
        if draft.entries:
            yield draft
