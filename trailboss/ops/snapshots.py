"""Reads that see one moment, and keep no writer waiting."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

_BEGIN = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ",
}


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query inside reads the same moment. Nothing inside may write: it is rolled back.

    It is no `atomic` block, since on SQLite each of those takes the one write lock.
    """
    if not transaction.get_autocommit():
        yield
        return
    transaction.set_autocommit(False)
    try:
        with connection.cursor() as cursor:
            cursor.execute(_BEGIN[connection.vendor])
        yield
    finally:
        transaction.rollback()
        transaction.set_autocommit(True)
