import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection
from django.http import HttpRequest, HttpResponse

from trailboss.web.db_errors.causes import Cause, cause_of
from trailboss.web.db_errors.replies import error_reply
from trailboss.web.db_errors.writes import Writes
from trailboss.web.signatures import Handler

logger = logging.getLogger(__name__)

# Once a write has waited for SQLite's lock in vain, the next ones wait only briefly. Otherwise
# they would take up every thread, and phones queued behind them would give up without an answer.
_BRIEF_WAIT_MS = 250
_BRIEF_FOR_SECONDS = 15


class DatabaseErrors:
    """Goes outside the session's middleware, so that it sees every write."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response
        self._brief_until = 0.0

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            return self.get_response(request)
        writes = request.writes = Writes()  # type: ignore[attr-defined]
        with writes.following(), self._lock_wait():
            response = self.get_response(request)
        if writes.committed:
            self._brief_until = 0.0
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        cause = cause_of(error)
        if cause is Cause.BUG:
            return None
        if cause is Cause.LOCKED and connection.vendor == "sqlite":
            self._brief_until = time.monotonic() + _BRIEF_FOR_SECONDS
        logger.error("%s: %r", cause.words, error)
        return error_reply(request, cause)

    @contextmanager
    def _lock_wait(self) -> Iterator[None]:
        database = connection.connection if time.monotonic() < self._brief_until else None
        if database is None:
            yield
            return
        [usual] = database.execute("PRAGMA busy_timeout").fetchone()
        database.execute(f"PRAGMA busy_timeout = {min(usual, _BRIEF_WAIT_MS)}")
        try:
            yield
        finally:
            if connection.connection is database:
                database.execute(f"PRAGMA busy_timeout = {usual}")
