"""Asking to bring a posse in from elsewhere, and the game master's answer."""

from dataclasses import replace

from django.db.models import Q, QuerySet

from campaigns.models import Membership
from campaigns.models.seasons import ArrivalRequest
from posses.arrivals.admitting import take_in
from posses.arrivals.arrival import Arrival
from posses.arrivals.packing import arrival_of, packed, unpacked
from posses.core.acts import Act, service, version_hash
from posses.core.loading import load_card
from posses.core.seats import Seat
from posses.models import JournalEntry, Posse
from rules.engine.refusal import Refusal
from trailboss.models import User
from trailboss.text.typed import fold


def bringable(seat: Seat) -> QuerySet[Posse]:
    """One's own posses elsewhere, and for a game master all those of their other campaigns."""
    whose = Q(owner=seat.user)
    if seat.is_game_master:
        run = Membership.objects.filter(user=seat.user, game_master=True)
        whose |= Q(world__in=run.values("campaign"))
    posses = Posse.objects.filter(whose).exclude(world=seat.world)
    return posses.select_related("world__campaign", "owner").order_by("-world_id", "number")


def waiting_in(seat: Seat) -> QuerySet[ArrivalRequest]:
    return ArrivalRequest.objects.filter(world=seat.world, waiting=True)


@service
def ask(act: Act, source: Posse) -> JournalEntry:
    """Asking again replaces the request with the posse as it now is."""
    return _ask(act, arrival_of(load_card(source)), source.get_absolute_url(), source.owner)


@service
def ask_from_spreadsheet(act: Act, arrival: Arrival, sheet: object = None) -> JournalEntry:
    """A player's later sheet for a posse of the same name replaces the request."""
    user = act.seat.user
    return _ask(act, arrival, f"sheet:{version_hash(user.pk, fold(arrival.name))}", user, sheet)


def _ask(
    act: Act, arrival: Arrival, address: str, owner: User | None, sheet: object = None
) -> JournalEntry:
    _close_requests(act, address)
    ArrivalRequest.objects.filter(world=act.world, source=address).update(sheet=None)
    details = {"name": arrival.name, "source": address, "arrival": packed(arrival)}
    request = act.create(ArrivalRequest, owner=owner, **details)
    if sheet:
        # Past the journal's notes, which have no use for a file.
        ArrivalRequest.objects.filter(pk=request.pk).update(sheet=sheet)
    text = f"{arrival.name} asked to ride in, and waits for the game master."
    return act.record(JournalEntry.Kind.CAMPAIGN, text, request=request.number)


@service
def bring(act: Act, source: Posse, name: str) -> JournalEntry:
    _close_requests(act, source.get_absolute_url())
    arrival = replace(arrival_of(load_card(source)), name=name)
    return take_in(act, arrival, _if_member(act, source.owner))


@service
def approve(act: Act, number: int, name: str) -> JournalEntry:
    request = _answered(act, number)
    ArrivalRequest.objects.filter(pk=request.pk).update(sheet=None)
    arrival = replace(unpacked(request.arrival), name=name)
    return take_in(act, arrival, _if_member(act, request.owner))


@service
def decline(act: Act, number: int) -> JournalEntry:
    request = _answered(act, number)
    verb = "withdrawn" if request.owner_id == act.seat.user.pk else "declined"
    return act.record(JournalEntry.Kind.CAMPAIGN, f"The request of {request.name} was {verb}.")


def _close_requests(act: Act, source: str) -> None:
    for request in waiting_in(act.seat).filter(source=source):
        act.change(request, waiting=False)


def _answered(act: Act, number: int) -> ArrivalRequest:
    request = waiting_in(act.seat).filter(number=number).first()
    if request is None:
        raise Refusal("That request is no longer waiting.")
    act.change(request, waiting=False)
    return request


def _if_member(act: Act, user: User | None) -> User | None:
    """The game masters run a posse whose owner is not in the campaign."""
    joined = user and Membership.objects.filter(campaign=act.world.pk, user=user).exists()
    return user if joined else None
