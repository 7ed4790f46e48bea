"""Real trouble for the database that the tests use."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from django.db import OperationalError, connection, connections


def other_connection():
    other = connections.create_connection("default")
    other.ensure_connection()
    return closing(other)


@contextmanager
def lock_held() -> Iterator[None]:
    """By another connection, against every writer."""
    with other_connection() as other, other.cursor() as cursor:
        if other.vendor == "sqlite":
            cursor.execute("BEGIN IMMEDIATE")
        else:
            tables = ", ".join(other.introspection.table_names())
            cursor.execute(f"BEGIN; LOCK {tables} IN EXCLUSIVE MODE")
        yield
        cursor.execute("ROLLBACK")


@contextmanager
def impatient() -> Iterator[None]:
    """This thread's connection gives up on a lock at once."""
    sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA busy_timeout = 20" if sqlite else "SET lock_timeout = 20")
    try:
        yield
    finally:
        connection.close()


@contextmanager
def database_locked() -> Iterator[None]:
    with impatient(), lock_held():
        yield


@contextmanager
def database_full() -> Iterator[None]:
    """SQLite may not grow, and has no page to spare."""
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE ballast (sand)")
        cursor.execute("PRAGMA max_page_count = 1")
        with suppress(OperationalError):
            while True:
                cursor.execute("INSERT INTO ballast VALUES (zeroblob(3000))")
    try:
        yield
    finally:
        connection.close()
        with connection.cursor() as cursor:
            cursor.execute("DROP TABLE ballast")


def drop_connection() -> None:
    """PostgreSQL ends this thread's connection, as it does when it restarts."""
    with other_connection() as other, other.cursor() as cursor:
        ours = connection.connection.info.backend_pid
        cursor.execute("SELECT pg_terminate_backend(%s, 60000)", [ours])


@contextmanager
def dropped_before(words: str) -> Iterator[None]:
    """The first statement that has these words."""
    due = [True]

    def drop(execute, sql, *more):
        if words in sql and due and due.pop():
            drop_connection()
        return execute(sql, *more)

    with connection.execute_wrapper(drop):
        yield
    # A server does this after each request, and the test client does not.
    connection.close()
