"""Long reads that keep no writer waiting."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query inside reads the same moment. Nothing inside may write.

    It is no `atomic` block, since on SQLite each of those takes the one write lock.
    """
    if connection.in_atomic_block:
        yield
        return
    mode = "DEFERRED" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {mode}")
    try:
        yield
    finally:
        connection.rollback()
