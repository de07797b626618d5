"""Putting a backup in the database's place.

Wherever this is killed, the bot next starts on the whole of the old database or the whole of the backup. So the old
files are copied aside, not moved, and one rename makes the change.
"""

import os
import shutil
import sqlite3
from contextlib import ExitStack, closing
from datetime import datetime
from itertools import count
from pathlib import Path

from bot.store.files import APPLICATION_ID, COMPANIONS, OWNER_ONLY, beside, explaining, format_version, lock
from bot.store.maintenance import require_sound, require_writable
from rules.refusal import Refusal

PRIVATE_FOLDER = 0o700
WAL_MODE = b"\x02\x02"
"""Bytes 18 and 19 of a database's header."""


def restore(path: Path, backup: Path) -> Path | None:
    """Returns the folder in which the old files were set aside, if there were any."""
    path, backup = path.resolve(), backup.resolve()
    workshop = beside(path, ".restoring")
    if not backup.is_file():
        raise Refusal("no-backup", f"There is no file at {backup}.")
    if workshop in backup.parents or (path.exists() and path.samefile(backup)):
        raise Refusal("not-a-backup", f"{backup} is one of the bot’s working files. Name a backup instead.")
    require_writable(path)
    path.parent.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)

    with ExitStack() as stack:
        stack.enter_context(lock(path))
        if beside(backup, ".lock").exists() and beside(backup, "-wal").exists():
            # It may be another bot's database, and would change as it was copied.
            stack.enter_context(lock(backup))
        shutil.rmtree(workshop, ignore_errors=True)  # Left by a restore that was killed.
        workshop.mkdir(PRIVATE_FOLDER)
        stack.callback(shutil.rmtree, workshop, ignore_errors=True)

        # SQLite opens only a copy, so the backup is left as it is, and may be on a read-only disk.
        restored = _copy(backup, workshop / "new")
        with explaining(path):
            _drop_stray_wal(restored)
            _vet(restored, backup)
            _keep_owner(restored, path)
            set_aside = _set_aside(path, workshop)
            _clear_companions(path)
            restored.replace(path)
            _sync_folder(path.parent)
    return set_aside


def _drop_stray_wal(copy: Path) -> None:
    """A file that is not in WAL mode has none of its own, yet SQLite would replay one of that name over it."""
    with copy.open("rb") as file:
        if file.read(20)[18:] != WAL_MODE:
            beside(copy, "-wal").unlink(missing_ok=True)


def _vet(copy: Path, backup: Path) -> None:
    """Refuse a copy that the bot could not use, and fold its own -wal into it."""
    try:
        with closing(sqlite3.connect(copy)) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")
            application, version = connection.execute(
                "SELECT * FROM pragma_application_id, pragma_user_version"
            ).fetchone()
            if application != APPLICATION_ID or version < 1:
                raise Refusal("not-a-backup", f"{backup} is not a Wanderbot database. Nothing was restored.")
            require_sound(connection, backup, remedy="Nothing was restored.")
    except sqlite3.OperationalError:
        raise  # The disk is at fault, not the backup.
    except sqlite3.DatabaseError as error:
        message = f"{backup} is damaged or is no database ({error}). Nothing was restored."
        raise Refusal("database-damaged", message) from error
    try:
        format_version(copy)
    except Refusal as refusal:
        raise Refusal(refusal.code, str(refusal).replace(str(copy), str(backup))) from refusal


def _keep_owner(restored: Path, path: Path) -> None:
    """After `sudo wanderbot restore`, the bot's own user must still be able to open it."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        before = (path if path.exists() else path.parent).stat()
        os.chown(restored, before.st_uid, before.st_gid)


def _set_aside(path: Path, workshop: Path) -> Path | None:
    if not _files(path):
        return None
    dated = f"before-restore-{datetime.now().astimezone():%Y-%m-%d-%H%M%S}"
    names = (dated if number == 1 else f"{dated}-{number}" for number in count(1))
    folder = next(path.with_name(name) for name in names if not path.with_name(name).exists())
    # It gets its name only once it is whole.
    _copy(path, workshop / "old").parent.rename(folder)
    _sync_folder(path.parent)
    return folder


def _clear_companions(path: Path) -> None:
    """They would be replayed over the backup. The old file takes in their changes first, in case this is killed."""
    if path.exists():
        try:
            with closing(sqlite3.connect(path, timeout=1)) as connection:
                # This needs the file to itself, so it also finds any other program that has it open.
                connection.execute("PRAGMA journal_mode = DELETE")
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError:
            pass  # Too damaged to open, which may be why it is being replaced.
    for suffix in COMPANIONS:
        beside(path, suffix).unlink(missing_ok=True)
    _sync_folder(path.parent)


def _files(path: Path) -> list[Path]:
    return [file for suffix in ("", *COMPANIONS) if (file := beside(path, suffix)).exists()]


def _copy(path: Path, folder: Path) -> Path:
    """Copy a database and its companions into a new folder, through to the disk."""
    folder.mkdir(PRIVATE_FOLDER)
    for file in _files(path):
        (folder / file.name).touch(OWNER_ONLY)
        with file.open("rb") as source, (folder / file.name).open("wb") as copy:
            shutil.copyfileobj(source, copy)
            copy.flush()
            os.fsync(copy.fileno())
    _sync_folder(folder)
    return folder / path.name


def _sync_folder(folder: Path) -> None:
    """So that a power cut cannot reorder the steps. Windows cannot open a folder."""
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
