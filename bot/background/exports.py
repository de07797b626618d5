"""The worker's jobs that write logs and whole servers to files."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, count
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from msgspec import Struct, json
from msgspec.structs import asdict

from bot.game.state import Game
from bot.store import log
from bot.store.damage import REFEREES, Damaged, read_game, read_server, read_table
from bot.store.files import read_only
from bot.store.tables import PLACES, places_in
from bot.text.log import as_markdown
from tables.export import to_csv

PUBLIC = ("id", "referees", "overrides", "party", "watch")
SECRET_ON_THE_CLOCK = ("daily_check", "way_found", "journey", "unchecked")

File = tuple[str, bytes]


class Access(Struct, frozen=True):
    """What the person asking may read."""

    user: int
    every_game: bool
    """They referee every game, by their role."""
    channels: frozenset[int]
    tables: frozenset[str]
    places: frozenset[int]


def export_log(database: Path, game: int, secrets: bool, folder: Path, limit: int) -> list[Path]:
    """One Markdown file or, for a long log, zip files of up to `limit` bytes."""
    with closing(read_only(database)) as connection:
        files = _log_files(connection, "wanderbot-log", game, secrets, limit // 2)
        name, content = next(files)
        if second := next(files, None):
            return _zipped(chain([(name, content), second], files), folder, limit)
    (folder / name).write_bytes(content)
    return [folder / name]


def export_server(database: Path, server: int, access: Access, folder: Path, limit: int) -> list[Path]:
    with closing(read_only(database)) as connection:
        return _zipped(_ServerFiles(connection, server, access, limit // 2), folder, limit)


def _zipped(files: Iterable[File], folder: Path, limit: int) -> list[Path]:
    """A file is cut to half the limit, and an archive closed at a third, so none passes it even uncompressed."""
    paths: list[Path] = []
    left = iter(files)
    file = next(left, None)
    while file:
        paths.append(folder / (f"wanderbot-{len(paths) + 1}.zip" if paths else "wanderbot.zip"))
        with paths[-1].open("wb") as output, ZipFile(output, "w", ZIP_DEFLATED, compresslevel=3) as archive:
            while file and output.tell() < limit // 3:
                archive.writestr(*file)
                file = next(left, None)
    return paths


def _log_files(connection: sqlite3.Connection, stem: str, game: int, secrets: bool, size: int) -> Iterator[File]:
    heading = b"# Wanderbot log\n\nTimes are in UTC.\n\n"
    names = chain([f"{stem}.md"], (f"{stem}-{part}.md" for part in count(2)))
    content = bytearray(heading)
    for line in log.everything(connection, game, secrets=secrets):
        if len(content) > size:
            yield next(names), bytes(content)
            content = bytearray(heading)
        content += as_markdown(*line).encode()
    yield next(names), bytes(content)


class _ServerFiles:
    """A server's files, made one at a time. `size` is the most that a part of a log may hold."""

    def __init__(self, connection: sqlite3.Connection, server: int, access: Access, size: int) -> None:
        self.connection, self.server, self.access, self.size = connection, server, access, size
        self.left_out: list[str] = []

    def __iter__(self) -> Iterator[File]:
        yield from self._settings()
        games = f"SELECT id, (SELECT json_group_array(value) FROM {REFEREES}) FROM games WHERE server = ?"
        for channel, referees in self._rows(games, self.server):
            yield from self._game(channel, theirs=self.access.every_game or self.access.user in json.decode(referees))
        yield from self._tables()
        yield "uses.json", _as_json(self._uses())
        yield "places.json", _as_json(self._places())
        if self.left_out:
            yield "left-out.txt", "\n".join(self.left_out).encode()

    def _settings(self) -> Iterator[File]:
        for (state,) in self._rows("SELECT CAST(state AS BLOB) FROM servers WHERE id = ?", self.server):
            try:
                yield "server.json", _as_json(read_server(state, self.server))
            except Damaged as damage:
                self.left_out.append(str(damage))
                yield "server-damaged.txt", state

    def _game(self, channel: int, *, theirs: bool) -> Iterator[File]:
        for (state,) in self._rows("SELECT CAST(state AS BLOB) FROM games WHERE id = ?", channel):
            try:
                game = read_game(state, channel)
                yield f"games/{channel}.json", _as_json(game if theirs else _without_secrets(game))
            except Damaged as damage:
                self.left_out.append(f"Channel {channel}: {damage}")
                if theirs:
                    yield f"games/{channel}-damaged.txt", state
        if theirs:
            kept = self._rows("SELECT CAST(state AS BLOB) FROM damaged WHERE id = ? AND what = 'game'", channel)
            yield from ((f"games/{channel}-kept-{number}.txt", state) for number, (state,) in enumerate(kept, 1))
        if channel in self.access.channels:
            yield from _log_files(self.connection, f"games/{channel}-log", channel, theirs, self.size)
        else:
            self.left_out.append(f"Channel {channel}: its log is left out, since you cannot view the channel.")

    def _tables(self) -> Iterator[File]:
        index = []
        for key, name, owner, shared in self._rows(
            "SELECT id, name, owner, shared FROM tables WHERE server = ?", self.server
        ):
            visible = str(key) in self.access.tables
            index.append({"id": key, "name": name if visible else None, "owner": owner, "shared": bool(shared)})
            if visible:
                yield from self._table(key)
        yield "tables.json", _as_json(index)

    def _table(self, key: int) -> Iterator[File]:
        for (body,) in self._rows("SELECT CAST(body AS BLOB) FROM tables WHERE id = ?", key):
            try:
                yield f"tables/{key}.csv", to_csv(read_table(body))
            except Damaged as damage:
                self.left_out.append(f"Table {key}: {damage}")
                yield f"tables/{key}-damaged.txt", body

    def _uses(self) -> list[object]:
        """With no game, a use is the whole server's."""
        uses = self._rows("SELECT scope, place, coalesce(own, shipped) FROM uses WHERE server = ?", self.server)
        return [{"game": scope if scope > 0 else None, "for": place, "table": key} for scope, place, key in uses]

    def _places(self) -> list[object]:
        places = places_in(self._rows(f"{PLACES} WHERE server = ?", self.server))
        return [one if one.id in self.access.places else {"id": one.id, "owner": one.owner} for one in places]

    def _rows(self, query: str, key: int) -> list[Any]:
        return self.connection.execute(query, (key,)).fetchall()


def _without_secrets(game: Game) -> object:
    clock = {name: value for name, value in asdict(game.clock).items() if name not in SECRET_ON_THE_CLOCK}
    return {name: getattr(game, name) for name in PUBLIC} | {"terrain": game.scene.terrain, "clock": clock}


def _as_json(value: object) -> bytes:
    return json.format(json.encode(value))
