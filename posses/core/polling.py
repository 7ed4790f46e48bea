"""A posse's tabs poll, and are drawn again only for what concerns that posse."""

from functools import wraps

from django.db.models import Q
from django.http import HttpRequest, HttpResponse

from posses.core.seats import Seat
from posses.models import JournalEntry
from trailboss.web.signatures import View

_Kind = JournalEntry.Kind
# These never change a posse without naming it.
_NAMING_KINDS = (
    *(_Kind.SHOP, _Kind.PICK, _Kind.ROSTER, _Kind.DOWNTIME, _Kind.PHOTO),
    *(_Kind.BATTLE, _Kind.RECORD, _Kind.ROLL, _Kind.NIGHT),
)


def _is_as_seen(seat: Seat, posse: int, seen: str) -> bool:
    if seen == str(seat.world.sequence):
        return True
    if not (seen.isdecimal() and len(seen) < 10 and int(seen) < seat.world.sequence):
        return False
    concerns = ~Q(kind__in=_NAMING_KINDS) | Q(mentions__subject=posse)
    return not JournalEntry.objects.filter(concerns, world=seat.world, number__gt=seen).exists()


def posse_polled(view: View) -> View:
    """Goes straight under `@seated`."""

    @wraps(view)
    def answer(request: HttpRequest, seat: Seat, posse: int) -> HttpResponse:
        if _is_as_seen(seat, posse, request.headers.get("X-Seen", "")):
            return HttpResponse(status=204)
        return view(request, seat, posse)

    return answer
