"""Loading and saving games and servers. Every change to one is made inside a transaction."""

import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from itertools import chain
from typing import TypeAlias

from msgspec import Struct, json
from msgspec.structs import astuple

from bot.game import commit
from bot.game.state import VERSION, Game, Server
from bot.game.transaction import GameTransaction
from bot.store import log as game_log
from bot.store.damage import REFEREES, Damaged, read_game, read_server, require_in_place
from bot.store.database import Database
from bot.store.tables import TableStore
from rules.dice import Die
from rules.refusal import Refusal

_encode = json.Encoder().encode

_GAME = "CAST(games.state AS BLOB)"
_SERVER = "CAST(servers.state AS BLOB), servers.absent, servers.erasing"
_ONE = f"""
    SELECT (SELECT {_GAME} FROM games WHERE id = ?1), (SELECT max(number) FROM log WHERE game = ?1), {_SERVER}
    FROM (SELECT 1) LEFT JOIN servers ON servers.id = ?2"""
MANY = f"""
    SELECT games.id, games.server, {_GAME}, {_SERVER}, EXISTS (SELECT 1 FROM uses WHERE uses.server = games.server)
    FROM games JOIN servers ON servers.id = games.server"""
_SAVE = """
    UPDATE games SET (due, urgent_post, quiet_post, saved, place, referees, state)
    = (nullif(?, 0), nullif(?, 0), nullif(?, 0), ?, nullif(?, 0), ?, ?) WHERE id = ?"""


class GameRow(Struct, gc=False):
    """0 is stored as NULL. sqlite3 binds numbers and bytearrays directly, but seeks an adapter for None and bytes."""

    due: float
    urgent_post: float
    quiet_post: float
    saved: float
    place: int
    referees: str
    state: bytearray
    id: int


Change: TypeAlias = tuple[GameRow, list[game_log.LogRow]]


class Games:
    """`wake` is told when a saved game next has a duty and a post, and `met` of each server that is first stored."""

    def __init__(self, database: Database, die: Die, now: Callable[[], float], word: game_log.Wording) -> None:
        self.database, self.die, self.now, self._word = database, die, now, word
        self.tables = TableStore(database)
        database.rolled_back = self.tables.forget
        self.wake: Callable[[float | None, float | None], None] = lambda duty, post: None
        self.met: Callable[[int], None] = lambda server: None
        self.latest_id = 0
        self.latest_save = 0.0

    def read(self, channel: int, server: int, parent: int = 0) -> GameTransaction:
        """The game as last saved. It takes no lock, and changes to it go nowhere."""
        return self._load(self.database.direct, channel, server, parent)[0]

    @asynccontextmanager
    async def edit(
        self, channel: int, server: int, parent: int = 0, meanwhile: Callable[[], object] | None = None
    ) -> AsyncIterator[GameTransaction]:
        """The game, to change. It is saved on leaving; after an error, nothing is."""
        async with self.database.transaction(server, meanwhile) as sql:
            tx, stored = self._load(sql, channel, server, parent)
            before = stored or _encode(tx.game)
            yield tx
            row, entries = self.finish(tx)
            if row.state != before:
                if not stored:
                    self._add_game(sql, tx)
                self.save(sql, [(row, entries)])

    async def edit_if_stored(self, channel: int, server: int, change: Callable[[GameTransaction], None]) -> bool:
        """For what happens afterwards, such as a post arriving. Gives whether the game was still there."""
        async with self.database.transaction(server) as sql:
            try:
                tx, stored = self._load(sql, channel, server)
            except Refusal:
                return False
            if stored:
                change(tx)
                self.save(sql, [self.finish(tx)])
            return bool(stored)

    async def store_game(self, channel: int, server: int, parent: int = 0) -> None:
        """For something that belongs to a game, but changes nothing in it."""
        async with self.database.transaction(server) as sql:
            tx, stored = self._load(sql, channel, server, parent)
            if not stored:
                self._add_game(sql, tx)
                self.save(sql, [self.finish(tx)])

    async def store_server(self, server: int) -> None:
        """Tables and places belong to a stored server."""
        if not self.database.direct.execute("SELECT 1 FROM servers WHERE id = ?", (server,)).fetchall():
            async with self.database.transaction(server) as sql:
                self._add_server(sql, Server(VERSION, server))

    async def channels(self, server: int) -> list[int]:
        return [channel for (channel,) in await self.database.read("SELECT id FROM games WHERE server = ?", server)]

    async def refereed_by(self, server: int, referee: int) -> list[int]:
        query = f"SELECT games.id FROM games, {REFEREES} WHERE server = ? AND value = ? ORDER BY saved DESC"
        return [channel for (channel,) in await self.database.read(query, server, referee)]

    @asynccontextmanager
    async def edit_server(self, server_id: int) -> AsyncIterator[Server]:
        async with self.database.transaction(server_id) as sql:
            server = self._load(sql, 0, server_id)[0].server
            yield server
            self._add_server(sql, server)
            sql.execute("UPDATE servers SET state = ? WHERE id = ?", (json.encode(server), server_id))
            self.refresh(sql, "server = ?", server_id)

    def refresh(self, sql: sqlite3.Connection, where: str, *values: object) -> None:
        """Something that these games depend on has changed. The scheduler saves each, and so redraws and retimes it."""
        if sql.execute(f"UPDATE games SET due = 1 WHERE {where}", values).rowcount:
            self.wake(1, None)

    async def start_afresh(self, channel: int, server: int, what: str) -> None:
        """Put a new record in place of a damaged one, which is kept. A game's referees and log carry over."""
        key = channel if what == "game" else server
        async with self.database.transaction(server) as sql:
            keep = f"INSERT INTO damaged SELECT id, ?, ?, ?, state FROM {what}s WHERE id = ?"
            sql.execute(keep, (server, what, self.now(), key))
            [(logged,)] = sql.execute("SELECT coalesce(max(number), 0) FROM log WHERE game = ?", (channel,))
            fresh = Game(VERSION, channel, server, self.referees(channel), logged=logged)
            state = json.encode(fresh if what == "game" else Server(VERSION, server))
            sql.execute(f"UPDATE {what}s SET state = ? WHERE id = ?", (state, key))
            self.refresh(sql, "id = ?" if what == "game" else "server = ?", key)

    def referees(self, channel: int) -> list[int]:
        """They are stored beside the game's record too, so are known even if that is damaged."""
        query = f"SELECT value FROM games, {REFEREES} WHERE games.id = ?"
        return [referee for (referee,) in self.database.direct.execute(query, (channel,))]

    def _load(
        self, sql: sqlite3.Connection, channel: int, server: int, parent: int = 0
    ) -> tuple[GameTransaction, bytes | None]:
        [(stored, last_entry, server_state, absent, erasing)] = sql.execute(_ONE, (channel, server))
        if erasing:
            raise Refusal("erasing", "This server’s data is being deleted. Try again in a moment.")
        game, scope = Game(VERSION, channel, server) if stored is None else read_game(stored, channel), channel
        if stored is None and parent:
            scope = parent
            try:
                game = self._load(sql, parent, server)[0].game.thread(channel)
            except Damaged:
                game.referees = self.referees(parent)
        stored_server = Server(VERSION, server) if server_state is None else read_server(server_state, server)
        require_in_place(game, server, last_entry or 0)
        tx = self.begin(game, stored_server, absent, self.now())
        tx.scope = scope
        return tx, stored

    def begin(self, game: Game, server: Server, absent: int | None, now: float) -> GameTransaction:
        tx = GameTransaction(game, server, now, self.tables, self.die)
        tx.bot_absent, tx.latest_id = bool(absent), self.latest_id
        return tx

    def finish(self, tx: GameTransaction) -> Change:
        due, urgent, quiet = commit.finish(tx)
        # Numbering the log's entries changes the game, so comes first.
        game, entries = tx.game, game_log.rows_of(tx, self._word)
        place, referees, state = game.scene.place, str(game.referees), bytearray(_encode(game))
        return GameRow(due or 0, urgent or 0, quiet or 0, tx.now, place, referees, state, game.id), entries

    def save(self, sql: sqlite3.Connection, changes: list[Change]) -> None:
        if not changes:
            return
        rows, entries = zip(*changes, strict=True)
        sql.executemany(_SAVE, map(astuple, rows))
        game_log.append(sql, list(chain.from_iterable(entries)))
        self.latest_save = max(self.latest_save, rows[0].saved)
        # Whatever this wakes takes its turn behind this transaction, so sees it whole or not at all.
        duties, posts = [row.due for row in rows], [row.urgent_post or row.quiet_post for row in rows]
        self.wake(min(filter(None, duties), default=None), min(filter(None, posts), default=None))

    def _add_game(self, sql: sqlite3.Connection, tx: GameTransaction) -> None:
        """Make its row, to be saved into. A thread's game starts with the tables that its channel uses."""
        self._add_server(sql, tx.server)
        sql.execute("INSERT INTO games (id, server, state) VALUES (?, ?, '')", (tx.game.id, tx.game.server))
        copy = "INSERT OR IGNORE INTO uses SELECT ?, place, server, own, shipped FROM uses WHERE scope = ?"
        sql.execute(copy, (tx.game.id, tx.scope))

    def _add_server(self, sql: sqlite3.Connection, server: Server) -> None:
        if sql.execute(
            "INSERT OR IGNORE INTO servers (id, state) VALUES (?, ?)", (server.id, json.encode(server))
        ).rowcount:
            self.met(server.id)
