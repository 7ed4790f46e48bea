"""Tells a full disk, a held lock and a lost database from a bug."""

import errno
import shutil
import sqlite3
from collections.abc import Iterator
from enum import Enum

from django.conf import settings

# With less than this left, an error that only says "I/O" is put down to a full disk.
_NO_ROOM_BYTES = 1024 * 1024


class Cause(Enum):
    FULL = "The server's disk is full", "Whoever runs the server has to make room on it."
    DISK = "The server cannot use its disk", "Whoever runs the server has to look at it."
    LOCKED = "The database is locked by other work", "That usually passes within a minute."
    LOST = "The server lost its connection to the database", "That usually passes within a minute."
    BUG = "The server failed", "If it fails again, tell whoever runs the server."

    def __init__(self, words: str, remedy: str) -> None:
        self.words, self.remedy = words, remedy


_SQLITE = {
    sqlite3.SQLITE_FULL: Cause.FULL,
    sqlite3.SQLITE_IOERR: Cause.DISK,
    sqlite3.SQLITE_CANTOPEN: Cause.DISK,
    sqlite3.SQLITE_READONLY: Cause.DISK,
    sqlite3.SQLITE_BUSY: Cause.LOCKED,
    sqlite3.SQLITE_LOCKED: Cause.LOCKED,
}
# By the start of the SQLSTATE.
_POSTGRESQL = {
    "53100": Cause.FULL,
    "58030": Cause.DISK,
    "55P03": Cause.LOCKED,  # lock_timeout
    "57014": Cause.LOCKED,  # statement_timeout
    "40": Cause.LOCKED,  # a deadlock
    "08": Cause.LOST,
    "53300": Cause.LOST,  # too many connections
    "57P": Cause.LOST,  # shutting down, or starting
}
_SYSTEM = {errno.ENOSPC: Cause.FULL, errno.EDQUOT: Cause.FULL, errno.EFBIG: Cause.DISK}


def cause_of(error: BaseException | None) -> Cause:
    """Cleaning up after one failure often raises another, so the earliest counts."""
    known = [cause for each in _chain(error) if (cause := _own_cause(each))]
    if not known:
        return Cause.BUG
    return Cause.FULL if known[-1] is Cause.DISK and _no_room() else known[-1]


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _own_cause(error: BaseException) -> Cause | None:
    if isinstance(error, sqlite3.Error):
        return _SQLITE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    if isinstance(error, OSError):
        return _SYSTEM.get(error.errno or 0)
    # By name, since a site on SQLite need not load psycopg.
    if state := getattr(error, "sqlstate", None):
        return next((each for start, each in _POSTGRESQL.items() if state.startswith(start)), None)
    kinds = {f"{kind.__module__}.{kind.__name__}" for kind in type(error).__mro__}
    return Cause.LOST if "psycopg.OperationalError" in kinds else None


def _no_room() -> bool:
    try:
        return shutil.disk_usage(settings.DATA_FOLDER).free < _NO_ROOM_BYTES
    except OSError:
        return False
