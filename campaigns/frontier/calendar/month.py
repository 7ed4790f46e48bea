"""All that a month holds, by the day."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from campaigns.battles.core.listing import battles_of, with_results
from campaigns.models.map import Happening, Leg, Meeting
from posses.models import Casualty, Outing, Purchase, Status, World
from rules.engine.words import counted, listed
from rules.versions import load_rules
from trailboss.grouping import grouped


class Item(NamedTuple):
    """One line in the calendar."""

    on: date
    icon: str
    text: str
    url: str = ""
    detail: str = ""
    # The number of an event of the game master's.
    event: int = 0


def items_between(world: World, first: date, last: date) -> list[Item]:
    within = {"world": world, "date__range": (first, last)}
    battles = battles_of(world).exclude(status__in=[Status.CANCELLED, Status.VOID]).filter(**within)
    items = [
        Item(each.date, "icon-flag", each.text, event=each.number)
        for each in Happening.objects.filter(void=False, **within)
    ]
    items += _recoveries(world, first, last)
    for battle, outcome in with_results(battles.reverse()):
        parts = [battle.where and f"At {battle.where}", outcome or battle.get_status_display()]
        url, detail = battle.get_absolute_url(), " · ".join(filter(None, parts))
        items.append(Item(battle.date, "icon-battle", battle.title, url, detail))
    journeys = _journeys(list(Leg.objects.filter(void=False, **within).select_related("posse")))
    items += [
        Item(each.date, "icon-people", f"{each.all_names} met at {each.place}")
        for each in Meeting.objects.filter(void=False, **within)
    ]
    return sorted([*items, *journeys], key=lambda item: item.on)


def _journeys(legs: list[Leg]) -> Iterator[Item]:
    for on, own in grouped(legs, lambda leg: leg.date).items():
        for leg in own:
            if leg.arrived or leg.reason:
                verb = "arrived" if leg.arrived else "was placed"
                text = f"{leg.posse.name} {verb} at {leg.place}"
                yield Item(on, "icon-star", text, leg.posse.url_to("trail"))
        if riding := [leg for leg in own if not (leg.arrived or leg.reason)]:
            rides = (f"{leg.posse.name} rode {counted(leg.whole_miles, 'mile')}" for leg in riding)
            text = f"{counted(len(riding), 'posse')} on the trail"
            yield Item(on, "icon-map", text, detail=listed(rides))


def _recoveries(world: World, first: date, last: date) -> Iterator[Item]:
    digests = Outing.objects.filter(world=world).order_by().values_list("rulebook", flat=True)
    down_for = {each: timedelta(load_rules(each).mounts.revive_days) for each in digests.distinct()}
    if not down_for:
        return
    outings = Outing.objects.filter(
        world=world,
        status=Status.SETTLED,
        date__range=(first - max(down_for.values()), last - min(down_for.values())),
    )
    falls = Casualty.objects.filter(
        ~Exists(Purchase.objects.filter(casualty=OuterRef("pk"), void=False)),
        void=False,
        appearance__member__left_on=None,
        appearance__outing__in=outings,
    ).exclude(appearance__member__breed="")
    names = ("appearance__member__name", "appearance__outing__date", "appearance__outing__rulebook")
    for name, fell, rulebook in falls.values_list(*names):
        if first <= (up := fell + down_for[rulebook]) <= last:
            yield Item(up, "icon-claw", f"{name} is back on its feet")
