"""Imports that are under way, or that stopped part way."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import DatabaseError, connection, transaction
from django.db.models import ProtectedError

from campaigns.files.archives.tables import TABLES
from campaigns.models import PendingImport
from posses.models import World
from rules.models import Rulebook
from trailboss.ops.locks import LockHeld, database_lock

ROWS_AT_ONCE = 500


@contextmanager
def short_write() -> Iterator[None]:
    """One of many transactions in a row. SQLite keeps no queue, so others need a gap to get in."""
    with transaction.atomic():
        began = time.monotonic()
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(time.monotonic() - began)


@contextmanager
def only_import() -> Iterator[None]:
    """Waits for any other import to end. Whatever is still pending afterwards is deleted."""
    with database_lock("import"):
        try:
            yield
        finally:
            discard_pending()


def sweep() -> None:
    """The lock dies with its process, so a pending import that does not hold it was killed."""
    if PendingImport.objects.exists():
        with suppress(LockHeld), database_lock("import", wait=False):
            discard_pending()


def discard_pending() -> None:
    # If the database is what failed, the next sweep tries again.
    with suppress(DatabaseError):
        for pending in PendingImport.objects.all():
            _discard(pending)


def _discard(pending: PendingImport) -> None:
    for table in reversed(TABLES):
        rows = table.model.objects
        keys = list(rows.filter(**{table.path: pending.pk}).values_list("pk", flat=True))
        for start in range(0, len(keys), ROWS_AT_ONCE):
            with short_write():
                rows.filter(pk__in=keys[start : start + ROWS_AT_ONCE]).delete()
    with transaction.atomic():
        World.objects.filter(pk=pending.pk).delete()
        for digest in pending.rulebooks:
            # Another campaign may have taken up the same rules meanwhile.
            with suppress(ProtectedError):
                Rulebook.objects.filter(digest=digest).only("digest").delete()
