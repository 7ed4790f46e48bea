"""A table polls every second, so it is drawn again only for what concerns its own battle."""

from functools import wraps
from typing import Any

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse

from campaigns.battles.table.loading import LiveBattle
from campaigns.club.polling import polled
from campaigns.models import BattleEvent
from posses.core.seats import Seat
from posses.models import JournalEntry, Outing
from trailboss.web.signatures import View

_Kind = JournalEntry.Kind
# These can change a table without naming its battle or its posses.
_FOR_EVERYONE = Q(kind__in=[_Kind.CAMPAIGN, _Kind.RULES, _Kind.CORRECTION, _Kind.POSSE])


def log_version(live: LiveBattle) -> int:
    """It rises with every event and every undo, neither of which is in the journal."""
    return len(live.rows) + sum(row.void for row in live.rows)


def _is_as_seen(request: HttpRequest, world: int, battle: int) -> bool:
    seen, log = request.headers.get("X-Seen", ""), request.headers.get("X-Log")
    if not (log and seen.isdecimal() and len(seen) < 10):
        return False
    events = BattleEvent.objects.filter(battle__world=world, battle__number=battle)
    counts = events.aggregate(made=Count("pk"), undone=Count("pk", filter=Q(void=True)))
    if log != str(sum(counts.values())):
        return False
    posses = Outing.objects.filter(world=world, battle=battle).values("posse__number")
    concerns = _FOR_EVERYONE | Q(mentions__subject=battle) | Q(mentions__subject__in=posses)
    return not JournalEntry.objects.filter(concerns, world=world, number__gt=seen).exists()


def table_polled(view: View) -> View:
    """Goes straight under `@seated` or `@recorder`, which pass the battle's number or its row."""

    @wraps(view)
    def answer(request: HttpRequest, seat: Seat, battle: Any, **parts: Any) -> HttpResponse:
        if _is_as_seen(request, seat.world.pk, getattr(battle, "number", battle)):
            return HttpResponse(status=204)
        return view(request, seat, battle, **parts)

    return polled(answer)
