"""How often a thing may be tried. The counts are in the database, so all servers share them.

Each limit on an address is at least twice what sixty phones in one clubhouse need.
"""

import math
import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta
from ipaddress import ip_network
from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import salted_hmac

from trailboss.models import Attempt
from trailboss.web.proxies import parse_address


class TooMany(Exception):
    def __init__(self, what: str, until: datetime) -> None:
        self.seconds = max(1, math.ceil((until - timezone.now()).total_seconds()))
        minutes = math.ceil(self.seconds / 60)
        wait = "a minute" if minutes == 1 else f"{minutes} minutes"
        super().__init__(f"There have been too many {what}. Try again in {wait}.")

    def page(self, request: HttpRequest) -> HttpResponse:
        return self._reply(request, "trailboss/web/errors/too_many.html", {"told": str(self)})

    def in_form(
        self, request: HttpRequest, template: str, form: BaseForm, **context: Any
    ) -> HttpResponse:
        """The form comes back with what was typed, and with no other complaint."""
        form.errors.clear()
        form.add_error(None, str(self))
        return self._reply(request, template, {"form": form, **context})

    def _reply(self, request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
        response = render(request, template, context, status=429)
        response["Retry-After"] = self.seconds
        return response


def address_of(request: HttpRequest) -> str | None:
    """One household has a whole /64 of IPv6, so that counts as one address."""
    address = parse_address(request.META.get("REMOTE_ADDR", ""))
    if address and address.version == 6:
        return str(ip_network((int(address), 64), strict=False).network_address)
    return str(address) if address else None


def keyed_hash(text: str) -> str:
    """What is typed as a name is now and then a password, so none is stored as it came."""
    return salted_hmac(__name__, text, algorithm="sha256").hexdigest()


@dataclass(frozen=True)
class Limit:
    what: str
    most: int
    within: timedelta

    def require_room(self, subject: str | None) -> None:
        counted = Attempt.objects.filter(key=self._key(subject), expires__gt=timezone.now())
        expiries = counted.order_by("-expires").values_list("expires", flat=True)
        for until in expiries[self.most - 1 : self.most]:
            raise TooMany(self.what, until)

    def count(self, subject: str | None, guess: str = "") -> None:
        """The same guess again counts once, since it learns nothing new."""
        attempt = Attempt(
            key=self._key(subject),
            guess=keyed_hash(guess) if guess else secrets.token_hex(16),
            expires=timezone.now() + self.within,
        )
        Attempt.objects.bulk_create(
            [attempt],
            update_conflicts=True,
            unique_fields=["key", "guess"],
            update_fields=["expires"],
        )

    def _key(self, subject: str | None) -> str:
        return keyed_hash(f"{self.what}:{subject}")


_QUARTER, _HOUR = timedelta(minutes=15), timedelta(hours=1)

SIGN_INS = Limit("failed sign-ins from your network", 400, _QUARTER)
SIGN_UPS = Limit("sign-ups from your network", 120, _HOUR)
INVITATIONS = Limit("wrong invitation links from your network", 150, _QUARTER)
RESETS = Limit("requests for reset links from your network", 120, _HOUR)
RESETS_OF_A_NAME = Limit("requests for a reset link for that name", 5, _HOUR)
