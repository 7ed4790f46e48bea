"""The meetings that still offer a battle."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet

from campaigns.models.map import Meeting
from posses.core.seats import Seat
from posses.models import Posse, World

# After this the posses have long since ridden on, and nobody need bother to decline.
_OFFER_LASTS = timedelta(days=30)


def on_offer(world: World) -> QuerySet[Meeting]:
    return Meeting.objects.filter(
        world=world, void=False, waiting=True, date__gte=world.date - _OFFER_LASTS
    )


def withdraw(meeting: Meeting, posses: Collection[int]) -> None:
    """Bypasses the journal's undo notes, so that declining blocks no undo of the calendar."""
    if len([each for each in meeting.willing if each["number"] not in posses]) < 2:
        meeting.waiting = False
    else:
        meeting.posses = [
            each | {"declined": True} if each["number"] in posses else each
            for each in meeting.posses
        ]
    meeting.save(update_fields=["waiting", "posses"])


def leave_meetings(posse: Posse) -> None:
    for meeting in Meeting.objects.filter(world=posse.world_id, void=False, waiting=True):
        if posse.number in meeting.numbers:
            withdraw(meeting, [posse.number])


def meetings_for(
    seat: Seat, own: Collection[int] | None = None
) -> list[tuple[Meeting, list[dict[str, Any]]]]:
    """Each with the posses for which this person answers. `own` numbers theirs, if known."""
    if not seat.has_map:
        return []
    if own is None:
        own = set(
            Posse.objects.filter(world=seat.world, owner=seat.user).values_list("number", flat=True)
        )
    return [
        (
            meeting,
            [each for each in meeting.willing if seat.is_game_master or each["number"] in own],
        )
        for meeting in on_offer(seat.world)
    ]
