"""Each game's log. It is history, so it keeps the words that were written at the time, and no logic reads them."""

import sqlite3
from collections.abc import Callable, Collection, Iterator
from functools import cache
from typing import TypeAlias

from msgspec import json

from bot.game.forgetting import people_in, without_names
from bot.game.notices import Appointed, Entry, Told
from bot.game.transaction import GameTransaction
from bot.store.database import Database
from rules.exploration.party import Person

KEPT = 100_000
PRUNE_EVERY = 100
MAX_ENTRY = 2000
CHUNK = 500
"""Entries handled at a time, so that a long log holds up no other game."""

Line: TypeAlias = tuple[int, bool, str]
"""When, whether it is secret, and what."""
LogRow: TypeAlias = tuple[int, int, int, int, str, str]
Wording: TypeAlias = Callable[[Entry], list[str]]


def rows_of(tx: GameTransaction, word: Wording) -> list[LogRow]:
    """Each row notes whom it names, so that `/data forget` can find it."""
    game, now, rows = tx.game, int(tx.now), []
    for entry, secret in tx.entries:
        people = _may_name(entry, tx)
        for text in word(entry):
            game.logged += 1
            named = _named(people, text) if people else ""
            rows.append((game.id, game.logged, now, 1 if secret else 0, text[:MAX_ENTRY], named))
    return rows


def append(sql: sqlite3.Connection, rows: list[LogRow]) -> None:
    sql.executemany("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?)", rows)
    for game, number, _, _, _, _ in rows:
        if number > KEPT and not number % PRUNE_EVERY:
            sql.execute("DELETE FROM log WHERE game = ? AND number <= ?", (game, number - KEPT))


async def latest(database: Database, game: int, *, secrets: bool, skip: int, limit: int) -> list[Line]:
    """Newest first. Paging is by count, since a gap in the entry numbers would betray a secret entry."""
    query = "SELECT at, secret, text FROM log WHERE game = ? AND secret <= ? ORDER BY number DESC LIMIT ? OFFSET ?"
    return await database.read(query, game, secrets, limit, skip)


def everything(connection: sqlite3.Connection, game: int, *, secrets: bool) -> Iterator[Line]:
    """Oldest first. It reads a chunk at a time, since a long read would keep deleted rows in the -wal file."""
    query = "SELECT number, at, secret, text FROM log WHERE game = ? AND number > ? AND secret <= ? ORDER BY 1 LIMIT ?"
    after = 0
    while rows := connection.execute(query, (game, after, secrets, CHUNK)).fetchall():
        after = rows[-1][0]
        yield from (row[1:] for row in rows)


async def forget(
    database: Database, server: int, game: int, player: int, names: Collection[str], *, played: bool
) -> None:
    """Take a person's names out. Entries from format 1 do not say whom they name, so there `names` are looked for.

    In a game that they have not `played` in, that is only where an entry begins with one.
    """
    query = (
        "SELECT number, text, iif(json_valid(people), people, NULL) FROM log"
        " WHERE game = ? AND number > ? AND people IS NOT '' ORDER BY 1 LIMIT ?"
    )

    @cache
    def split(stored: str) -> tuple[list[str], str]:
        people = json.decode(stored)
        others = [(one, name) for one, name in people if one != player]
        return [name for one, name in people if one == player], _stored(others)

    after = 0
    while rows := await database.read(query, game, after, CHUNK):
        after = rows[-1][0]
        changed: list[tuple[str, str | None, int, int]] = []
        for number, text, stored in rows:
            if stored:
                theirs, others = split(stored)
                if theirs:
                    changed.append((without_names(text, theirs), others, game, number))
            elif (played or text.startswith(tuple(names))) and (unnamed := without_names(text, names)) != text:
                changed.append((unnamed, None, game, number))
        if changed:
            async with database.transaction(server) as sql:
                sql.executemany("UPDATE log SET text = ?, people = ? WHERE game = ? AND number = ?", changed)


def _may_name(entry: Entry, tx: GameTransaction) -> list[Person]:
    """A creature's entry names nobody, even if a character happens to be called Ogre."""
    if isinstance(entry, str):
        return [*tx.people, *tx.game.party]
    if type(entry) is Told:
        return people_in((tx.actor, [story.events for story in entry.stories]))
    return [entry.who] if type(entry) is Appointed else []


def _named(people: list[Person], text: str) -> str:
    return _stored(sorted({(person.player, person.name) for person in people if person.name in text}))


def _stored(people: list[tuple[int, str]]) -> str:
    return json.encode(people).decode() if people else ""
