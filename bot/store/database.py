"""The open database, and the one way to write to it."""

import asyncio
import math
import sqlite3
import time
from asyncio import sleep
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Hashable, Iterable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

from bot.store.fair_queue import FairQueue
from bot.store.files import BUSY_SECONDS, Lenient, explaining, format_version, keep_private, lock, read_only
from bot.store.migrations import migrate
from rules.refusal import Refusal

T = TypeVar("T")

LOCK_PATIENCE = 8
"""How long another program may hold the file before transactions stop waiting for it, and fail at once."""
ANOTHER_LOCK = 2
"""A lock that is met this long after the last may be a new one, so is waited for afresh."""
GATHERING = 0.02
"""How long a commit lets waiting transactions join it."""

_IN_MEMORY = "PRAGMA cache_spill = OFF; PRAGMA temp_store = MEMORY"
_SMALL_CACHE = "PRAGMA cache_size = 64"
"""In pages, for the readers. Each commit empties their caches anyway."""


@contextmanager
def savepoint(sql: sqlite3.Connection) -> Iterator[None]:
    """After an error, these statements are undone. If that cannot be done alone, `sql.in_transaction` turns false."""
    try:
        sql.execute("SAVEPOINT part")
        yield
        sql.execute("RELEASE part")
    except BaseException:
        try:
            sql.execute("ROLLBACK TO part")
            sql.execute("RELEASE part")
        except sqlite3.Error:
            sql.rollback()
        raise


class _Commit:
    """The transactions that are waiting for one commit, and the work that they can do meanwhile."""

    def __init__(self) -> None:
        self._waiting: list[asyncio.Future[None]] = []
        self.meanwhile: list[Callable[[], object]] = []

    def wait(self) -> asyncio.Future[None]:
        """Each has a future of its own, so that cancelling one cancels no other."""
        self._waiting.append(asyncio.get_running_loop().create_future())
        return self._waiting[-1]

    def use_the_wait(self) -> None:
        for work in self.meanwhile:
            work()

    def end(self, error: sqlite3.Error | None = None) -> None:
        for waiting in self._waiting:
            if waiting.cancelled():
                continue
            if error:
                waiting.set_exception(error)
            else:
                waiting.set_result(None)


class _Writer(Lenient):
    """Tells the event loop when a commit is under way.

    Work that the loop began any sooner would hold Python's lock, and so keep the writer's thread from starting.
    """

    committing: Callable[[], object] | None = None

    def commit(self) -> None:
        if self.committing:
            self.committing()
        super().commit()


class Database:
    """Three connections: a writer, a reader that never waits for it, and a blocking reader for look-ups by key.

    A transaction's statements run at once, in SQLite's page cache. Only the commit waits for the disk, on
    aiosqlite's thread, and all the transactions that were waiting share it.
    """

    _sql: _Writer
    _writer: aiosqlite.Connection
    _reader: aiosqlite.Connection
    _direct: sqlite3.Connection

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.rolled_back: Callable[[], None] = lambda: None
        """Is told when changes are undone, since they may have been read into a cache."""
        self._queue = FairQueue()
        self._commit: _Commit | None = None
        """The commit that the statements run so far are waiting for."""
        self.commits = 0
        self._last_changed: dict[Hashable, int] = {}
        """By server, the number of the commit that holds its latest change."""
        self._tasks: set[asyncio.Task[Any]] = set()
        self._open = AsyncExitStack()
        self._closed = True
        self._writing = False
        self._locked_since = self._last_locked = -math.inf

    @property
    def direct(self) -> sqlite3.Connection:
        """For look-ups by key alone. They are quicker than a trip to another thread, and the rules cannot await.

        Inside a transaction they see what it sees. Outside, they see only what has been committed.
        """
        return self._sql if self._writing else self._direct

    @property
    def is_open(self) -> bool:
        return not self._closed

    async def open(self) -> None:
        async with AsyncExitStack() as stack:
            stack.enter_context(explaining(self.path))
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(lock(self.path))
            version = format_version(self.path)
            if version < 2:
                keep_private(self.path)
            self._sql = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False, factory=_Writer)
            self._writer = await stack.enter_async_context(aiosqlite.Connection(lambda: self._sql, 64))
            await self._writer.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
                "PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 16777216"
            )
            migrate(self._sql, version)
            # No statement may wait on the event loop: not for a lock, nor to spill a large write to the disk.
            await self._writer.executescript(f"PRAGMA foreign_keys = ON; PRAGMA busy_timeout = 0; {_IN_MEMORY}")
            self._reader = await stack.enter_async_context(
                aiosqlite.connect(self.path, timeout=BUSY_SECONDS, factory=Lenient)
            )
            self._direct = stack.enter_context(closing(read_only(self.path)))
            await self._reader.executescript(_SMALL_CACHE)
            self._direct.execute(_SMALL_CACHE)
            self._open, self._closed = stack.pop_all(), False

    async def close(self) -> None:
        await asyncio.shield(self._start(self._close()))

    @asynccontextmanager
    async def transaction(
        self, server: Hashable = None, meanwhile: Callable[[], object] | None = None
    ) -> AsyncIterator[sqlite3.Connection]:
        """It fails alone, and is durable on leaving. Servers take turns. Never await inside one.

        If it succeeds and has to wait for the disk, `meanwhile` is called during the wait. It must send nothing.
        """
        refusal = None
        async with self._queue.turn(server):
            await self._begin()
            began, joining = time.thread_time(), self._commit
            try:
                with self._sharing_a_commit(server):
                    yield self._sql
            except Refusal as raised:
                refusal = raised
            if server and self._queue.waiting(server):
                self._queue.rest_if_heavy(server, began)
            commit = self._commit
        # One that only read, or refused, waits too: what it read may not be on the disk yet.
        if commit:
            if not joining:
                self._start(self._commit_soon(commit))
            if meanwhile and not refusal:
                commit.meanwhile.append(meanwhile)
            await commit.wait()
        if refusal:
            raise refusal

    def changed_since(self, commits: int, servers: Iterable[Hashable]) -> bool:
        """Whether anything after that many commits has changed one of these servers, or has named none."""
        return any(self._last_changed.get(server, 0) > commits for server in (None, *servers))

    async def write(self, statement: str, *values: object, server: Hashable = None) -> int:
        """A transaction of one statement. Gives the number of rows that it changed."""
        async with self.transaction(server) as sql:
            return sql.execute(statement, values).rowcount

    async def read(self, query: str, *values: object) -> list[Any]:
        """Committed rows."""
        return list(await self._reader.execute_fetchall(query, values))

    async def fact(self, name: str) -> str | None:
        return next((value for (value,) in await self.read("SELECT value FROM facts WHERE name = ?", name)), None)

    async def set_fact(self, name: str, value: str) -> None:
        await self.write("REPLACE INTO facts VALUES (?, ?)", name, value)

    async def empty_journal(self) -> bool:
        """Deleted rows can still be read in the -wal file until this succeeds. A long read elsewhere can prevent it."""
        [(busy, _, _)] = await self._alone(lambda: self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)"))
        return not busy

    async def vacuum(self) -> None:
        """Rewrite the file, which alone clears every copy of a deleted row. All transactions wait meanwhile."""

        async def rewrite() -> None:
            try:
                # Unless it may spill, SQLite holds the whole new file in memory.
                await self._writer.executescript("PRAGMA cache_spill = ON; PRAGMA temp_store = DEFAULT; VACUUM")
            finally:
                await self._writer.executescript(_IN_MEMORY)

        await self._alone(rewrite)

    async def _alone(self, work: Callable[[], Awaitable[T]]) -> T:
        """Use the writer outside any transaction."""

        async def in_turn() -> T:
            async with self._queue.turn(self):
                self._require_open()
                await self._commit_now()
                return await work()

        return await asyncio.shield(self._start(in_turn()))

    def _require_open(self) -> None:
        if self._closed:
            raise sqlite3.OperationalError("the bot is stopping")

    def _start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """The writer's thread cannot be interrupted, so no caller's cancellation may end a turn that is using it."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _begin(self) -> None:
        self._require_open()
        while not self._sql.in_transaction:
            try:
                self._sql.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                    raise
                moment = time.monotonic()
                if moment - self._last_locked > ANOTHER_LOCK:
                    self._locked_since = moment
                self._last_locked = moment
                if moment - self._locked_since > LOCK_PATIENCE:
                    raise
                await sleep(0.05)
        self._last_locked = -math.inf

    @contextmanager
    def _sharing_a_commit(self, server: Hashable) -> Iterator[None]:
        sql, changes = self._sql, self._sql.total_changes
        self._writing = True
        try:
            # The first has nobody else's changes to spare, and is undone by the rollback below.
            with savepoint(sql) if self._commit else nullcontext():
                yield
        except BaseException as error:
            if not sql.in_transaction:
                # After a fault such as a full disk, SQLite rolls everyone back.
                self._fail(sqlite3.OperationalError(str(error)))
            elif sql.total_changes != changes:
                self.rolled_back()
            raise
        else:
            if sql.total_changes != changes:
                self._commit = self._commit or _Commit()
                self._last_changed[server] = self.commits + 1
        finally:
            self._writing = False
            if not self._commit:
                sql.rollback()

    async def _commit_soon(self, commit: _Commit) -> None:
        closes = time.monotonic() + GATHERING
        while self._commit is commit:
            async with self._queue.turn(self):
                if not self._queue.anyone_waiting or time.monotonic() > closes:
                    await self._commit_now()

    async def _commit_now(self) -> None:
        if not (commit := self._commit):
            return
        if commit.meanwhile:
            self._sql.committing = partial(asyncio.get_running_loop().call_soon_threadsafe, commit.use_the_wait)
        try:
            await self._writer.commit()
        except sqlite3.Error as error:
            self._fail(error)
            self._sql.rollback()
        else:
            self._commit, self.commits = None, self.commits + 1
            commit.end()
        finally:
            self._sql.committing = None

    def _fail(self, error: sqlite3.Error) -> None:
        commit, self._commit = self._commit, None
        if commit:
            commit.end(error)
        self.rolled_back()

    async def _close(self) -> None:
        async with self._queue.turn(self):
            self._closed = True
            try:
                await self._commit_now()
            finally:
                await self._open.aclose()
