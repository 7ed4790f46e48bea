"""Follows a request's writes, so that a failure can say truly whether they were saved."""

import re
from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from django.db import connection

from trailboss.models import Attempt, UsedKey
from trailboss.web.db_errors.causes import Cause

_WRITE = re.compile(r'\s*(?:INSERT(?: OR \w+)? INTO|UPDATE|DELETE FROM) "?(\w+)')
# These rows are no part of what the user asked for.
_BOOKKEEPING = ("django_", "axes_", Attempt._meta.db_table)


class Fate(Enum):
    NOT_SAVED = auto()
    UNSURE = auto()
    SAVED = auto()


class Writes:
    """For `connection.execute_wrapper`."""

    def __init__(self) -> None:
        self.committed: set[str] = set()
        self._under_way = False
        # Outside a transaction, SQLite commits a write that returns rows only as they are read.
        self._unread: set[str] = set()

    def __call__(self, execute: Callable[..., Any], sql: str, *more: Any) -> Any:
        self.committed |= self._unread
        self._unread.clear()
        write = _WRITE.match(sql)
        table = write[1] if write and not write[1].startswith(_BOOKKEEPING) else ""
        self._under_way |= bool(table)
        try:
            result = execute(sql, *more)
        except Exception:
            # A transaction that fails halfway never gets as far as its COMMIT.
            self._under_way &= not connection.in_atomic_block
            raise
        if table and not connection.in_atomic_block and " RETURNING " in sql:
            self._unread.add(table)
        elif table:
            connection.on_commit(lambda: self.committed.add(table))
        return result

    def fate(self, cause: Cause) -> Fate:
        # A key is spent in the same transaction as its action.
        if UsedKey._meta.db_table in self.committed:
            return Fate.SAVED
        if self.committed or (self._unread and cause is Cause.BUG):
            return Fate.UNSURE
        # A COMMIT that got no answer may have gone either way.
        return Fate.UNSURE if self._under_way and cause is Cause.LOST else Fate.NOT_SAVED
