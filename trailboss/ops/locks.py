"""Locks between the processes that share a data folder.

Each is a lock on an empty SQLite file, which works on every system and dies with its process.
"""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.db import connection

# Longer than any migration.
_WAIT_SECONDS = 60 * 60
# Any numbers will do, so long as every server uses the same.
_ADVISORY = {"migrate": 2285, "import": 2286}


class LockHeld(Exception):
    """Another process has the lock."""


@contextmanager
def lock(path: Path, *, alone: bool = True, wait: bool = True) -> Iterator[None]:
    timeout = _WAIT_SECONDS if wait else 0
    with ExitStack() as stack:
        try:
            file = sqlite3.connect(path, timeout=timeout, isolation_level=None)
            stack.callback(file.close)
            # Without a journal, a lock can be had on a full disk too.
            file.execute("PRAGMA journal_mode=OFF")
            file.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
            file.execute("SELECT * FROM sqlite_master").fetchall()
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise LockHeld from None
            raise ImproperlyConfigured(f"Cannot use {path}: {error}.") from None
        yield


@contextmanager
def database_lock(name: str, *, wait: bool = True) -> Iterator[None]:
    """Between all that share the database. PostgreSQL's servers need not share a data folder."""
    if connection.vendor == "sqlite":
        with lock(settings.DATA_FOLDER / f"{name}.lock", wait=wait):
            yield
        return
    key = [_ADVISORY[name]]
    with connection.cursor() as cursor:
        # A waiting query would run into the limit that is set for players' writes.
        while not cursor.execute("SELECT pg_try_advisory_lock(%s)", key).fetchone()[0]:
            if not wait:
                raise LockHeld
            time.sleep(0.1)
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", key)


@contextmanager
def site_lock(*, alone: bool, refusal: str) -> Iterator[None]:
    """Servers share it, and a restore or a move takes it alone."""
    try:
        with lock(settings.DATA_FOLDER / "site.lock", alone=alone, wait=False):
            yield
    except LockHeld:
        raise CommandError(refusal) from None
