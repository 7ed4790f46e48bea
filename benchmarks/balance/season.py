"""A club's season. In each round a posse fights another, and then may fight a job."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from benchmarks.balance.battle import battle
from benchmarks.balance.downtime import spend_downtime
from benchmarks.balance.posse import Posse, founded
from benchmarks.balance.shop import shop
from rules.engine.claims import Fought, Holding, Holdings, has_claims
from rules.engine.jobs import has_jobs, roll_band, roll_job
from rules.engine.opposition import budget_for, reward_for, sized
from rules.engine.ready import legal_posses
from rules.engine.rulebook import Rules, offered
from rules.engine.schema.frontier import Threat


class JobFought(NamedTuple):
    threat: Threat
    band: str
    rating: int
    foes: int
    won: bool


@dataclass(slots=True)
class Season:
    rules: Rules
    rng: random.Random
    posses: list[Posse]
    claims: dict[int, Holding]
    holdings: Holdings = field(default_factory=Holdings)
    jobs: list[JobFought] = field(default_factory=list)
    # Every posse's rating, by the battles against players that it has fought.
    ratings: dict[int, list[int]] = field(default_factory=dict)
    # The same, where its jobs and guarded claims count as battles too.
    ratings_by_fights: dict[int, list[int]] = field(default_factory=dict)

    def play_round(self) -> None:
        drawn = self.rng.sample(self.posses, len(self.posses))
        for pair in zip(drawn[::2], drawn[1::2], strict=True):
            self._meet(*pair)
        self.ratings[len(self.ratings) + 1] = [each.rating for each in self.posses]
        for posse in drawn:
            for _ in range(self.rules.frontier.jobs_between_battles):
                self._ride_out(posse)

    def _meet(self, *pair: Posse) -> None:
        """The one with fewer claims challenges for one of the other's, and is never declined."""
        challenger, holder = sorted(pair, key=lambda each: len(each.claims))
        wanted = holder.claims and len(challenger.claims) < self.rules.frontier.most_claims
        results = battle([challenger, holder], self.rng)
        if wanted:
            claim = self.rng.choice(holder.claims).number
            self._record(Fought(0, claim, challenger.number, holder.number, results[0] == "win"))
        for posse, result in zip((challenger, holder), results, strict=True):
            posse.wins += result == "win"
            self._rest(posse, lost_to_a_player=result == "loss")

    def _ride_out(self, posse: Posse) -> None:
        """A job, or half the time a guarded claim while there is one to take."""
        rules, rng = self.rules, self.rng
        free = [number for number in self.claims if number not in self.holdings.holders]
        if free and len(posse.claims) < rules.frontier.most_claims and rng.random() < 0.5:
            won = self._face(posse, roll_band(rules, rng), "fair").won
            self._record(Fought(0, rng.choice(free), posse.number, 0, won))
        elif has_jobs(rules) and (job := roll_job(rules, rng, (), hauls=False)):
            self.jobs.append(self._face(posse, job.band, job.threat))
            posse.cash += reward_for(rules, job.threat) * self.jobs[-1].won
        else:
            return
        self._rest(posse, lost_to_a_player=False)

    def _face(self, posse: Posse, band: str, threat: Threat) -> JobFought:
        rating = posse.side_rating
        foes = sized(self.rules, band, budget_for(self.rules, rating, threat))
        won = battle([posse], self.rng, foes) == ["win"]
        return JobFought(threat, band, rating, sum(foes.values()), won)

    def _record(self, event: Fought) -> None:
        self.holdings.play(event, self.rules.frontier.most_claims, self.rules.frontier.declines)
        for posse in self.posses:
            posse.claims = [self.claims[each] for each in self.holdings.held_by(posse.number)]

    def _rest(self, posse: Posse, *, lost_to_a_player: bool) -> None:
        spend_downtime(posse, self.rng, lost_to_a_player=lost_to_a_player)
        shop(posse, self.rng)
        self.ratings_by_fights.setdefault(posse.fights, []).append(posse.rating)


def play_season(rules: Rules, seed: int, rounds: int, pastimes: Sequence[str]) -> Season:
    """There is a posse for each of `pastimes`, an even number. A blank one is no habit."""
    rng, plans = random.Random(seed), list(legal_posses(rules).values())
    posses = [founded(rules, n, rng.choice(plans)) for n in range(1, len(pastimes) + 1)]
    for posse, pastime in zip(posses, pastimes, strict=True):
        posse.pastime = pastime
    kinds = list(offered(rules.claim_kinds))
    wanted = min(len(posses) + rules.frontier.spare_claims, len(kinds)) * has_claims(rules)
    claims = {n: Holding(n, kind, kind) for n, kind in enumerate(rng.sample(kinds, wanted), 1)}
    season = Season(rules, rng, posses, claims)
    for _ in range(rounds):
        season.play_round()
    return season
