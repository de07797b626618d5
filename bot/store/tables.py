"""Referees' own tables and places, and where each is in use."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec import json
from msgspec.structs import replace

from bot.game.library import OwnPlace, PlaceInfo, TableInfo
from bot.store.damage import REFEREES, UNREADABLE
from bot.store.database import Database
from bot.store.packing import PackedTable, unpack_for_rolling
from rules.creature import name_key
from rules.refusal import Refusal
from rules.rolling.plays import Stats
from rules.rolling.table import Table

MAX_TABLES = MAX_PLACES = 500
MAX_STORED_MB = 200
MAX_IMPORTED_CREATURES = 5000
CACHED_BYTES = 8 * 2**20
"""Of stored tables that are kept open. The one last used is kept whatever its size."""
FORMER_NAMES = 10

INFO = "SELECT CAST(id AS TEXT), name, dice, length, owner, shared, revision, length(body) FROM tables"
# Rolling on a table that someone else has shared is no wish to share the place.
_PLACE_IS_SHARED = """(
    SELECT coalesce(min(shared) AND max(tables.owner = places.owner), 0) FROM tables WHERE tables.id IN (day, night))"""
PLACES = f"SELECT id, state, owner, {_PLACE_IS_SHARED} FROM places"
_LINKS = "json_each(iif(json_valid(links), links, '[]'))"


class TableStore:
    """Look-ups by key block, and lists are awaited. Each write is made in a transaction of the caller's."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._opened: dict[str, tuple[TableInfo, Table]] = {}
        """The least lately used comes first."""

    def open(self, info: TableInfo) -> Table:
        """For rolling on."""
        was, table = self._opened.pop(info.key, (None, None))
        if was == info and table:
            self._opened[info.key] = info, table
            return table
        table = unpack_for_rolling(info.name, self.body(info.key))
        size = info.size + sum(other.size for other, _ in self._opened.values())
        while self._opened and size > CACHED_BYTES:
            size -= self._opened.pop(next(iter(self._opened)))[0].size
        self._opened[info.key] = info, table
        return table

    def forget(self) -> None:
        self._opened.clear()

    def body(self, key: str) -> bytes:
        for (body,) in self._look_up("SELECT CAST(body AS BLOB) FROM tables WHERE id = ?", int(key)):
            return bytes(body)
        raise Refusal("no-such-table", "That table has been deleted.")

    def info(self, table: int) -> TableInfo | None:
        return next((TableInfo(*row) for row in self._look_up(f"{INFO} WHERE id = ?", table)), None)

    def links(self, key: str) -> set[str]:
        """The name keys of the tables that this one links to."""
        return {name for (name,) in self._look_up(f"SELECT value FROM tables, {_LINKS} WHERE tables.id = ?", int(key))}

    def linked(self, server: int, owner: int, name: str) -> int | None:
        """The table that a link in one of this owner's means. One that has been renamed still answers to it."""
        rows = self._look_up(
            "SELECT id FROM (SELECT id, owner, shared, 0 AS former FROM tables WHERE server = ?1 AND name_key = ?2"
            " UNION ALL SELECT id, owner, shared, 1 FROM former_names JOIN tables ON id = own"
            " WHERE former_names.server = ?1 AND former_names.name_key = ?2)"
            " WHERE owner = ?3 OR shared ORDER BY owner != ?3, former LIMIT 1",
            *(server, name_key(name), owner),
        )
        return rows[0][0] if rows else None

    def creature(self, server: int, owner: int, name: str) -> Stats | None:
        """What this owner's tables say of a creature. Where they differ, the newest table has the last word."""
        query = "SELECT stats FROM creatures WHERE server = ? AND owner = ? AND name_key = ? ORDER BY own DESC LIMIT 10"
        figures: dict[str, object] = {}
        for (stats,) in self._look_up(query, server, owner, name_key(name)):
            with suppress(*UNREADABLE):
                figures = json.decode(stats, type=Stats).figures() | figures
        return replace(Stats(), **figures) if figures else None

    def uses(self, scope: int) -> dict[str, str]:
        """The key of the table that stands in for each place. `scope` is a game's ID, or a server's negated."""
        return self.uses_in(scope, scope)[0]

    def uses_in(self, own: int, wider: int) -> tuple[dict[str, str], dict[str, str]]:
        """Those of two scopes, in one look-up."""
        query = "SELECT scope, place, coalesce(shipped, CAST(own AS TEXT)) FROM uses WHERE scope = ? OR scope = ?"
        found: dict[int, dict[str, str]] = {own: {}, wider: {}}
        for scope, place, key in self._look_up(query, own, wider):
            found[scope][place] = key
        return found[own], found[wider]

    def place(self, place: int) -> PlaceInfo | None:
        return next(iter(places_in(self._look_up(f"{PLACES} WHERE id = ?", place))), None)

    async def infos(self, server: int) -> list[TableInfo]:
        return [
            TableInfo(*row) for row in await self.database.read(f"{INFO} WHERE server = ? ORDER BY name_key", server)
        ]

    async def places(self, server: int) -> list[PlaceInfo]:
        return places_in(await self.database.read(f"{PLACES} WHERE server = ? ORDER BY id", server))

    async def creature_names(self, server: int, owner: int) -> list[str]:
        query = "SELECT DISTINCT name_key FROM creatures WHERE server = ? AND owner = ? LIMIT ?"
        return [name for (name,) in await self.database.read(query, server, owner, MAX_IMPORTED_CREATURES)]

    async def former_names(self, server: int, owner: int) -> list[str]:
        query = (
            "SELECT f.name_key FROM former_names f JOIN tables ON id = own WHERE f.server = ? AND (owner = ? OR shared)"
        )
        return [name for (name,) in await self.database.read(query, server, owner)]

    async def in_games_of(self, server: int, referee: int, every_game: bool) -> tuple[set[str], set[int]]:
        """The tables and the places that are in use in games that this user referees."""
        theirs = f"(?3 OR EXISTS (SELECT 1 FROM {REFEREES} WHERE value = ?2))"
        rows = await self.database.read(
            f"SELECT NULL, own FROM uses JOIN games ON games.id = scope WHERE uses.server = ?1 AND {theirs}"
            " UNION SELECT places.id, tables.id FROM places JOIN games ON games.place = places.id"
            # A place brings only its owner's tables with it. Another's may have been made private since.
            " LEFT JOIN tables ON tables.id IN (day, night) AND tables.owner = places.owner"
            f" WHERE places.server = ?1 AND {theirs}",
            *(server, referee, every_game),
        )
        return {str(table) for _, table in rows if table}, {place for place, _ in rows if place}

    async def used_in(self, table: int) -> list[tuple[int, str]]:
        return await self.database.read("SELECT scope, place FROM uses WHERE own = ?", table)

    async def games_in(self, place: int) -> list[int]:
        return [game for (game,) in await self.database.read("SELECT id FROM games WHERE place = ?", place)]

    async def linking_to(self, server: int, target: TableInfo) -> set[str]:
        """The other tables whose links can reach this one."""
        rows = await self.database.read(
            f"SELECT CAST(tables.id AS TEXT) FROM tables, {_LINKS} WHERE server = ? AND (owner = ? OR ?)"
            " AND (value = ? OR value IN (SELECT name_key FROM former_names WHERE own = ?))",
            *(server, target.owner, target.shared, name_key(target.name), int(target.key)),
        )
        return {key for (key,) in rows} - {target.key}

    def _look_up(self, query: str, *values: object) -> list[Any]:
        return self.database.direct.execute(query, values).fetchall()


def places_in(rows: list[Any]) -> list[PlaceInfo]:
    """A damaged place is as if deleted: its games are in the built-in place of its terrain."""
    places = []
    for key, state, owner, shared in rows:
        with suppress(*UNREADABLE):
            places.append(PlaceInfo(key, json.decode(state, type=OwnPlace), owner, bool(shared)))
    return places


def put(sql: sqlite3.Connection, server: int, owner: int, tables: Sequence[PackedTable]) -> dict[str, str]:
    """Store these, each replacing the owner's table of the same name. Gives their keys, by name."""
    keys, room = {}, MAX_IMPORTED_CREATURES
    for table in tables:
        [(key,)] = sql.execute(
            "INSERT INTO tables (server, owner, name_key, name, dice, length, links, body)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (server, name_key, owner) DO UPDATE"
            " SET (name, dice, length, links, body, revision)"
            " = (excluded.name, excluded.dice, excluded.length, excluded.links, excluded.body, revision + 1)"
            " RETURNING id",
            (server, owner, *_columns(table)),
        )
        room -= keep_creatures(sql, key, table, room)
        keys[table.name] = str(key)
    _within_limit(sql, "tables", server, MAX_TABLES)
    [(size,)] = sql.execute("SELECT total(length(body)) FROM tables WHERE server = ?", (server,))
    if size > MAX_STORED_MB * 2**20:
        raise Refusal("tables-too-large", f"A server keeps up to {MAX_STORED_MB} MB of tables. Delete some first.")
    return keys


def rewrite(sql: sqlite3.Connection, info: TableInfo, table: PackedTable) -> None:
    """Replace a table, provided that it is still as `info` found it."""
    key = int(info.key)
    if not sql.execute("SELECT 1 FROM tables WHERE id = ? AND revision = ?", (key, info.revision)).fetchall():
        raise Refusal(
            "table-changed", "That table has been changed or deleted meanwhile, so nothing was saved. Open it again."
        )
    if name_key(table.name) != name_key(info.name):
        sql.execute("REPLACE INTO former_names SELECT server, name_key, id, revision FROM tables WHERE id = ?", (key,))
        newest = "SELECT revision FROM former_names WHERE own = ?1 ORDER BY 1 DESC LIMIT ?2"
        sql.execute(f"DELETE FROM former_names WHERE own = ?1 AND revision NOT IN ({newest})", (key, FORMER_NAMES))
    changed = sql.execute(
        "UPDATE OR IGNORE tables SET (name_key, name, dice, length, links, body, revision)"
        " = (?, ?, ?, ?, ?, ?, revision + 1) WHERE id = ?",
        (*_columns(table), key),
    )
    if not changed.rowcount:
        raise Refusal("name-taken", f"Another table is already called “{table.name}”. Give this one a different name.")
    keep_creatures(sql, key, table)


def keep_creatures(sql: sqlite3.Connection, key: int, table: PackedTable, room: int = MAX_IMPORTED_CREATURES) -> int:
    """Let the owner's other tables know this one's creatures, or as many as there is room for. Gives how many."""
    sql.execute("DELETE FROM creatures WHERE own = ?", (key,))
    creatures = [(name, stats, key) for name, stats in table.creatures.items()][:room]
    sql.executemany("INSERT INTO creatures SELECT server, owner, ?, id, ? FROM tables WHERE id = ?", creatures)
    return len(creatures)


def share(sql: sqlite3.Connection, key: str, shared: bool) -> None:
    sql.execute("UPDATE tables SET shared = ? WHERE id = ?", (shared, int(key)))


def use(sql: sqlite3.Connection, server: int, scope: int, place: str, key: str | None) -> None:
    """Put a table in place of another or, with no key, go back to the usual one."""
    sql.execute("DELETE FROM uses WHERE scope = ? AND place = ?", (scope, place))
    if key:
        own, shipped = (int(key), None) if key.isdigit() else (None, key)
        sql.execute("INSERT INTO uses VALUES (?, ?, ?, ?, ?)", (scope, place, server, own, shipped))


def delete(sql: sqlite3.Connection, key: str) -> None:
    sql.execute("DELETE FROM tables WHERE id = ?", (int(key),))


def put_places(sql: sqlite3.Connection, server: int, owner: int, places: Sequence[OwnPlace]) -> list[PlaceInfo]:
    """Store these, each replacing the owner's place of the same name."""
    stored = []
    for place in places:
        day, night = (int(key) if key.isdigit() else None for key in (place.table, place.night))
        [(key,)] = sql.execute(
            "INSERT INTO places (server, owner, name_key, day, night, state) VALUES (?, ?, ?, ?, ?, ?)"
            " ON CONFLICT (server, name_key, owner) DO UPDATE SET (day, night, state)"
            " = (excluded.day, excluded.night, excluded.state) RETURNING id",
            (server, owner, name_key(place.name), day, night, json.encode(place)),
        )
        [(shared,)] = sql.execute(f"SELECT {_PLACE_IS_SHARED} FROM places WHERE id = ?", (key,))
        stored.append(PlaceInfo(key, place, owner, bool(shared)))
    _within_limit(sql, "places", server, MAX_PLACES)
    return stored


def shared_places(sql: sqlite3.Connection, server: int) -> set[int]:
    return {key for (key,) in sql.execute(f"SELECT id FROM places WHERE server = ? AND {_PLACE_IS_SHARED}", (server,))}


def delete_place(sql: sqlite3.Connection, server: int, place: int) -> None:
    sql.execute("DELETE FROM places WHERE id = ?", (place,))
    sql.execute("DELETE FROM uses WHERE server = ? AND place = ?", (server, f"#{place}"))


def _columns(table: PackedTable) -> tuple[str, str, str, int, str, bytes]:
    return name_key(table.name), table.name, table.dice, table.length, json.encode(table.links).decode(), table.body


def _within_limit(sql: sqlite3.Connection, what: str, server: int, limit: int) -> None:
    [(count,)] = sql.execute(f"SELECT count(*) FROM {what} WHERE server = ?", (server,))
    if count > limit:
        raise Refusal(
            f"too-many-{what}", f"That would make {count} {what}, and a server keeps up to {limit}. Delete some first."
        )
