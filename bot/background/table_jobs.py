"""The worker's jobs on tables. Nothing here may import discord.py, which would triple a job's start-up."""

from collections.abc import Collection, Iterator

from msgspec import Struct
from msgspec.structs import replace

from bot.store.packing import PackedTable, pack, unpack
from rules.creature import name_key
from rules.rolling.plays import Columns, Kind, Plays
from rules.rolling.table import Table
from tables.export import to_csv, to_markdown
from tables.importing.limits import SuggestedPlace, check_limit
from tables.importing.pipeline import read
from tables.importing.rows.reader import read_table, reread_row

SMALL_TABLE = 50_000
"""Bytes. A job on a table this small is done sooner than a process could start."""
MAX_STORED_BYTES = 8 * 2**20
"""Of one table. Opening it holds up every other game."""


class Known(Struct, frozen=True):
    """The name keys of the tables that rows may link to, and of their owner's own creatures."""

    tables: Collection[str]
    creatures: Collection[str]
    guest: bool = False
    """A fellow referee is changing the owner's table, and must not learn of their others by guessing a name."""


def read_file(
    data: bytes, filename: str, known: Known, name: str, edited: bytes
) -> tuple[tuple[PackedTable, ...], tuple[str, ...], tuple[SuggestedPlace, ...]]:
    """`edited` is the stored table that it is to replace, if it is a guest's edit."""
    named = _named_by_owner(unpack(filename, edited)) if known.guest else None
    reading = read(data, filename, known.tables, _within(known.creatures, named), name)
    packed = tuple(pack(_guarded(table, named)) for table in reading.tables)
    for table in packed:
        check_limit(
            len(table.body), MAX_STORED_BYTES, "bytes once its dice and rows are read (8 MB)", f"“{table.name}”"
        )
    return packed, reading.problems, reading.places


def mark_aloud(aloud: bool, name: str, body: bytes, known: Known) -> PackedTable:
    """A guest's rows stay so even when the owner asks, who may not have looked at them."""
    table = unpack(name, body)
    named = _named_by_owner(table) if known.guest or any(row.plays.by_guest for row in table.rows) else None
    return pack(_guarded(read_table(replace(table, aloud=aloud), known.tables, _within(known.creatures, named)), named))


def fix_row(index: int, columns: Columns, name: str, body: bytes, known: Known) -> PackedTable:
    table = unpack(name, body)
    named = _named_by_owner(table) if known.guest else None
    rows = (*table.rows[:index], replace(table.rows[index], columns=columns), *table.rows[index + 1 :])
    fixed = reread_row(replace(table, rows=rows), index, known.tables, _within(known.creatures, named))
    return pack(_guarded(fixed, named))


def export(name: str, body: bytes, *, markdown: bool) -> bytes:
    table = unpack(name, body)
    return to_markdown(table).encode() if markdown else to_csv(table)


def _named_by_owner(table: Table) -> set[str]:
    return {name_key(one.name) for row in table.rows for one in _cases(row.plays) if one.takes_own_figures}


def _cases(plays: Plays) -> Iterator[Plays]:
    yield plays
    for other in filter(None, (plays.in_storm, plays.if_none)):
        yield from _cases(other)


def _within(creatures: Collection[str], named: set[str] | None) -> Collection[str]:
    return creatures if named is None else named.intersection(creatures)


def _guarded(table: Table, named: set[str] | None) -> Table:
    """Mark as a guest's each creature that is not among those `named`. With None, all are the owner's."""
    if named is None:
        return table

    def guard(plays: Plays) -> Plays:
        in_storm, if_none = (other and guard(other) for other in (plays.in_storm, plays.if_none))
        new = plays.kind is Kind.CREATURE and name_key(plays.name) not in named
        return replace(plays, in_storm=in_storm, if_none=if_none, by_guest=new)

    return replace(table, rows=tuple(replace(row, plays=guard(row.plays)) for row in table.rows))
