"""Finding a route, and what it will take."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from fractions import Fraction
from typing import Any

from campaigns.map.hex_map import HexMap
from campaigns.models.map import Traveller
from posses.core.cards import PosseCard
from rules.engine.calendar import MAX_JUMP_DAYS, Moment
from rules.engine.hexes import quickest_route
from rules.engine.refusal import Refusal
from rules.engine.travel import Journey, gaits_of, pace_of, ride


@dataclass(frozen=True, slots=True)
class Forecast:
    miles: int
    # Miles by the terrain's name, the most first.
    terrain: list[tuple[str, int]]
    days: int
    arrives: date
    penalty: int


def journey_of(hex_map: HexMap, card: PosseCard, row: Traveller | None) -> Journey:
    penalty = card.posse.march_penalty
    if row is None:
        return Journey(hex_map.row.start, penalty=penalty)
    # The rules may allow fewer hours than when the march was ordered.
    hours = min(row.extra_hours, card.rules.travel.max_extra_hours)
    days = row.march_days if hours else 0
    return Journey(row.cell, tuple(row.route), Fraction(row.carried), hours, days, penalty)


def stored(journey: Journey, stops: Sequence[int]) -> dict[str, Any]:
    """A traveller's fields."""
    return {
        "cell": journey.cell,
        "route": list(journey.route),
        "stops": list(stops),
        "carried": str(journey.carried),
        "extra_hours": journey.extra_hours,
        "march_days": journey.march_days,
    }


def route_through(hex_map: HexMap, start: int, stops: Sequence[int]) -> tuple[int, ...]:
    route: list[int] = []
    for stop in stops:
        hex_map.require_passable(stop, "to")
        part = quickest_route(hex_map.grid, hex_map.costs, route[-1] if route else start, stop)
        if part is None:
            raise Refusal(
                f"There is no way to {hex_map.name(stop)} over land that can be crossed.",
                field="to",
            )
        route += part
    if not route:
        raise Refusal(f"The posse is already at {hex_map.name(start)}.", field="to")
    return tuple(route)


def pace_on(card: PosseCard, on: date) -> int:
    gaits = gaits_of(card.rules, card.characters, card.mounts, on)
    return pace_of(card.rules, [gait.movement for gait in gaits])


def next_ride(now: Moment) -> date:
    """Posses move as Day turns to Night."""
    return now.date + timedelta(days=now.night)


def forecast(hex_map: HexMap, card: PosseCard, journey: Journey, now: Moment) -> Forecast:
    """By the same days' rides that the calendar will make."""
    crossed = Counter(terrain.name for cell in journey.route if (terrain := hex_map.terrain(cell)))
    size, today, first = hex_map.grid.hex_miles, next_ride(now), journey
    recovered = max((mount.facts.down_until or today for mount in card.mounts), default=today)
    pace = 0
    for days in range(1, MAX_JUMP_DAYS):
        pace = pace_on(card, today) if today <= recovered or not pace else pace
        journey = ride(card.rules, hex_map.grid, hex_map.costs, journey, pace).journey
        if not journey.route:
            by_terrain = [(name, hexes * size) for name, hexes in crossed.most_common()]
            return Forecast(len(first.route) * size, by_terrain, days, today, journey.penalty)
        if not pace and today >= recovered:
            break
        today += timedelta(days=1)
    raise Refusal("At this posse's pace, that would take more than ten years.", field="to")


def rerouted(hex_map: HexMap, journey: Journey, stops: Sequence[int]) -> Journey:
    """As it is, unless newly painted terrain has cut it."""
    if all(hex_map.costs[cell] for cell in journey.route):
        return journey
    return replace(journey, route=route_through(hex_map, journey.cell, stops))
