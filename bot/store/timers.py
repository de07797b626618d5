"""Visiting the games whose timers have come. They go in batches, each of which shares one commit."""

import logging
import sqlite3
import time
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import product
from typing import Any, Literal, TypeAlias

from msgspec import json

from bot.game.transaction import GameTransaction
from bot.store.damage import read_game, read_server, require_in_place
from bot.store.database import savepoint
from bot.store.games import MANY, Change, Games
from rules.refusal import Refusal

Timer: TypeAlias = Literal["due", "urgent_post", "quiet_post"]
Visit: TypeAlias = Callable[[GameTransaction], bool]
"""Gives whether the game is to be saved."""

BATCH_SECONDS = 0.015
"""A batch ends after this long, so that a click never waits long behind it."""
TOGETHER = 16
"""So many games take each step of a visit before any takes the next, which is quicker than one at a time."""
SET_ASIDE = 3600
_DUTIES = "duties"
"""Whose turn at the database it is, in place of a server's ID."""
_IDS = "(SELECT value FROM json_each(?))"

log = logging.getLogger(__name__)


async def visit_some(
    games: Games, timers: Sequence[Timer], visit: Visit, limit: int, skip: Collection[int], served: Collection[int]
) -> set[int]:
    """Longest overdue first, except that for each timer the servers that have been `served` go last.

    Gives the games that were visited without a fault.
    """
    async with games.database.transaction() as sql:
        batch = _Batch(games, timers, visit)
        batch.read(sql, limit, skip, served)
        batch.visit()
        batch.save(sql)
    return batch.visited


async def visit_all(games: Games, visit: Visit, limit: int) -> None:
    """Every game that has a duty. Each batch is visited while the one before it is being committed."""
    batch = _Batch(games, ["due"], visit)
    while True:
        upcoming = _Batch(games, ["due"], visit)
        async with games.database.transaction(_DUTIES, meanwhile=upcoming.visit) as sql:
            if not batch.is_fresh():
                batch.read(sql, limit)
                batch.visit()
            batch.save(sql)
            if not upcoming.read(sql, limit):
                return
        batch = upcoming


def next_due(games: Games, timer: Timer, skip: Collection[int] = ()) -> float | None:
    query = f"SELECT {timer} FROM games WHERE {timer} NOT NULL AND id NOT IN {_IDS} ORDER BY {timer} LIMIT 1"
    return next((float(when) for (when,) in games.database.direct.execute(query, (_json(skip),)).fetchall()), None)


class _Batch:
    """It is read, visited and saved, in that order. Until it is saved, nobody has seen its dice."""

    def __init__(self, games: Games, timers: Sequence[Timer], visit: Visit) -> None:
        self._games, self._timers, self._visit = games, timers, visit
        self._now, self._commits = 0.0, 0
        self._rows: list[tuple[Any, ...]] = []
        self._changes: list[Change] = []
        self._failures: list[tuple[int, Exception]] = []
        self._servers: set[int] = set()
        self.visited: set[int] = set()

    def read(
        self, sql: sqlite3.Connection, limit: int, skip: Collection[int] = (), served: Collection[int] = ()
    ) -> bool:
        """Gives whether any game is due."""
        self._now, self._commits, self._rows = self._games.now(), self._games.database.commits, []
        excepted = _json(skip), _json(served)
        for timer, among in product(self._timers, ("NOT IN", "IN") if served else ("NOT IN",)):
            # The plus keeps SQLite to the timer's index.
            wanted = f"{timer} <= ? AND games.id NOT IN {_IDS} AND +games.server {among} {_IDS}"
            values = self._now, *excepted, limit - len(self._rows)
            self._rows += sql.execute(f"{MANY} WHERE {wanted} ORDER BY {timer} LIMIT ?", values)
        return bool(self._rows)

    def visit(self) -> None:
        self._changes, self._failures, self._servers, self.visited = [], [], set(), set()
        closes = time.perf_counter() + BATCH_SECONDS
        for start in range(0, len(self._rows), TOGETHER):
            loaded = self._load(self._rows[start : start + TOGETHER])
            self._finish(self._visit_until(closes, loaded))
            if time.perf_counter() > closes:
                break

    def is_fresh(self) -> bool:
        """Whether it has been visited without a fault, and nothing in its servers has changed since it was read."""
        sound = bool(self.visited) and not self._failures
        return sound and not self._games.database.changed_since(self._commits, self._servers)

    def save(self, sql: sqlite3.Connection) -> None:
        for channel, error in (*self._failures, *self._save_all_that_can_be(sql, self._changes)):
            trace = None if isinstance(error, Refusal) else error
            log.error("Setting game %d aside for an hour: %s", channel, error, exc_info=trace)
            for timer in self._timers:
                later = f"UPDATE games SET {timer} = ? WHERE id = ? AND {timer} NOT NULL"
                sql.execute(later, (self._now + SET_ASIDE, channel))
            self.visited.discard(channel)

    def _load(self, rows: list[tuple[Any, ...]]) -> list[GameTransaction]:
        loaded = []
        for channel, server, state, server_state, absent, erasing, uses_tables in rows:
            try:
                game = read_game(state, channel)
                require_in_place(game, server)
                tx = self._games.begin(game, read_server(server_state, server), absent or erasing, self._now)
                tx.scope = channel if uses_tables else 0
                loaded.append(tx)
            except Exception as error:
                self._failures.append((channel, error))
        return loaded

    def _visit_until(self, closes: float, loaded: list[GameTransaction]) -> list[GameTransaction]:
        """Gives those that are to be saved."""
        to_save = []
        for tx in loaded:
            try:
                if self._visit(tx):
                    to_save.append(tx)
                self._servers.add(tx.server.id)
                self.visited.add(tx.game.id)
            except Exception as error:
                self._failures.append((tx.game.id, error))
            if time.perf_counter() > closes:
                break
        return to_save

    def _finish(self, to_save: list[GameTransaction]) -> None:
        for tx in to_save:
            try:
                self._changes.append(self._games.finish(tx))
            except Exception as error:
                self._failures.append((tx.game.id, error))

    def _save_all_that_can_be(self, sql: sqlite3.Connection, changes: list[Change]) -> list[tuple[int, Exception]]:
        """Gives the games that the database would not take, such as one whose log is ahead of its record."""
        try:
            with savepoint(sql):
                self._games.save(sql, changes)
        except Exception as error:
            if isinstance(error, sqlite3.OperationalError) or not sql.in_transaction:
                raise
            if len(changes) == 1:
                return [(row.id, error) for row, _ in changes]
            return [failure for change in changes for failure in self._save_all_that_can_be(sql, [change])]
        return []


def _json(ids: Iterable[int]) -> str:
    return json.encode(list(ids)).decode()
