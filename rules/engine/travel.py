"""A posse's pace, and a day on the trail. Miles are exact fractions until they are shown."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from itertools import combinations, pairwise

from rules.engine.calendar import Moment
from rules.engine.characters import CharacterCard
from rules.engine.dinomounts import MountCard, mounted
from rules.engine.hexes import Grid
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules
from rules.engine.stats import Stat
from rules.engine.words import counted


@dataclass(frozen=True, slots=True)
class Gait:
    """One character's part in the pace."""

    name: str
    movement: int
    working: str


@dataclass(frozen=True, slots=True)
class Journey:
    cell: int
    # The hexes still to enter.
    route: tuple[int, ...] = ()
    # Miles of open ground already put towards the next hex.
    carried: Fraction = Fraction()
    extra_hours: int = 0
    march_days: int = 0
    # What the next battle's surprise roll loses.
    penalty: int = 0


@dataclass(frozen=True, slots=True)
class DayOut:
    journey: Journey
    entered: tuple[int, ...] = ()
    # On the ground, and as miles of open ground.
    miles: Fraction = Fraction()
    spent: Fraction = Fraction()
    extra_hours: int = 0


def gaits_of(
    rules: Rules, characters: Sequence[CharacterCard], mounts: Sequence[MountCard], on: date
) -> list[Gait]:
    by_rider = {mount.facts.rider: mount for mount in mounts}
    gaits = []
    for character in characters:
        mount, movement = by_rider.get(character.number), character.movement
        working = _explained(movement)
        if mount and mount.facts.down_until and on < mount.facts.down_until:
            working += f"; on foot while {mount.name} is down"
        elif mount:
            movement = mounted(rules, character, mount).movement
            working += f"; {movement.value - character.movement.value:+d} riding {mount.name}"
            working += f" ({_explained(mount.movement)})" * (len(mount.movement.terms) > 1)
        gaits.append(Gait(character.name, movement.value, working))
    return gaits


def _explained(movement: Stat) -> str:
    return movement.working.partition(" = ")[2]


def pace_of(rules: Rules, movements: Sequence[int]) -> int:
    """Miles of open ground in an ordinary day."""
    travel = rules.travel
    inches = (
        sum(movements) if travel.pace == "total" else travel.slowest_multiplier * min(movements)
    )
    return inches * travel.miles_per_inch


def day_miles(rules: Rules, pace: int, extra_hours: int) -> Fraction:
    return pace * (1 + Fraction(extra_hours, rules.travel.hours_in_a_day))


def march_price(rules: Rules, extra_hours: int, days: int = 1) -> int:
    return extra_hours * days * rules.travel.surprise_per_hour


def check_march(rules: Rules, penalty: int, extra_hours: int, days: int = 1) -> None:
    travel = rules.travel
    if extra_hours > travel.max_extra_hours:
        most = counted(travel.max_extra_hours, "hour")
        raise Refusal(f"A Forced March adds at most {most}.", field="extra_hours")
    total = penalty + march_price(rules, extra_hours, days)
    if extra_hours and total > travel.max_march_penalty:
        raise Refusal(
            f"That march would take surprise to -{total}, and the limit is "
            f"-{travel.max_march_penalty}. March fewer hours or days, or rest first.",
            field="extra_hours",
        )


def ride(
    rules: Rules, grid: Grid, costs: Sequence[int | None], journey: Journey, pace: int
) -> DayOut:
    """One day. A posse with nowhere to go, or whose next hex is barred, rests."""
    travel = rules.travel
    if not (journey.route and costs[journey.route[0]] and pace):
        return DayOut(replace(journey, penalty=max(journey.penalty - travel.rest_recovery, 0)))
    # The rules may have changed since the march was ordered.
    hours = min(journey.extra_hours, travel.max_extra_hours) if journey.march_days else 0
    if journey.penalty + march_price(rules, hours) > travel.max_march_penalty:
        hours = 0
    left = budget = day_miles(rules, pace, hours)
    route, carried, miles = list(journey.route), journey.carried, Fraction()
    entered: list[int] = []
    while route and (cost := costs[route[0]]):
        toll = grid.hex_miles * cost
        step = min(left, max(toll - carried, Fraction()))
        left, carried, miles = left - step, carried + step, miles + step / cost
        if carried < toll:
            break
        carried -= toll
        entered.append(route.pop(0))
    days = max(journey.march_days - 1, 0) if route else 0
    onward = Journey(
        cell=entered[-1] if entered else journey.cell,
        route=tuple(route),
        carried=carried,
        extra_hours=journey.extra_hours if days else 0,
        march_days=days,
        penalty=journey.penalty + march_price(rules, hours),
    )
    return DayOut(onward, tuple(entered), miles, budget - left, hours)


def penalty_at(
    rules: Rules, hours: Mapping[date, int], battles: Collection[Moment], moment: Moment
) -> int:
    """A march penalty, from the extra hours of each day ridden and the battles that cleared it."""
    marched = [on for on, extra in hours.items() if extra]
    penalty, now = 0, Moment(min(marched, default=moment.date))
    while now < moment:
        if not now.night and now.date in hours:
            penalty += march_price(rules, hours[now.date])
        elif not now.night:
            penalty = max(penalty - rules.travel.rest_recovery, 0)
        now = now.later(1)
        if now in battles:
            penalty = 0
    return min(penalty, rules.travel.max_march_penalty)


def encounters(paths: Mapping[int, Sequence[int]]) -> list[tuple[int, list[int]]]:
    """Who newly came into one hex, given each posse's hexes that day, its first included.

    They camp together, one rides through another's camp or overtakes it, or they pass head on.
    """
    found: dict[int, set[int]] = {}
    for (one, ours), (other, theirs) in combinations(paths.items(), 2):
        # Those who began the day in one hex are riding together.
        if ours[0] == theirs[0]:
            continue
        shared = [cell for cell in ours if cell in theirs]
        head_on = set(pairwise(ours)) & set(pairwise(reversed(theirs)))
        if ours[-1] == theirs[-1]:
            found.setdefault(ours[-1], set()).update((one, other))
        elif head_on or (shared and 1 in (len(ours), len(theirs))):
            found.setdefault(shared[len(shared) // 2], set()).update((one, other))
        elif _overtakes(ours, theirs):
            found.setdefault(theirs[-1], set()).update((one, other))
        elif _overtakes(theirs, ours):
            found.setdefault(ours[-1], set()).update((one, other))
    return [(cell, [key for key in paths if key in party]) for cell, party in found.items()]


def _overtakes(fast: Sequence[int], slow: Sequence[int]) -> bool:
    """It comes to a hex after the other, and rides on through the hex where the other camps.

    Each is taken to spread its hexes evenly over the day.
    """
    return any(
        cell in slow
        and slow[-1] in fast[step:-1]
        and step * (len(slow) - 1) > slow.index(cell) * (len(fast) - 1)
        for step, cell in enumerate(fast)
    )
