"""Turns each row's English into a `Plays` record, once, so that play never has to read it.

A row passes through these, each with the modules that help it:

    slots      dice, links and marks        amounts, stat_blocks, instructions
    clauses    its words                    lexicon, endings
    phrases    its noun phrases             proper, index_names
    subject    who is met                   presence, counting, titles
    casting    their name and figures
    telling    what players may know  hints
    columns    the referee's last word

Most misreadings are mended by adding a word to `corrections` (nouns), `hints` (secrets) or `vocabulary`.
"""

import re
import zlib
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from rules.dice import parse
from rules.rolling.plays import Columns, Kind, Plays, Slot, Stats
from rules.rolling.table import Row, Table
from tables.builtin import bestiary
from tables.importing.rows import vocabulary
from tables.importing.rows.casting import as_individual, cast
from tables.importing.rows.columns import is_of_a_creature, with_figures, with_kind, with_name
from tables.importing.rows.instructions import says_nothing
from tables.importing.rows.lexicon import Lexicon
from tables.importing.rows.slots import FIRST_STAND_IN, STAND_IN, Marked, mark_up
from tables.importing.rows.subject import Search, Subject
from tables.importing.rows.telling import hints_at_disguise, is_secret, lower_words, read_aloud, sky_of

SAMPLE = 40
"""How many rows are read to learn whether a table is one of creatures."""
MAX_FALLBACKS = 3
LATEST_BLOCK = 80
"""A stat block further into the row than this is not its subject's."""

_UNIQUE = re.compile(r"[(\[]unique[)\]]", re.I)
_STORM = re.compile(r"[;,] in a thunderstorm,? ", re.I)
_CHAOS_MONSTER = re.compile(r"(?:an? )?chaos monsters?\s*(?:$|[:.(,])", re.I)
_COUNT_AND_NAME = re.compile(
    r"(?:(?P<count>[\ue000-\ue3ff]|[1-9][0-9]{0,3}|an?) )?(?P<name>[^\W\d][-\w ,'’]{0,60})\.?", re.I
)
_NO_COLUMNS = Columns()
_A_CREATURE = Columns(kind=Kind.CREATURE)
_UNNAMED = Plays(name="creature", plural="creatures", sure=False)


def read_table(table: Table, known: Collection[str] = (), own: Collection[str] = ()) -> Table:
    """The table with every row's `plays` and `mark` filled in.

    `known` has the name keys of the tables that "See Crag" may mean, and `own` those of the referee's own creatures.
    """
    reader = _Reader(table.rows, known, own, aloud=table.aloud)
    rows = zip(table.rows, _marks(table.rows), strict=True)
    return replace(table, rows=tuple(replace(row, plays=reader.row(row), mark=mark) for row, mark in rows))


def read_as_events(table: Table) -> Table:
    """For a table known to hold no creatures, dice or links, such as the weather. It needs no word list."""
    rows = (
        replace(row, plays=Plays(Kind.EVENT, waits=not table.aloud, sky=sky_of(lower_words(row.text))), mark=mark)
        for row, mark in zip(table.rows, _marks(table.rows), strict=True)
    )
    return replace(table, rows=tuple(rows))


def reread_row(table: Table, index: int, known: Collection[str] = (), own: Collection[str] = ()) -> Table:
    """The table after a change to one row, without the cost of reading the others."""
    marks = zip(table.rows, _marks(table.rows), strict=True)
    rows = [row if row.mark == mark else replace(row, mark=mark) for row, mark in marks]
    rows[index] = replace(rows[index], plays=_Reader(rows, known, own, aloud=table.aloud).row(rows[index]))
    return replace(table, rows=tuple(rows))


def read_typed(text: str, known: Collection[str] = (), own: Collection[str] = ()) -> Plays:
    """What the referee names is a creature, even in words that no list knows."""
    reader = _Reader((), known, own, aloud=False)
    marked = mark_up(text, known)
    plays = reader.read(marked, _NO_COLUMNS)
    if plays.kind is Kind.EVENT and not plays.like:
        return replace(reader.read(marked, _A_CREATURE), sure=False)
    return plays


def _marks(rows: Sequence[Row]) -> Iterator[int]:
    """Equal rows are crossed off one by one, unless they are the same unique thing."""
    seen: dict[str, int] = {}
    for row in rows:
        seen[row.text] = earlier = seen.get(row.text, -1) + 1
        occurrence = 0 if not earlier or _UNIQUE.search(row.text) else earlier
        yield zlib.crc32(row.text.encode(errors="replace"), occurrence) >> 1


class _Reader:
    """Reads the rows of one table."""

    def __init__(self, rows: Sequence[Row], known: Collection[str], own: Collection[str], *, aloud: bool) -> None:
        self.rows, self.known, self.own, self.aloud = rows, known, own, aloud
        self._read: dict[tuple[str, Columns | None], Plays] = {}

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.own)

    @cached_property
    def share_of_creatures(self) -> float:
        """Among the rows that leave no doubt. With few of those, it is near a half."""
        creatures = others = 1
        for row in self.rows[:: len(self.rows) // SAMPLE + 1]:
            marked = mark_up(row.text, self.known)
            subject = Search(marked.english, marked.slots, self.lexicon, alive=is_of_a_creature(marked.stats)).subject()
            if subject:
                creatures += not subject.needs
            elif marked.again is None and not says_nothing(marked.english):
                others += 1
        return creatures / (creatures + others)

    def row(self, row: Row) -> Plays:
        key = (row.text, row.columns)
        if key not in self._read:
            self._read[key] = self.read(mark_up(row.text, self.known), row.columns or _NO_COLUMNS)
        return self._read[key]

    def read(self, marked: Marked, columns: Columns) -> Plays:
        usual, *stormy = _STORM.split(marked.english, maxsplit=1) if "storm" in marked.english else [marked.english]
        plays = self._read_part(usual.strip(), marked, columns)
        if stormy:
            return replace(plays, in_storm=self._read_part(stormy[0].strip(), marked, _NO_COLUMNS))
        return plays

    def _read_part(self, english: str, marked: Marked, columns: Columns) -> Plays:
        words = lower_words(english)
        plays = self._by_text(english, words, marked, columns)
        if marked.in_blocks and plays.kind is Kind.CREATURE and hints_at_disguise(lower_words(marked.in_blocks)):
            plays = replace(plays, waits=True)
        name = (columns.name or "").strip()
        if name and plays.kind is Kind.CREATURE:
            alone = mark_up(name, ())
            plays = with_name(plays, name, self._by_text(alone.english, [], alone, _A_CREATURE))
        if columns.kind or name:
            plays = with_kind(plays, columns.kind, marked.slots)
        if marked.stats or columns is not _NO_COLUMNS:
            plays = with_figures(plays, marked.stats, columns)
        if columns.players_see:
            plays = replace(plays, shown=(columns.players_see,), waits=False)
        elif self.aloud and _has_words_to_show(plays, english):
            shown, waits = read_aloud(english)
            plays = replace(plays, shown=shown, waits=waits)
        return _with_row_facts(plays, marked, columns, words)

    def _by_text(self, english: str, words: list[str], marked: Marked, columns: Columns) -> Plays:
        kind = columns.kind
        if kind is Kind.NOTHING or (not kind and marked.again is None and not marked.stats and says_nothing(english)):
            return Plays(Kind.NOTHING)
        if kind is Kind.AGAIN or (not kind and marked.again is not None):
            also = not vocabulary.FILLER.issuperset(words)
            return Plays(Kind.AGAIN, times=1 if marked.again is None else marked.again, also_event=also, waits=also)
        bare = _bare_name(english, marked.slots)
        if bare and kind in (None, bare.kind):
            return bare
        if kind is Kind.EVENT:
            return Plays(Kind.EVENT, waits=True)
        if _CHAOS_MONSTER.match(english):
            return Plays(name="Chaos monster", plural="Chaos monsters", mixed=True)

        if marked.declared_at is not None and (declared := self._declared(english, words, marked)):
            return declared

        alive = (
            kind is Kind.CREATURE
            or is_of_a_creature(columns)
            or (is_of_a_creature(marked.stats) and marked.stats_at < LATEST_BLOCK)
        )
        search = Search(english, marked.slots, self.lexicon, alive=alive)
        subject = search.subject()
        if subject and subject.needs and not columns.number and self.share_of_creatures < subject.needs:
            return Plays(Kind.EVENT, waits=True, sure=False)
        if subject and ("unique" in marked.marks or columns.unique):
            subject = as_individual(subject)
        if subject and (subject.phrase.head.slot is None or kind is not Kind.CREATURE):
            return _met(subject, search, words, MAX_FALLBACKS)
        if alive:
            return replace(_UNNAMED, waits=hints_at_disguise(words))
        return Plays(Kind.EVENT, waits=True, sure="roll" not in words)

    def _declared(self, english: str, words: list[str], marked: Marked) -> Plays | None:
        """Obsidian's `encounter:` leaves no doubt who is met. Words before it may be what they hide behind."""
        search = Search(english[marked.declared_at :], marked.slots, self.lexicon, alive=True)
        subject = search.declared()
        if subject and english[: marked.declared_at].strip():
            subject = replace(subject, unseen=True, alone=False)
        return _met(subject, search, words, MAX_FALLBACKS) if subject else None


def _bare_name(english: str, slots: tuple[Slot, ...]) -> Plays | None:
    """A row that is only a link, or a bestiary name and its count. Most are, and they need no word list."""
    if STAND_IN.fullmatch(english) and slots[at := ord(english) - FIRST_STAND_IN].table:
        return Plays(Kind.LINK, subject=at)
    found = _COUNT_AND_NAME.fullmatch(english)
    entry = found and bestiary().find(found["name"])
    if not found or not entry:
        return None
    count, subject = found["count"], None
    if count and not count.isascii():
        subject = ord(count) - FIRST_STAND_IN
        count = slots[subject].dice
        if not count or entry.scenery:
            return None
    stated = Stats(number="1" if count.isalpha() else count) if count else None
    kind = Kind.EVENT if entry.scenery else Kind.CREATURE
    return Plays(kind, entry.name, entry.plural, entry.article, entry.name, bare=True, stated=stated, subject=subject)


def _has_words_to_show(plays: Plays, english: str) -> bool:
    """A bare name is better counted, and a lone link leaves it to the other table."""
    if plays.kind in (Kind.NOTHING, Kind.AGAIN):
        return plays.also_event
    return not (plays.bare or plays.mixed or (plays.kind is Kind.LINK and len(english) == 1))


def _met(subject: Subject, search: Search, words: list[str], fallbacks: int) -> Plays:
    head, count = subject.phrase.head, subject.phrase.count
    waits = is_secret(subject, search, words)
    if head.slot is not None:
        number = count.number if count else "1" if subject.phrase.single else None
        stated = Stats(number=number) if number and number != "0" else None
        return Plays(Kind.LINK, stated=stated, subject=head.slot, waits=waits)
    plays = cast(subject)
    other = search.next_counted(subject)
    if other and fallbacks and count and count.slot is not None and parse(count.number).bounds()[0] < 1:
        return replace(plays, waits=waits, if_none=_met(other, search, words, fallbacks - 1))
    # The others are left off the card, which the referee should check.
    return replace(plays, waits=waits, sure=plays.sure and not (other or search.counts_others_later(subject)))


def _with_row_facts(plays: Plays, marked: Marked, columns: Columns, words: list[str]) -> Plays:
    """What is true of the row, whoever is met."""
    return replace(
        plays,
        slots=marked.slots,
        unique="unique" in marked.marks if columns.unique is None else columns.unique,
        house="house entry" in marked.marks,
        sky=sky_of(words),
        if_none=plays.if_none and _with_row_facts(plays.if_none, marked, columns, words),
    )
