"""The meetings that still offer a battle."""

from collections.abc import Collection
from datetime import timedelta

from campaigns.models.map import Meeting
from posses.models import Posse
from posses.seats import Seat
from trailboss.queries import fetch

# After this the posses have long since ridden on, and nobody need bother to decline.
_OFFER_LASTS = timedelta(days=30)
_ON_OFFER = Meeting.objects.filter(void=False, waiting=True)


def meetings_for(seat: Seat, own: Collection[int] | None = None) -> list[tuple[Meeting, bool]]:
    """Each with whether this person has a say in it. `own` numbers their posses, if known."""
    if not seat.has_map:
        return []
    meetings = fetch(_ON_OFFER, world=seat.world, date__gte=seat.world.date - _OFFER_LASTS)
    if own is None:
        own = set(
            Posse.objects.filter(world=seat.world, owner=seat.user).values_list("number", flat=True)
        )
    return [(each, seat.is_game_master or any(n in own for n in each.numbers)) for each in meetings]
