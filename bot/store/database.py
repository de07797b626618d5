"""Opening the database, and the one way to write to it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

import aiosqlite
from filelock import FileLock, Timeout

from rules.refusal import Refusal

APPLICATION_ID = 0x57414E44
MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"), key=lambda file: int(file.stem))
BUSY_SECONDS = 0.5

Deferred: TypeAlias = list[tuple[str, Sequence[Any]]]


class Unavailable(Refusal):
    """Unlike a wrong token or a wrong file, this may mend by itself."""


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    """SQLite's errors name neither the file nor a remedy."""
    try:
        yield
    except (sqlite3.OperationalError, OSError) as error:
        advice = "Check its folder, the free space, and that no other program holds it."
        raise Unavailable(f"{path} cannot be used ({error}). {advice}") from error
    except sqlite3.DatabaseError as error:
        advice = "Check WANDERBOT_DATABASE, or restore a backup."
        raise Refusal(f"{path} is damaged or is no database ({error}). {advice}") from error


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=BUSY_SECONDS)


def format_version(path: Path) -> int:
    """The file's format, 0 for a new one. Anything we cannot use is refused before it is written to."""
    if not path.exists():
        return 0
    with explaining(path), closing(read_only(path)) as connection:
        application, version, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
    # SQLite takes a one-byte file for an empty database.
    if (application != APPLICATION_ID and (application or version or tables)) or path.stat().st_size == 1:
        raise Refusal(f"{path} is another program’s file. Set WANDERBOT_DATABASE to a file of Wanderbot’s own.")
    if version > len(MIGRATIONS):
        raise Refusal(
            f"{path} was written by a newer Wanderbot (format {version}; this one reads up to {len(MIGRATIONS)}). "
            "Upgrade Wanderbot. The file has not been changed."
        )
    return int(version)


class _Writer(sqlite3.Connection):
    """Runs its deferred statements as it commits. Each trip to aiosqlite's thread costs as much as a statement."""

    def __init__(self, *args: Any, deferred: Deferred, **options: Any) -> None:
        super().__init__(*args, **options)
        self.deferred = deferred

    def commit(self) -> None:
        for statement, rows in self.deferred:
            self.executemany(statement, rows)
        super().commit()


class Database:
    """Three connections: a writer, a reader that never waits for it, and a blocking reader for look-ups by key."""

    _writer: aiosqlite.Connection
    _reader: aiosqlite.Connection
    direct: sqlite3.Connection
    """For look-ups by key alone. They are quicker than a trip to another thread, and the rules cannot await."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self._turn = asyncio.Lock()
        self._locked_out: BaseException | None = None
        self._deferred: Deferred = []
        self._open = AsyncExitStack()

    async def open(self) -> None:
        async with AsyncExitStack() as stack:
            stack.enter_context(explaining(self.path))
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                stack.enter_context(FileLock(f"{self.path}.lock", timeout=0))
            except Timeout:
                raise Refusal(f"Another Wanderbot is already running on {self.path}. Stop it first.") from None
            version = format_version(self.path)
            writer = partial(_Writer, deferred=self._deferred)
            # IMMEDIATE: sqlite3 issues BEGIN IMMEDIATE before a transaction's first write.
            self._writer = await stack.enter_async_context(
                aiosqlite.connect(self.path, isolation_level="IMMEDIATE", timeout=BUSY_SECONDS, factory=writer)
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
        before = self._locked_out
        async with self._turn:
            # Were each in the queue to wait out another program's lock in turn, most would miss Discord's deadline.
            if self._locked_out is not before:
                raise sqlite3.OperationalError(str(self._locked_out))
            try:
                yield self._writer
                if self._deferred or self._writer.in_transaction:
                    await self._writer.commit()
            except BaseException as error:
                if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                    self._locked_out = error
                await self._writer.rollback()
                raise
            finally:
                self._deferred.clear()

    def defer(self, statement: str, rows: Sequence[Any]) -> None:
        """Inside a transaction: run this for each row, when it commits."""
        if rows:
            self._deferred.append((statement, rows))

    async def read(self, query: str, *values: object) -> list[Any]:
        """Committed rows."""
        return list(await self._reader.execute_fetchall(query, values))

    async def write(self, statement: str, *values: object) -> None:
        async with self.transaction():
            self.defer(statement, [values])

    async def fact(self, name: str) -> str | None:
        return next((value for (value,) in await self.read("SELECT value FROM facts WHERE name = ?", name)), None)

    async def set_fact(self, name: str, value: str) -> None:
        await self.write("REPLACE INTO facts VALUES (?, ?)", name, value)
