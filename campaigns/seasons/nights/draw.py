"""Who is left to pair on a night, and the tables that the rules propose for them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from statistics import mean
from typing import NamedTuple

from django.db.models import OuterRef, Q, Subquery

from campaigns.frontier.core.rolls import seeded
from campaigns.frontier.travel.meetings import on_offer
from campaigns.models import Battle
from campaigns.models.frontier import Challenge
from campaigns.models.map import Meeting
from campaigns.models.nights import GameNight, OddChoice
from campaigns.seasons.pairings import MEETINGS, Pair, pair_off, times_met
from campaigns.seasons.ratings import Entrant, cached_ratings, entrants, fresh_ratings
from posses.core.acts import version_hash
from posses.models import Outing, Status, World
from rules.engine.jobs import has_jobs
from rules.engine.rulebook import offered
from rules.engine.schema.scenarios import MAX_SIDES
from rules.engine.underdogs import steps_for
from rules.engine.words import counted, listed, money
from trailboss.grouping import grouped

# One battle's sides, each with its posses' numbers.
Sides = tuple[tuple[int, ...], ...]
# Counts as this many earlier meetings, so that a player's two posses meet only as a last resort.
_SAME_PLAYER = 1000


class Plan(NamedTuple):
    tables: list[Sides]
    odd: list[int]
    odd_choice: str


class Arranged(NamedTuple):
    """A battle that is planned already."""

    battle: Battle
    sides: Sides
    rating: float
    is_challenge: bool = False

    @property
    def posses(self) -> set[int]:
        return posses_at(self.sides)


def posses_at(sides: Sides) -> set[int]:
    return {number for side in sides for number in side}


def _same(one: Sides, other: Sides) -> bool:
    return set(map(frozenset, one)) == set(map(frozenset, other))


@dataclass(frozen=True)
class Draw:
    world: World
    night: GameNight
    # Those who are here and have no table, by number. A villain is only ever seated by hand.
    entrants: dict[int, Entrant]
    met: Counter[Pair]
    # Planned before the night, with accepted challenges first. Then the night's own.
    arranged: list[Arranged]
    seated: list[Arranged]
    meetings: list[Meeting]
    times_odd: Counter[int]

    @property
    def version(self) -> str:
        return version_hash(sorted(self.entrants), [each.battle.number for each in self.arranged])

    @cached_property
    def ratings(self) -> dict[int, int]:
        return {number: each.rating for number, each in self.entrants.items()}

    @property
    def odd_choices(self) -> list[OddChoice]:
        jobs = has_jobs(self.world.rules) and offered(self.world.rules.bands)
        return [each for each in OddChoice if jobs or each != OddChoice.JOB]

    @cached_property
    def proposal(self) -> Plan:
        free = {number for number, each in self.entrants.items() if not each.posse.villain}
        tables: list[Sides] = []

        def seat(sides: Sides) -> None:
            tables.append(sides)
            free.difference_update(posses_at(sides))

        for each in self.arranged:
            if free >= each.posses:
                seat(each.sides)
        for meeting in self.meetings:
            here = [each["number"] for each in meeting.willing if each["number"] in free]
            # A crowd in one hex, as at the start, is paired like anyone else.
            if len(here) == 2:
                seat(tuple((number,) for number in here))
        odd = [min(free, key=self._claim_to_a_table)] if len(free) % 2 else []
        owners = {number: self.entrants[number].posse.owner_id for number in free}
        met = self.met + Counter(
            {
                (a, b): _SAME_PLAYER
                for a, b in combinations(sorted(free), 2)
                if owners[a] and owners[a] == owners[b]
            }
        )
        pairs = pair_off({number: self.ratings[number] for number in free - set(odd)}, met)
        tables += [((a,), (b,)) for a, b in pairs]
        given = [
            each for each in self.odd_choices if each != OddChoice.THIRD or tables or self.seated
        ]
        return Plan(tables, odd, given[0])

    def _claim_to_a_table(self, number: int) -> tuple[int, bool, float]:
        lot = seeded(self.world, "odd", self.night.number, number).random()
        return self.times_odd[number], str(number) not in self.night.odd, lot

    def arranged_as(self, sides: Sides) -> Arranged | None:
        return next((each for each in self.arranged if _same(each.sides, sides)), None)

    def meeting_of(self, sides: Sides) -> Meeting | None:
        posses = posses_at(sides)
        return next(
            (
                e
                for e in self.meetings
                if posses == {p["number"] for p in e.willing} & self.entrants.keys()
            ),
            None,
        )

    def third_side_at(self, plan: Plan, posse: int) -> Sides | None:
        """The battle between players, with nothing staked, whose ratings are nearest its own."""
        new = {
            sides: mean(self.ratings[number] for number in posses_at(sides))
            for sides in plan.tables
            if not self.arranged_as(sides)
        }
        old = {
            each.sides: each.rating
            for each in self.seated
            if not (each.battle.claim_id or each.battle.threat or posse in each.posses)
        }
        tables = {sides: rating for sides, rating in (new | old).items() if len(sides) < MAX_SIDES}
        return min(tables, key=lambda sides: abs(tables[sides] - self.ratings[posse]), default=None)

    def why(self, sides: Sides) -> str:
        if arranged := self.arranged_as(sides):
            return "An accepted challenge." if arranged.is_challenge else "Planned already."
        told = [] if any(_same(sides, each) for each in self.proposal.tables) else ["Your change."]
        if meeting := self.meeting_of(sides):
            told.append(f"They met on the trail, at {meeting.place}.")
        elif [len(side) for side in sides] == [1, 1]:
            a, b = sorted(posses_at(sides))
            times = self.met[a, b]
            told.append(
                f"Met {counted(times, 'time')}."
                if times > 1
                else ("Never met.", "Met once.")[times]
            )
        ratings = [sum(self.ratings[number] for number in side) for side in sides]
        steps = steps_for(self.world.rules, min(ratings), max(ratings))
        weakest = listed(self.entrants[n].name for n in sides[ratings.index(min(ratings))])
        bonus = f": {counted(steps, 'underdog step')} for {weakest}" if steps else ""
        return " ".join([*told, f"Ratings {listed(map(money, ratings))}{bonus}."])


# One that waits sorts first, and so decides.
_CHALLENGES = Challenge.objects.filter(
    world=OuterRef("world"), battle=OuterRef("number"), state__in=["accepted", "waiting"]
).order_by("-state")


def _arranged(
    battle: Battle, outings: list[tuple[int, int, int, int]], challenges: Mapping[int, str]
) -> Arranged:
    by_side = grouped(sorted(outings), lambda row: row[1])
    sides = tuple(tuple(row[2] for row in rows) for rows in by_side.values())
    return Arranged(battle, sides, mean(row[3] for row in outings), battle.number in challenges)


def draw_for(world: World, night: GameNight, *, cached: bool = False) -> Draw:
    """A page may go by `cached` figures. An act may not."""
    earlier = Q(game_night=None) | Q(game_night__ended_at__isnull=False)
    wanted = Q(game_night=night) | Q(earlier, status=Status.PLANNED, threat="")
    battles = Battle.objects.filter(wanted, world=world).exclude(
        status__in=[Status.CANCELLED, Status.VOID]
    )
    rows = Outing.objects.filter(world=world, battle__in=battles.values("number"))
    outings = grouped(
        rows.values_list("battle", "side", "posse__number", "rating"), lambda row: row[0]
    )
    with_states = list(battles.annotate(asked=Subquery(_CHALLENGES.values("state")[:1])))
    challenges = {each.number: each.asked for each in with_states if each.asked}
    found = [
        _arranged(each, outings[each.number], challenges)
        for each in with_states
        if outings[each.number]
    ]
    own = [each for each in found if each.battle.game_night_id == night.pk]
    others = [
        each
        for each in found
        if each not in own
        and len(each.sides) > 1
        and challenges.get(each.battle.number) != "waiting"
    ]
    planned = [each for each in own if each.battle.status == Status.PLANNED]
    busy = {number for each in own for number in each.posses}
    # The odd one out gives up what it was given, for a latecomer, until its battle has begun.
    begun = {number for each in own if each not in planned for number in each.posses}
    spare = set(map(int, night.odd)) - begun
    free = night.coming - busy - spare
    here = free | spare if free else set()
    ratings = cached_ratings(world) if cached else fresh_ratings(world, number__in=here)
    past = GameNight.objects.filter(world=world, void=False).exclude(pk=night.pk)
    return Draw(
        world,
        night,
        entrants(world, {number: ratings[number] for number in here & ratings.keys()}),
        MEETINGS.of(world) if cached else times_met(world),
        sorted(others, key=lambda each: not each.is_challenge),
        planned,
        list(on_offer(world).reverse()),
        Counter(int(number) for odd in past.values_list("odd", flat=True) for number in odd),
    )
