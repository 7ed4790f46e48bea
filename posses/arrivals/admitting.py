"""Writes an Arrival into a world as ordinary facts, so that the copy audits like any posse."""

from collections.abc import Iterator
from typing import Any

from posses.adjustments.services import rule
from posses.arrivals.arrival import (
    CAME_WITH_IT,
    Arrival,
    Belonging,
    NewCharacter,
    NewMount,
    Payment,
)
from posses.arrivals.comparing import differences
from posses.arrivals.fitting import fit
from posses.core.acts import Act, service
from posses.core.loading import load_card
from posses.core.recalculate import recalculate
from posses.models import Adjustment, Item, JournalEntry, LevelUp, Member, Posse, Purchase
from posses.roster.services import free_colour, require_free_name
from posses.shop.buying import pay
from rules.engine.items import UPGRADE_NAMES
from trailboss.models import User

Kind = Adjustment.Kind


def take_in(act: Act, arrival: Arrival, owner: User | None) -> JournalEntry:
    """For a service that has more to do in the same act. The entry's `posse` numbers the copy."""
    require_free_name(act, arrival.name)
    arrival, notes = fit(act.rules, arrival)
    # It starts with enough to pay again for all that it has, which leaves it its own cash.
    funds = arrival.cash + sum(each.price for each in _payments(arrival))
    posse = act.create(
        Posse,
        chosen_colour=free_colour(act),
        name=arrival.name,
        owner=owner,
        notes=arrival.notes,
        starting_cash=max(funds, 0),
        veteran=arrival.veteran,
    )
    act.post(posse, posse.starting_cash, "Starting cash", posse.number)
    if funds < 0:
        rule(act, posse, Kind.MONEY, CAME_WITH_IT, amount=funds)
    riders = [
        _character(act, posse, each, leader=place == 0)
        for place, each in enumerate(arrival.characters)
    ]
    for mount in arrival.mounts:
        rider = None if mount.rider is None else riders[mount.rider]
        _member(act, posse, mount, mount.name, breed=mount.breed.slug, rider=rider)
    for item in arrival.stash:
        _item(act, posse, item, None)
    for name in arrival.former:
        _member(act, posse, NewCharacter(name), f"Recruited {name}", left_on=act.world.date)
    recalculate(act, [posse])
    card = load_card(posse)
    return act.record(
        JournalEntry.Kind.POSSE,
        f"{posse.name} rode in from elsewhere, led by {riders[0].name}.",
        [posse, *card.members],
        posse=posse.number,
        changes=differences(card, notes),
    )


admit = service(take_in)


def _payments(arrival: Arrival) -> Iterator[Payment]:
    yield from (each.paid for each in arrival.characters)
    yield from (each.paid for each in arrival.mounts)
    for item in (*arrival.stash, *(item for each in arrival.characters for item in each.items)):
        yield item.paid
        yield from (each.paid for each in item.upgrades)


def _pay(act: Act, posse: Posse, kind: Purchase.Kind, name: str, paid: Payment, **of: Any) -> None:
    pay(act, posse, kind, name, paid.price, used=paid.used, **of)


def _member(
    act: Act, posse: Posse, who: NewCharacter | NewMount, label: str, **fields: Any
) -> Member:
    member = act.create(Member, posse=posse, name=who.name, notes=who.notes, **fields)
    _pay(act, posse, Purchase.Kind.MEMBER, label, who.paid, member=member)
    for each in who.tweaks:
        rule(
            act, posse, Kind.STAT, each.reason, member=member, subject=each.stat, amount=each.amount
        )
    for scar in who.scars:
        kind = Kind.INJURY if scar.permanent else Kind.WOUND
        rule(act, posse, kind, CAME_WITH_IT, member=member, subject=scar.row.slug)
    return member


def _character(act: Act, posse: Posse, who: NewCharacter, *, leader: bool) -> Member:
    details = who.details | {"allegiance": who.allegiance.slug if who.allegiance else ""}
    member = _member(act, posse, who, f"Recruited {who.name}", leader=leader, **details)
    if who.kills:
        rule(act, posse, Kind.KILLS, CAME_WITH_IT, member=member, amount=who.kills)
    for pick in who.picks:
        act.create(LevelUp, posse=posse, member=member, kind=pick.kind, choice=pick.entry.slug)
    for item in who.items:
        _item(act, posse, item, member)
    return member


def _item(act: Act, posse: Posse, item: Belonging, holder: Member | None) -> None:
    row = act.create(Item, posse=posse, kind=item.kind, slug=item.entry.slug, holder=holder)
    _pay(act, posse, Purchase.Kind.ITEM, item.entry.name, item.paid, item=row)
    for each in item.upgrades:
        name = f"{UPGRADE_NAMES[each.kind]} for {item.entry.name}"
        _pay(act, posse, Purchase.Kind.UPGRADE, name, each.paid, item=row, upgrade=each.kind)
