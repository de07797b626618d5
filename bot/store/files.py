"""The database as files: whose they are, what format they hold, and who has them open."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from bot.store.migrations import FORMAT
from rules.refusal import Refusal

APPLICATION_ID = 0x57414E44
OWNER_ONLY = 0o600
BUSY_SECONDS = 0.5
COMPANIONS = ("-wal", "-shm", "-journal")
"""SQLite keeps these beside a database. It replays a -wal or -journal over whatever file has the matching name."""


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


class Unavailable(Refusal):
    """Unlike a wrong token or a wrong file, this may mend by itself."""


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    """SQLite's errors name neither the file nor a remedy."""
    try:
        yield
    except (sqlite3.OperationalError, OSError) as error:
        advice = "Check its folder, the free space, and that no other program holds it."
        raise Unavailable("database-unavailable", f"{path} cannot be used ({error}). {advice}") from error
    except sqlite3.DatabaseError as error:
        advice = "Check WANDERBOT_DATABASE, or restore a backup."
        raise Refusal("database-damaged", f"{path} is damaged or is no database ({error}). {advice}") from error


@contextmanager
def lock(path: Path) -> Iterator[None]:
    """Keep out any other Wanderbot."""
    try:
        held = FileLock(f"{path.resolve()}.lock", timeout=0).acquire()
    except Timeout:
        raise Refusal("already-running", f"Another Wanderbot is already running on {path}. Stop it first.") from None
    with held:
        yield


class Lenient(sqlite3.Connection):
    """Text that has been damaged into something other than UTF-8 would otherwise fail the whole query."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.text_factory = partial(str, encoding="utf-8", errors="replace")


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=BUSY_SECONDS, factory=Lenient)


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
        raise Refusal(
            "not-our-database",
            f"{path} is another program’s file. Set WANDERBOT_DATABASE to a file of Wanderbot’s own.",
        )
    if version > FORMAT:
        raise Refusal(
            "newer-database",
            f"{path} was written by a newer Wanderbot (format {version}; this one reads up to {FORMAT}). "
            "Upgrade Wanderbot. The file has not been changed.",
        )
    return int(version)


def keep_private(path: Path) -> None:
    """Make the file, or close one that format 1 left open to all. SQLite gives its companions the same mode."""
    if not path.exists():
        path.touch(OWNER_ONLY)
    for file in (path, *(beside(path, suffix) for suffix in COMPANIONS)):
        with suppress(FileNotFoundError, PermissionError):
            file.chmod(OWNER_ONLY)
