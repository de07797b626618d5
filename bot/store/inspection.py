"""Reading every stored record, to name those that the bot could not use."""

import sqlite3
from collections.abc import Callable, Iterator

from msgspec import json

from bot.game.library import OwnPlace
from bot.game.state import Game, Server
from bot.parsing.zones import zone_for
from bot.store.damage import UNREADABLE, read_game, read_server, read_table, require_in_place
from bot.store.migrations import upgraded

_RECORDS: dict[str, tuple[str, Callable[[bytes], object]]] = {
    "server": ("state", read_server),
    "game": ("state", read_game),
    "table": ("body", read_table),
    "place": ("state", json.Decoder(OwnPlace).decode),
}


def find_damage(connection: sqlite3.Connection) -> list[str]:
    """A sentence for each row that cannot be read, and for each time zone that this host lacks."""
    present = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    return [fault for what in _RECORDS if f"{what}s" in present for fault in _faults(connection, what)]


def _faults(connection: sqlite3.Connection, what: str) -> Iterator[str]:
    [(version,)] = connection.execute("PRAGMA user_version")
    column, read = _RECORDS[what]
    for key, stored in connection.execute(f"SELECT id, CAST({column} AS BLOB) FROM {what}s"):
        try:
            state = upgraded(what, stored, version)
            record = read(state)
            if what == "game":
                _require_its_place(connection, key, state)
            elif what == "server":
                read_server(state, key)
        except UNREADABLE as error:
            yield f"The record of {what} {key} is damaged ({str(error.__cause__ or error)[:200]})."
            continue
        zone = record.overrides.get("time_zone") if isinstance(record, Game | Server) else None
        if zone and not zone_for(zone):
            yield f"The time zone of {what} {key}, {zone}, is missing on this host. Quiet hours need it."


def _require_its_place(connection: sqlite3.Connection, channel: int, state: bytes) -> None:
    query = "SELECT server, (SELECT coalesce(max(number), 0) FROM log WHERE game = games.id) FROM games WHERE id = ?"
    require_in_place(read_game(state, channel), *connection.execute(query, (channel,)).fetchone())
