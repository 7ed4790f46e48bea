"""Where jobs and claims lie, and how far that is for a posse."""

import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

from campaigns.frontier.travel.routes import Forecast, forecast, journey_of, route_through
from campaigns.frontier.travel.services import course
from campaigns.map.hex_map import HexMap
from campaigns.models.frontier import Site
from campaigns.models.map import Traveller
from posses.core.cards import PosseCard
from posses.models import Posse
from rules.engine.refusal import Refusal
from rules.engine.travel import Journey

# It wanders, and so ends about half as far away.
_LONGEST_WALK_MILES = 70
_TRIES = 8


def cell_near(
    hex_map: HexMap, posses: Sequence[Posse], rng: random.Random, taken: Collection[int | None] = ()
) -> int:
    """A few days' ride from one of them at most, by a walk that prefers easy ground."""
    costs, starts = hex_map.costs, [hex_map.cell_of(each) for each in posses]
    for _ in range(_TRIES):
        cell = rng.choice(starts or [hex_map.row.start])
        for _ in range(rng.randint(0, max(_LONGEST_WALK_MILES // hex_map.grid.hex_miles, 1))):
            if onward := [each for each in hex_map.grid.neighbours(cell) if costs[each]]:
                cell = min(rng.choices(onward, k=2), key=lambda each: costs[each] or 0)
        if cell not in taken:
            break
    return cell


class Ride(NamedTuple):
    """How a posse stands to a site."""

    where: str
    here: bool
    # Whether it must go there first.
    needed: bool
    # None if it is there, or cannot get there.
    days: int | None = None
    arrives: date | None = None
    under_way: bool = False


@dataclass(frozen=True)
class Rider:
    """A posse on the map."""

    hex_map: HexMap
    card: PosseCard

    @cached_property
    def journey(self) -> Journey:
        row = Traveller.objects.filter(posse=self.card.posse).first()
        return journey_of(self.hex_map, self.card, row)

    @property
    def course(self) -> str:
        return course(self.journey.cell, self.journey.route)

    def bound_for(self, *stops: int) -> Journey:
        route = route_through(self.hex_map, self.journey.cell, stops)
        return replace(self.journey, route=route, extra_hours=0, march_days=0)

    def forecast(self, journey: Journey) -> Forecast:
        return forecast(self.hex_map, self.card, journey, self.card.posse.world.now)

    def ride_to(self, site: Site) -> Ride | None:
        if site.cell is None:
            return None
        where, now = self.hex_map.name(site.cell), self.journey
        if site.cell == now.cell:
            return Ride(where, here=True, needed=False)
        needed = self.card.rules.frontier.must_ride and not site.anywhere
        under_way = now.route[-1:] == (site.cell,)
        try:
            ahead = self.forecast(now if under_way else self.bound_for(site.cell))
        except Refusal:
            return Ride(where, here=False, needed=needed)
        return Ride(where, False, needed, ahead.days, ahead.arrives, under_way)


def require_present(hex_map: HexMap | None, card: PosseCard, site: Site) -> None:
    ride = Rider(hex_map, card).ride_to(site) if hex_map else None
    if ride and ride.needed:
        raise Refusal(
            f"{card.name} must be at {ride.where} for that. "
            "Ride there, or ask a game master to waive the ride."
        )


def out_of_town(hex_map: HexMap | None, posse: Posse) -> str:
    """Why it cannot trade or see the Doctor here. Blank if it can."""
    if hex_map is None or hex_map.rules.frontier.shopping != "towns":
        return ""
    row = Traveller.objects.filter(posse=posse).first()
    cell = row.cell if row else hex_map.row.start
    if cell in hex_map.towns:
        return ""
    return (
        f"{posse.name} is at {hex_map.name(cell)}. Buying, selling and the Doctor need a town, "
        "so ride to one."
    )
