"""Opening the database, and the one way to write to it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path
from typing import Any

import aiosqlite
from filelock import FileLock, Timeout

from rules.refusal import Refusal

APPLICATION_ID = 0x57414E44
MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"), key=lambda file: int(file.stem))
BUSY_SECONDS = 0.5


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=BUSY_SECONDS)


def format_version(path: Path) -> int:
    """The file's format, 0 for a new one. Anything we cannot use is refused before it is written to."""
    if not path.exists():
        return 0
    try:
        with closing(read_only(path)) as connection:
            application, version, tables = connection.execute(
                "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
            ).fetchone()
    except sqlite3.Error as error:
        raise Refusal(f"{path} cannot be opened as a database: {error}.") from error
    if version > len(MIGRATIONS):
        raise Refusal(
            f"{path} was written by a newer Wanderbot (format {version}; this one reads up to {len(MIGRATIONS)}). "
            "Upgrade Wanderbot. The file has not been changed."
        )
    if tables and application != APPLICATION_ID:
        raise Refusal(f"{path} is another program’s database. Set WANDERBOT_DATABASE to a file of Wanderbot’s own.")
    return int(version)


class Database:
    """Three connections: a writer, a reader that never waits for it, and a blocking reader for table rolls."""

    _writer: aiosqlite.Connection
    _reader: aiosqlite.Connection
    direct: sqlite3.Connection
    """The rules cannot await, and learn only as they roll which table they need. Use it for keyed look-ups alone."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self._turn = asyncio.Lock()
        self._open = AsyncExitStack()

    async def open(self) -> None:
        async with AsyncExitStack() as stack:
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                stack.enter_context(FileLock(f"{self.path}.lock", timeout=0))
            except Timeout:
                raise Refusal(f"Another Wanderbot is already running on {self.path}. Stop it first.") from None
            version = format_version(self.path)
            # IMMEDIATE: sqlite3 issues BEGIN IMMEDIATE before a transaction's first write.
            self._writer = await stack.enter_async_context(
                aiosqlite.connect(self.path, isolation_level="IMMEDIATE", timeout=BUSY_SECONDS)
            )
            await self._writer.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
                "PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 16777216"
            )
            for migration in MIGRATIONS[version:]:
                await self._writer.executescript(migration.read_text(encoding="utf-8"))
            self._reader = await stack.enter_async_context(aiosqlite.connect(self.path, timeout=BUSY_SECONDS))
            self.direct = stack.enter_context(closing(read_only(self.path)))
            self._open = stack.pop_all()

    async def close(self) -> None:
        async with self._turn:
            await self._open.aclose()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        """aiosqlite orders statements, not transactions, so they take turns. Never call Discord inside one."""
        async with self._turn:
            try:
                yield self._writer
                if self._writer.in_transaction:
                    await self._writer.commit()
            except BaseException:
                await self._writer.rollback()
                raise

    async def read(self, query: str, *values: object) -> list[Any]:
        """Committed rows."""
        return list(await self._reader.execute_fetchall(query, values))

    async def write(self, statement: str, *values: object) -> None:
        async with self.transaction() as connection:
            await connection.execute_fetchall(statement, values)

    async def fact(self, name: str) -> str | None:
        return next((value for (value,) in await self.read("SELECT value FROM facts WHERE name = ?", name)), None)

    async def set_fact(self, name: str, value: str) -> None:
        await self.write("REPLACE INTO facts VALUES (?, ?)", name, value)
