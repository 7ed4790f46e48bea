"""The jobs on the board, as one posse sees them."""

from dataclasses import dataclass
from typing import Any

from campaigns.frontier.core.fights import foes_for
from campaigns.frontier.core.sites import Ride
from campaigns.frontier.jobs.board import battles_for
from campaigns.frontier.jobs.hauls import HaulPlan, plan_haul
from campaigns.frontier.jobs.services import terms_of
from campaigns.models import Battle
from campaigns.models.frontier import Job
from posses.models import Posse
from rules.engine.refusal import Refusal
from rules.engine.scenarios import Scenario, name_of


@dataclass(slots=True)
class JobCard:
    job: Job
    # The one that has taken it, or won it.
    battle: Battle | None
    carrier: Posse | None
    where: str = ""
    goal: str = ""
    scenario: str = ""
    foes: str = ""
    ride: Ride | None = None
    plan: HaulPlan | None = None

    @property
    def terms(self) -> str:
        return terms_of(self.job)

    @property
    def is_done(self) -> bool:
        return bool(self.job.delivered_at or (self.battle and self.battle.settled_at))

    @property
    def is_open(self) -> bool:
        return not (self.battle or self.job.taken_by)

    @property
    def is_too_far(self) -> bool:
        ride = self.ride
        return bool(
            ride and ride.needed and not (ride.arrives and ride.arrives <= self.job.last_day)
        )


def cards_on_board(page: dict[str, Any]) -> list[JobCard]:
    """`page` is from `frontier_page`. What the reader's posse has in hand comes first."""
    seat, card, rules = page["seat"], page["card"], page["rules"]
    hex_map, rider, own = page["hex_map"], page["rider"], card.posse.number if card else 0
    found = Job.objects.filter(world=seat.world, on_board=True, void=False, struck=False)
    jobs = [job for job in found if job.only_for in (0, own) or (seat.is_game_master and not card)]
    battles, cards = battles_for(jobs), []
    for job in jobs:
        shown = JobCard(job, next(iter(battles[job.pk]), None), page["posses"].get(job.carrier))
        if job.last_day < seat.world.date and not shown.battle:
            continue
        cards.append(shown)
        shown.scenario = name_of(rules, Scenario.from_data(job.scenario))
        if hex_map:
            names = ("" if cell is None else hex_map.name(cell) for cell in (job.cell, job.goal))
            shown.where, shown.goal = names
        if card and shown.is_open:
            shown.foes = foes_for(rules, job.band, job.threat, card.rating.value)
            shown.ride = rider.ride_to(job) if rider else None
        elif job.band in rules.bands:
            shown.foes = rules.bands[job.band].name
        if rider and job.is_haul and not shown.is_done and (shown.is_open or job.carrier == own):
            try:
                shown.plan = plan_haul(rider, job)
            except Refusal:
                shown.plan = None
    cards.sort(key=lambda each: (each.is_done, each.is_too_far, each.job.reward))
    cards.sort(key=lambda e: e.is_done or not (own and own in (e.job.carrier, e.job.only_for)))
    return cards
