"""Checking and copying a database, safely while the bot runs."""

import os
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

from bot.store.files import COMPANIONS, OWNER_ONLY, beside, explaining, format_version, read_only
from rules.refusal import Refusal


def require_writable(path: Path) -> None:
    """The bot writes to the file, and makes others in its folder, which it makes too if need be."""
    path = path.resolve()
    with explaining(path):
        folder = next(parent for parent in path.parents if parent.exists())
        if not folder.is_dir() or path.is_dir():
            raise Refusal("not-writable", f"{path} cannot be a file. Check WANDERBOT_DATABASE.")
        for place in (folder, path, *(beside(path, suffix) for suffix in (*COMPANIONS, ".lock"))):
            if obstacle := _obstacle(place):
                raise Refusal("not-writable", f"{place} cannot be written to: {obstacle}.")


def require_sound(connection: sqlite3.Connection, path: Path, *, remedy: str) -> None:
    if faults := [fault for (fault,) in connection.execute("PRAGMA integrity_check(3)") if fault != "ok"]:
        found = " ".join("; ".join(faults).split())
        raise Refusal("database-damaged", f"{path} is damaged ({found}). {remedy}")


def back_up(path: Path, target: Path) -> None:
    if not format_version(path):
        raise Refusal("no-database", f"There is no database at {path}. Check WANDERBOT_DATABASE.")
    # SQLite would replay a companion that an older file left behind over the new one.
    if taken := next(filter(Path.exists, (beside(target, suffix) for suffix in ("", *COMPANIONS))), None):
        raise Refusal("backup-exists", f"{taken} already exists. Choose a new name for the backup.")
    # A backup cut short must not pass for a whole one.
    partial = beside(target, ".partial")
    try:
        try:
            partial.unlink(missing_ok=True)
            partial.touch(mode=OWNER_ONLY)
            with closing(read_only(path)) as source, closing(sqlite3.connect(partial)) as copy:
                source.backup(copy)
                # Left in WAL mode, it would grow companions whenever it was read, and need a folder that allows them.
                copy.execute("PRAGMA journal_mode = DELETE")
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", error)
        raise Refusal("backup-failed", f"No backup was made at {target}: {reason}.") from error


def _obstacle(place: Path) -> str | None:
    try:
        mode = place.stat().st_mode
    except FileNotFoundError:
        return None
    if hasattr(os, "statvfs") and os.statvfs(place).f_flag & os.ST_RDONLY:
        return "its disk or volume is mounted read-only"
    # Root may write whatever the mode says, but the bot may be run by someone else.
    if not mode & stat.S_IWUSR:
        return "it is marked read-only"
    if not os.access(place, os.W_OK):
        return "this user lacks permission. Check who owns it"
    return None
