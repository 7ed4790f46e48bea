"""Places that are hidden, or that hold something for the first to come."""

from collections.abc import Iterator, Sequence
from datetime import date

from campaigns.models.map import Place
from posses.core.acts import Act
from posses.core.dues import ruling_words
from posses.models import Adjustment, Posse
from posses.shop.buying import acquire
from rules.engine.facts import Piece
from rules.engine.items import item_card
from rules.engine.words import listed, money

# A posse, a date, and the hexes that it was in that day.
Visit = tuple[Posse, date, Sequence[int]]


def award(
    act: Act, posse: Posse, kind: Adjustment.Kind, cause: str, reason: str, **fields: object
) -> Adjustment:
    """An adjustment that the rules make, where a game master makes the others."""
    when = {"date": act.world.date, "rulebook_id": act.world.rulebook_id}
    row = act.create(
        Adjustment, posse=posse, kind=kind, cause=cause, reason=reason[:200], **when | fields
    )
    if kind == Adjustment.Kind.MONEY:
        act.post(posse, row.amount, ruling_words(row), row.number, on=row.date)
    return row


def give_gear(act: Act, posse: Posse, gear: str, cause: str, reason: str) -> str:
    """Into the stash. Returns its name, or a blank if the rules have no such thing."""
    kind, _, slug = gear.partition(":")
    if slug not in act.rules.items(kind):
        return ""
    item = item_card(act.rules, Piece(0, kind, slug))
    gift = acquire(act, posse, item, None, 0)
    award(act, posse, Adjustment.Kind.GEAR, cause, reason, item=gift, subject=gear)
    return item.name


def discover(act: Act, visits: Sequence[Visit]) -> Iterator[tuple[Posse, str]]:
    notes = Place.objects.filter(world=act.world, void=False, kind=Place.Kind.NOTE)
    for place in notes.exclude(hidden=False, money=0, gear=""):
        for posse, on, _ in [each for each in visits if place.cell in each[2]][:1]:
            found = [give_gear(act, posse, place.gear, "Found", place.name)] if place.gear else []
            if place.money:
                kind = Adjustment.Kind.MONEY
                award(act, posse, kind, "Found", place.name, amount=place.money, date=on)
                found.append(money(place.money))
            act.change(place, hidden=False, money=0, gear="")
            took = f", and took away {listed(filter(None, found))}" * any(found)
            yield posse, f"{posse.name} found {place.name}{took}."
