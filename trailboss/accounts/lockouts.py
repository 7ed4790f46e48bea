"""django-axes locks a name at an address after too many wrong passwords. These are its hooks."""

from datetime import datetime
from typing import Any

from axes.backends import AxesStandaloneBackend
from axes.models import AccessAttempt
from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone

from trailboss.accounts.limits import address_of, keyed_hash
from trailboss.text.typed import fold


class Backend(AxesStandaloneBackend):
    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> None:
        # Without a request it is a script on the server that signs in, and there is no address.
        if request is not None:
            super().authenticate(request, **credentials)


def _stored(name: str) -> str:
    return keyed_hash(fold(name))


def name_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    return _stored((credentials or request.POST).get("username") or "")


def locked_until(request: HttpRequest, credentials: dict[str, Any] | None) -> datetime:
    """Each browser's failures are a row of their own, and expire together."""
    rows = AccessAttempt.objects.filter(
        username=name_tried(request, credentials), ip_address=address_of(request)
    )
    failures = 0
    for row in rows.order_by("-attempt_time"):
        failures += row.failures_since_start
        if failures >= settings.AXES_FAILURE_LIMIT:
            return row.attempt_time + settings.AXES_COOLOFF_TIME
    return timezone.now()


def forget(name: str) -> None:
    """Removes the failed sign-ins under a name, from every address."""
    AccessAttempt.objects.filter(username=_stored(name)).delete()
