"""Follows a request's writes, so that a failure can say truly whether they were saved."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum, auto
from typing import Any

from django.db import connection, transaction
from django.db.models import Model
from django.db.models.signals import post_delete, post_save, pre_save
from django.dispatch import receiver

from trailboss.models import UsedKey, User
from trailboss.web.db_errors.causes import Cause

# Their rows are no part of what the user asked for.
_BOOKKEEPING_APPS = ("sessions", "axes")
_followed: ContextVar["Writes | None"] = ContextVar("writes", default=None)


class Outcome(Enum):
    NOT_SAVED = auto()
    UNSURE = auto()
    SAVED = auto()


class Writes:
    def __init__(self) -> None:
        self.committed: set[type[Model]] = set()
        self.begun = False

    @contextmanager
    def following(self) -> Iterator[None]:
        token = _followed.set(self)
        try:
            with connection.execute_wrapper(self._execute):
                yield
        finally:
            _followed.reset(token)

    def _execute(self, execute: Callable[..., Any], *query: Any) -> Any:
        try:
            return execute(*query)
        except Exception:
            # A transaction that fails halfway never gets as far as its COMMIT.
            self.begun &= not connection.in_atomic_block
            raise

    def outcome(self, cause: Cause) -> Outcome:
        # A key is spent in the same transaction as its action.
        if UsedKey in self.committed:
            return Outcome.SAVED
        # A COMMIT that got no answer may have gone either way.
        unanswered = self.begun and cause is Cause.LOST
        return Outcome.UNSURE if self.committed or unanswered else Outcome.NOT_SAVED


# Only for accounts, since a receiver makes Django load each row that it deletes.
@receiver(post_delete, sender=User)
@receiver([pre_save, post_save])
def _note(sender: type[Model], signal: object, **_: Any) -> None:
    """`update()` sends no signal, so a form without a one-use key must `save()` something."""
    writes = _followed.get()
    if writes and sender._meta.app_label not in _BOOKKEEPING_APPS:
        writes.begun = True
        if signal is not pre_save:
            transaction.on_commit(lambda: writes.committed.add(sender))
