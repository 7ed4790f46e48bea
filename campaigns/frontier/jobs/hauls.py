"""Hauls: planning one, who carries it, and delivering it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import product
from typing import NamedTuple

from campaigns.frontier.core.finds import Visit, award
from campaigns.frontier.core.sites import Rider
from campaigns.map.hex_map import HexMap
from campaigns.models.frontier import Job
from posses.core.acts import Act
from posses.core.previews import Changes
from posses.models import Adjustment, Outing, Posse, Result, Status, World
from rules.engine.refusal import Refusal
from rules.engine.travel import check_march, march_price
from rules.engine.words import counted, day, money
from trailboss.grouping import grouped


class HaulPlan(NamedTuple):
    """The easiest march that is in time, or else the usual pace."""

    days: int
    arrives: date
    in_time: bool
    extra_hours: int = 0
    march_days: int = 1

    @property
    def words(self) -> str:
        if not self.in_time:
            return f"It cannot be made in time: the ride would end on {day(self.arrives)}."
        pace = "at the usual pace"
        if self.extra_hours:
            hours = counted(self.extra_hours, "extra hour")
            pace = f"on a Forced March of {hours} for {counted(self.march_days, 'day')}"
        return f"It can be made in {counted(self.days, 'day')}, {pace}."


def plan_haul(rider: Rider, job: Job) -> HaulPlan:
    """By way of its start, if the posse must go there. Raises a Refusal if there is no way."""
    assert job.goal is not None
    rules, ride = rider.card.rules, rider.ride_to(job)
    fetches = ride and ride.needed and not job.taken_by and job.cell is not None
    journey = rider.bound_for(*[job.cell or 0] * bool(fetches), job.goal)
    usual = rider.forecast(journey)
    if usual.arrives <= job.last_day:
        return HaulPlan(usual.days, usual.arrives, in_time=True)
    longest = min(usual.days, rules.travel.max_march_penalty or usual.days)
    marches = product(range(1, rules.travel.max_extra_hours + 1), range(1, longest + 1))
    for hours, days in sorted(marches, key=lambda each: march_price(rules, *each)):
        with suppress(Refusal):
            check_march(rules, journey.penalty, hours, days)
            ahead = rider.forecast(replace(journey, extra_hours=hours, march_days=days))
            if ahead.arrives <= job.last_day:
                return HaulPlan(ahead.days, ahead.arrives, True, hours, days)
    return HaulPlan(usual.days, usual.arrives, in_time=False)


def carried(world: World) -> list[Job]:
    """Hauls that have been taken, and can still be delivered."""
    taken = Job.objects.filter(world=world, on_board=True, void=False, struck=False, taken_by__gt=0)
    return list(taken.filter(delivered_at=None, last_day__gte=world.date))


def _carriers(world: World, hauls: Sequence[Job]) -> dict[int, int]:
    """By the job's number. House: a winner who already carries one leaves it lying."""
    first = min(job.taken_at or 0 for job in hauls)
    # Those that have ended since still kept their carriers' hands full at the time.
    ended = Job.objects.filter(world=world, delivered_at__gt=first)
    fought = Outing.objects.filter(world=world, status=Status.SETTLED, settled_at__gt=first)
    rows = fought.order_by("settled_at", "number")
    battles = grouped(rows.values_list("settled_at", "posse__number", "result"), lambda r: r[0])
    carriers = {job.number: job.taken_by for job in hauls} | {j.number: j.carrier for j in ended}
    for at, outings in battles.items():
        held = [
            j for j in (*hauls, *ended) if (j.taken_at or 0) < (at or 0) < (j.delivered_at or 2**31)
        ]
        losers = [posse for _, posse, result in outings if result == Result.LOSS]
        winners = [posse for _, posse, result in outings if result == Result.WIN]
        for job in held:
            if winners and carriers[job.number] in losers and not job.delivered_at:
                busy = [carriers[each.number] for each in held]
                carriers[job.number] = next((each for each in winners if each not in busy), 0)
    return carriers


def follow_hauls(act: Act) -> list[Changes]:
    if not (hauls := carried(act.world)):
        return []
    carriers, lines = _carriers(act.world, hauls), []
    names = dict(Posse.objects.filter(world=act.world).values_list("number", "name"))
    for job in hauls:
        if (now := carriers[job.number]) != job.carrier:
            act.change(job, carrier=now)
            lost = f"The haul {job.name} is left lying, as the winners already carry one."
            lines.append(f"{names[now]} now carries the haul {job.name}." if now in names else lost)
    return [Changes(title="Hauls", lines=lines, highlights=lines)] if lines else []


def audit_hauls(world: World) -> Iterator[str]:
    hauls = carried(world)
    carriers = _carriers(world, hauls) if hauls else {}
    for job in hauls:
        if carriers[job.number] != job.carrier:
            yield f"The haul {job.name} is not with the posse that its battles give it to."


def deliver(act: Act, hex_map: HexMap, visits: Sequence[Visit]) -> Iterator[tuple[Posse, str]]:
    for job in carried(act.world):
        there = (
            (posse, on)
            for posse, on, cells in visits
            if posse.number == job.carrier and job.goal in cells and on <= job.last_day
        )
        for posse, on in list(there)[:1]:
            act.change(job, delivered_at=act.next_number())
            award(act, posse, Adjustment.Kind.MONEY, "Haul", job.name, amount=job.reward, date=on)
            where = hex_map.name(job.goal or 0)
            yield posse, f"{posse.name} delivered {job.name} to {where}, for {money(job.reward)}."
