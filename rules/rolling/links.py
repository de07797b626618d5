"""Rolling one row, with its counts and links, within a budget that no table can exceed."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Collection, Mapping
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from rules.dice import Die, Pool, parse
from rules.refusal import Refusal
from rules.rolling.groups import TableRoll
from rules.rolling.plays import Kind, Plays, Slot, Stats
from rules.rolling.table import MAX_LINK_DEPTH, Row, Table

MAX_TABLE_ROLLS = 100
MAX_WORK = 25_000
"""For one encounter. A die thrown, a character of dice read, or a row, slot or mark looked at is 1."""
LINK_WORK, ODDS_WORK = 100, 10_000
"""Finding a linked table, and working out the odds of several dice."""
TRIES = 20
"""Throws that may miss the rows, before one is picked by its exact odds."""
MAX_TEXT, MAX_SHOWN = 2000, 100


class Source(Struct, frozen=True):
    """A table, with the way to the tables that it links to and to its owner's own creatures."""

    key: str
    table: Table
    find: Callable[[str], Source | None]
    own: Callable[[str], Stats | None] = lambda name: None


class Drawn(Struct, frozen=True):
    """A row as it came up. If it was a link, this is the linked row inside the outer row's words."""

    source: Source
    roll: TableRoll | None
    plays: Plays
    number: int
    """0 where the row's own dice did not count it."""
    text: str
    tellable: str
    alias: str

    @property
    def players_words(self) -> str:
        return "something" if self.plays.waits else self.alias or self.plays.name


class Drawing:
    """One trip through the tables. It gathers the rolls, counts and notes that it meets."""

    def __init__(self, die: Die, marks: Mapping[str, Collection[int]], *, storm: bool = False) -> None:
        self._die, self._marks, self._storm = die, marks, storm
        self._met: dict[str, set[int]] = {}
        self.rolls = self.work = 0
        self.path: list[TableRoll] = []
        self.counts: list[str] = []
        self.notes: list[str] = []
        self.missing: list[str] = []

    def die(self, sides: int) -> int:
        self._spend(1)
        return self._die(sides)

    def roll(self, dice: str) -> tuple[int, str]:
        self._spend(len(dice))
        total, shown = parse(dice).roll(self.die)
        return total, shown[:MAX_SHOWN]

    def start_afresh(self) -> None:
        """Forget what has been gathered. The budget stays spent."""
        self.path, self.counts, self.notes, self.missing = [], [], [], []

    def draw(self, source: Source, modifier: int = 0, depth: int = 0, *, insist: bool = False) -> Drawn:
        """With `insist`, this table's own rows of nothing are passed over."""
        self.rolls += 1
        if depth > MAX_LINK_DEPTH or self.rolls > MAX_TABLE_ROLLS:
            raise Refusal(
                "links-ran-away",
                f"The rolls through “{source.table.name}” ran away: past {MAX_LINK_DEPTH} links deep or "
                f"{MAX_TABLE_ROLLS} rolls. Look for rows that lead back to their own table.",
            )
        if source.key not in self._met:
            self._met[source.key] = set(self._marks.get(source.key, ()))
            self._spend(len(self._met[source.key]))
        row, total, shown = self._row(source.table, self._met[source.key], modifier, insist)
        drawn = bool(row.columns and row.columns.drawn)
        roll = TableRoll(source.table.name, shown, total, source.key, row.mark, row.plays.unique, drawn)
        self.path.append(roll)
        if row.plays.unique:
            self._met[source.key] ^= {row.mark}
        if row.notes:
            self.notes.append(row.notes)
        return self.fill(source, row.text, row.plays, roll, depth)

    def fill(self, source: Source, text: str, plays: Plays, roll: TableRoll | None = None, depth: int = 0) -> Drawn:
        """Roll the slots in a row's text."""
        plays = plays.in_storm if self._storm and plays.in_storm else plays
        values = {slot: self._value(source, slot, depth) for slot in plays.slots}
        while plays.if_none and isinstance(count := _subject(plays, values), int) and count < 1:
            plays = plays.if_none
            values |= {slot: self._value(source, slot, depth) for slot in plays.slots if slot not in values}
        subject = _subject(plays, values)
        if plays.subject is not None and isinstance(subject, int):
            subject = values[plays.slots[plays.subject]] = max(subject, 1)
        whole, tellable, alias = _words(text, plays, values)
        if plays.kind is not Kind.LINK:
            return Drawn(source, roll, plays, subject if isinstance(subject, int) else 0, whole, tellable, alias)
        if not isinstance(subject, Drawn):
            return Drawn(source, roll, Plays(Kind.EVENT, waits=True, sure=False), 0, whole, tellable, "")
        joined = _linked(plays, subject.plays, wordless=whole == subject.text)
        number = subject.number or _outer_count(joined, subject.plays, values)
        return Drawn(subject.source, subject.roll, joined, number, whole, tellable, alias or subject.alias)

    def _value(self, source: Source, slot: Slot, depth: int) -> int | Drawn | None:
        self._spend(1)
        if slot.dice:
            total, shown = self.roll(slot.dice)
            self.counts.append(shown)
            return total
        if not slot.table:
            return None
        self._spend(LINK_WORK)
        if target := source.find(slot.table):
            return self.draw(target, depth=depth + 1)
        self.missing.append(slot.table)
        return None

    def _row(self, table: Table, marks: Collection[int], modifier: int, insist: bool) -> tuple[Row, int, str]:
        """A throw that falls in a gap, or on a row that is crossed off, is thrown again."""

        def wanted(row: Row) -> bool:
            return not (insist and row.plays.kind is Kind.NOTHING)

        for _ in range(TRIES):
            total, shown = self.roll(table.dice)
            if modifier:
                total = min(max(total + modifier, table.rows[0].low), table.rows[-1].high)
                shown = f"{shown} {modifier:+}"
            if (row := table.row_for(total)) and not row.crossed_off(marks) and wanted(row):
                return row, total, shown
        dice = parse(table.dice)
        self._spend(len(table.rows) + (0 if isinstance(dice, Pool) and dice.flat else ODDS_WORK))
        each = table.ways(marks, modifier)
        if not any(each):
            raise Refusal(
                "no-rows-left",
                f"No roll on “{table.name}” can find a row. /table show restores those that are crossed off.",
            )
        ways = list(accumulate(count if wanted(row) else 0 for row, count in zip(table.rows, each, strict=True)))
        if not ways[-1]:
            raise only_nothing(table)
        row = table.rows[bisect_left(ways, min(self.die(ways[-1]), ways[-1]))]
        return row, row.low, f"{dice.text} ({row.span})"[:MAX_SHOWN]

    def _spend(self, work: int) -> None:
        self.work += work
        if self.work > MAX_WORK:
            raise Refusal(
                "roll-too-costly",
                "That roll takes too many dice and links. Look for gaps, missing tables and loops in its table.",
            )


def only_nothing(table: Table) -> Refusal:
    return Refusal("only-nothing", f"Roll after roll on “{table.name}” brought nothing. Name a creature.")


def _linked(outer: Plays, inner: Plays, *, wordless: bool) -> Plays:
    """The linked row keeps its own figures, and takes from the row that links to it any that it lacks."""
    stated: dict[str, object] = {}
    for stats in (outer.stated, inner.stated):
        stated |= stats.figures() if stats else {}
    return replace(
        inner,
        stated=replace(Stats(), **stated) if stated else None,
        waits=outer.waits or inner.waits,
        bare=inner.bare and wordless,
    )


def _outer_count(joined: Plays, inner: Plays, values: Mapping[Slot, int | Drawn | None]) -> int:
    """In "2d4 [[Beasts]]" the dice have been thrown already, and count whatever has no number of its own."""
    if joined.stated and not (inner.stated and inner.stated.number):
        for slot, value in values.items():
            if slot.dice == joined.stated.number and isinstance(value, int):
                return max(value, 1)
    return 0


def _subject(plays: Plays, values: Mapping[Slot, int | Drawn | None]) -> int | Drawn | None:
    return None if plays.subject is None else values[plays.slots[plays.subject]]


def _words(text: str, plays: Plays, values: Mapping[Slot, int | Drawn | None]) -> tuple[str, str, str]:
    """The row for the referee, the same less its stat block, and what it gives players to read."""
    if not plays.slots:
        return text[:MAX_TEXT], text[:MAX_TEXT], "".join(map(str, plays.shown))[:MAX_TEXT]
    whole, tellable, shown, at = "", "", [], 0
    for slot in plays.slots:
        match values[slot]:
            case Drawn() as linked:
                words = linked.text, linked.tellable, linked.players_words
            case int(count):
                words = (str(max(count, 0)),) * 3
            case _ if slot.table:
                words = slot.table, slot.table, "something"
            case _:
                words = text[slot.start : slot.end], "", ""
        whole += text[at : slot.start] + words[0]
        tellable += text[at : slot.start] + words[1]
        shown.append(words[2])
        at = slot.end
    alias = "".join(shown[piece] if isinstance(piece, int) else piece for piece in plays.shown)
    tellable = " ".join((tellable + text[at:])[:MAX_TEXT].split()).rstrip(",:;—– ").lstrip(",:;.—– ")
    return (whole + text[at:])[:MAX_TEXT], tellable, alias[:MAX_TEXT]
