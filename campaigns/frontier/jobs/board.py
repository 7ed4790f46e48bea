"""Filling the job board."""

import random
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from campaigns.frontier.core.fights import OPEN
from campaigns.frontier.core.rolls import seeded
from campaigns.frontier.core.sites import Rider, cell_near
from campaigns.frontier.travel.routes import Forecast, next_ride, route_through
from campaigns.map import shapes
from campaigns.map.hex_map import HexMap
from campaigns.models import Battle
from campaigns.models.frontier import Job
from posses.core.acts import Act
from posses.core.bulk import update_rows
from posses.core.loading import load_card
from posses.models import Posse, Result, Status
from rules.engine import jobs
from rules.engine.opposition import reward_for
from rules.engine.refusal import Refusal
from rules.engine.travel import Journey
from trailboss.grouping import grouped

# A haul goes to one of the nearest towns.
_NEAR_TOWNS = 3
# The board does not repeat the kinds and titles of this many jobs past, while it has others.
_REMEMBERED = 5


def battles_for(found: Sequence[Job]) -> dict[Any, list[Battle]]:
    """By the job's id: those that are under way, or won."""
    battles = Battle.objects.filter(job__in=found).defer("sheet", "report")
    won = battles.filter(
        status=Status.SETTLED, sides__position=jobs.TAKERS, sides__result=Result.WIN
    )
    rows = battles.filter(status__in=OPEN) | battles.filter(pk__in=won.values("pk"))
    return grouped(rows, lambda battle: battle.job_id)


def _clear(act: Act, posted: list[Job]) -> None:
    battles = battles_for(posted)

    def is_over(job: Job) -> bool:
        if any(each.status in OPEN for each in battles[job.pk]):
            return False
        finished = job.delivered_at or (job.taken_by and not job.carrier) or battles[job.pk]
        return bool(finished or job.struck or job.last_day < act.world.date)

    act.change_all([(job, {"on_board": False}) for job in posted if is_over(job)])


def stock_board(
    act: Act, hex_map: HexMap | None, posses: Sequence[Posse], *, refill: bool
) -> list[Job]:
    """Only a refill makes room, and only its jobs go when it is undone. Returns the new jobs."""
    posted = list(Job.objects.filter(world=act.world, on_board=True, void=False))
    if refill:
        _clear(act, posted)
    unplaced = [job for job in posted if job.cell is None and not job.anywhere] if hex_map else []
    for job in unplaced:
        assert hex_map
        job.cell = cell_near(hex_map, posses, seeded(act.world, "hex", job.name, job.last_day))
    update_rows(unplaced, ["cell"])
    own = [job for job in posted if job.on_board and not job.extra]
    room = jobs.board_size(act.rules, len(posses)) - len(own)
    if room <= 0:
        return []
    past = Job.objects.filter(world=act.world, void=False).order_by("-number")[:_REMEMBERED]
    seen = [word for job in past for word in (job.kind, job.name, job.band)]
    # A campaign's first jobs are no death sentence.
    seen += ["deadly"] * (not seen)
    new: list[Job] = []
    hauler = _hauler(act, hex_map, posses)
    for place in range(len(own), len(own) + room):
        seen_now = [word for job in (*own, *new) for word in (job.kind, job.name, job.threat)]
        rng = seeded(act.world, "job", act.world.now.halves, place, *seen)
        if rolled := roll_job(act, hex_map, posses, rng, [*seen, *seen_now], hauler):
            new.append(rolled)
    if refill:
        act.create_all(new)
    else:
        Job.objects.bulk_create(new)
    return new


def _hauler(act: Act, hex_map: HexMap | None, posses: Sequence[Posse]) -> Rider | None:
    """The posse by whose pace this day's hauls are timed."""
    if hex_map is None or not posses or len(hex_map.towns) < 2:
        return None
    return Rider(hex_map, load_card(seeded(act.world, "hauler", act.world.date).choice(posses)))


def roll_job(
    act: Act,
    hex_map: HexMap | None,
    posses: Sequence[Posse],
    rng: random.Random,
    seen: Sequence[str] = (),
    hauler: Rider | None = None,
) -> Job | None:
    """Not saved yet. None if the rules have no job to give. Without a `hauler` it is a fight."""
    rules = act.rules
    posting = jobs.roll_job(rules, rng, seen, hauls=hauler is not None)
    if posting is None:
        return None
    kind = rules.job_kinds[posting.kind]
    fields: dict[str, Any] = {"name": posting.title, "kind": posting.kind}
    if hauler and kind.sort == "haul":
        try:
            return act.new(Job, **fields, **_haul(act, hauler, rng.choice(posses), posting, rng))
        except Refusal:
            return roll_job(act, hex_map, posses, rng, seen)
    foes = rules.bands[posting.band].called
    return act.new(
        Job,
        **fields,
        notice=jobs.filled_in(kind.notice, place=posting.site, foes=foes),
        site=posting.site,
        cell=cell_near(hex_map, posses, rng) if hex_map else None,
        last_day=act.world.date + timedelta(days=kind.days),
        band=posting.band,
        threat=posting.threat,
        reward=reward_for(rules, posting.threat),
        scenario=jobs.scenario_for(rules, kind).as_data(),
    )


def _towns_from(hex_map: HexMap, cell: int) -> list[int]:
    x, y = shapes.centre(hex_map.grid, cell)

    def distance(town: int) -> float:
        town_x, town_y = shapes.centre(hex_map.grid, town)
        return (town_x - x) ** 2 + (town_y - y) ** 2

    return sorted(hex_map.towns, key=distance)


def _haul(
    act: Act, rider: Rider, posse: Posse, posting: jobs.Posting, rng: random.Random
) -> dict[str, Any]:
    """It starts at the town nearest to this posse, and allows it the time to get there."""
    hex_map, kind = rider.hex_map, act.rules.job_kinds[posting.kind]
    camp = hex_map.cell_of(posse)
    start = _towns_from(hex_map, camp)[0]
    goal = rng.choice(_towns_from(hex_map, start)[1 : 1 + _NEAR_TOWNS])

    def ride(origin: int, to: int) -> Forecast:
        return rider.forecast(Journey(origin, route_through(hex_map, origin, [to])))

    to_start, ahead = 0 if start == camp else ride(camp, start).days, ride(start, goal)
    # A Forced March gains about a day at most, however long the way.
    days = max(ahead.days * kind.time_percent // 100, ahead.days - 1, 1)
    return {
        "notice": jobs.filled_in(kind.notice, place=hex_map.name(start), goal=hex_map.name(goal)),
        "cell": start,
        "goal": goal,
        "last_day": next_ride(act.world.now) + timedelta(days=to_start + days - 1),
        "reward": jobs.haul_pay(act.rules, ahead.miles),
    }
