"""What a server does in the background: the daily backup, and pruning rows that have served."""

import logging
import threading
import time
from datetime import timedelta
from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from trailboss.models import Attempt, UsedKey
from trailboss.ops.backups import back_up_if_due

logger = logging.getLogger(__name__)

# A form that is sent again after this long acts again.
KEYS_KEPT = timedelta(days=90)
_EVERY_SECONDS = 10 * 60
# So that it does not slow the first pages after a start.
_FIRST_AFTER_SECONDS = 1
# Few enough that no player's write waits long.
_ROWS_AT_ONCE = 500


def prune() -> None:
    now = timezone.now()
    _delete(Attempt.objects.filter(expires__lte=now))
    _delete(AccessAttempt.objects.filter(attempt_time__lte=now - settings.AXES_COOLOFF_TIME))
    _delete(Session.objects.filter(expire_date__lte=now))
    _delete(UsedKey.objects.filter(used_at__lte=now - KEYS_KEPT))


def _delete(rows: QuerySet[Any]) -> None:
    while some := list(rows.values_list("pk", flat=True)[:_ROWS_AT_ONCE]):
        rows.filter(pk__in=some).delete()


def start_maintenance() -> None:
    """For as long as this process lives."""
    tasks = {"Pruning": prune} | {
        name: import_string(at) for name, at in settings.MAINTENANCE_TASKS.items()
    }
    if connection.vendor == "sqlite":
        tasks["The daily backup"] = back_up_if_due

    def repeat() -> None:
        time.sleep(_FIRST_AFTER_SECONDS)
        while True:
            for name, task in tasks.items():
                try:
                    task()
                except Exception as error:  # Whatever it was, the next round may do better.
                    logger.error("%s failed. %s", name, error)
            connection.close()
            time.sleep(_EVERY_SECONDS)

    threading.Thread(target=repeat, name="maintenance", daemon=True).start()
