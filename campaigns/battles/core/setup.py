"""A battle as someone wants it set up, and what is wrong with that."""

import datetime
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from campaigns.battles.core.gear import ever_owned, regear
from campaigns.battles.core.lineup import Fielding, Lineup, line_up
from campaigns.battles.core.loading import fielding_of, load_posses, refield, rules_of
from campaigns.models import Battle, Side
from posses.core.acts import version_hash
from posses.models import World
from rules.engine import scenarios
from rules.engine.calendar import MAX_JUMP_DAYS, Moment
from rules.engine.dinomounts import MountCard
from rules.engine.jobs import FOES, MOST_TAKERS
from rules.engine.refusal import Refusal
from rules.engine.scenarios import Scenario
from rules.engine.schema.scenarios import MAX_SIDES
from rules.engine.words import day


@dataclass(frozen=True, slots=True)
class SideSetup:
    posses: tuple[int, ...] = ()
    creatures: Mapping[str, int] = field(default_factory=dict)
    outsider: str = ""
    outsider_rating: int = 0
    steps_override: int | None = None
    override_reason: str = ""

    def __bool__(self) -> bool:
        return bool(self.posses or self.creatures or self.outsider)

    def as_row(self, position: int) -> Side:
        return Side(
            position=position,
            creatures=dict(self.creatures),
            outsider=self.outsider,
            outsider_rating=self.outsider_rating,
            steps_override=self.steps_override,
            override_reason=self.override_reason,
        )


@dataclass(frozen=True, slots=True)
class Setup:
    # By position. An empty side is left out of the battle.
    sides: tuple[SideSetup, ...]
    date: datetime.date
    night: bool = False
    name: str = ""
    report: str = ""
    played_on: datetime.date | None = None
    fielding: Fielding = field(default_factory=Fielding)
    # On the map, and that hex's name.
    cell: int | None = None
    where: str = ""
    # On an earlier date, such a battle takes that date's rules and march penalties.
    already_played: bool = False
    scenario: Scenario = field(default_factory=Scenario)

    @property
    def moment(self) -> Moment:
        return Moment(self.date, self.night)

    def as_of(self, world: World) -> Moment | None:
        return self.moment if self.already_played and self.date < world.date else None


def fill(battle: Battle, setup: Setup) -> None:
    if (battle.date, battle.night) != (setup.date, setup.night):
        battle.rank = 0
    battle.name, battle.date, battle.night = setup.name, setup.date, setup.night
    battle.cell, battle.where = setup.cell, setup.where
    battle.scenario = setup.scenario.as_data()
    battle.played_on = setup.played_on or battle.played_on


def proposed_lineup(
    world: World, setup: Setup, battle: Battle | None = None, *, everyone: bool = False
) -> Lineup:
    rules = rules_of(world, battle, setup.date if setup.as_of(world) else None)
    saved = battle if battle and battle.pk else None
    same_date = saved and saved.date == setup.date
    if abs((setup.date - world.date).days) > MAX_JUMP_DAYS and not same_date:
        reason = f"That is over ten years from {day(world.date)}. Check the year."
        raise Refusal(reason, field="date")
    numbers = [number for side in setup.sides for number in side.posses]
    named = [number for number, fielded in setup.fielding.fielded.items() if fielded]
    wanted = None if everyone else [*named, *setup.fielding.leaders.values()]
    lineup_posses = load_posses(world, numbers, setup.date, saved, wanted)
    creatures = {slug for side in setup.sides for slug in side.creatures}
    if set(numbers) - set(lineup_posses) or creatures - set(rules.creatures):
        raise Refusal("One of those posses or creatures is not in this campaign.")
    lineup_posses = {n: refield(rules, each, setup.fielding) for n, each in lineup_posses.items()}
    if battle and battle.started_at:
        owned = ever_owned([each.posse for each in lineup_posses.values()])
        lineup_posses = {
            n: regear(rules, replace(each, owned=owned[each.posse.pk]), setup.fielding.gear)
            for n, each in lineup_posses.items()
        }
    sides = [
        (side.as_row(position), [lineup_posses[number] for number in side.posses])
        for position, side in enumerate(setup.sides)
        if side
    ]
    return line_up(rules, sides, setup.scenario, battle)


def _is_against_opposition(lineup: Lineup) -> bool:
    takers, *others = lineup.sides
    foes = [(side.position, side.lineup_posses) for side in others]
    return len(takers.lineup_posses) <= MOST_TAKERS and foes == [(FOES, [])]


def lineup_problems(lineup: Lineup) -> Iterator[str]:
    if not 2 <= len(lineup.sides) <= MAX_SIDES:
        yield f"A battle has 2 to {MAX_SIDES} sides. Choose who is on each."
    elif not lineup.posses:
        yield "A battle needs at least one posse."
    elif lineup.threat and not _is_against_opposition(lineup):
        yield "One posse or two allies fight this on the first side, and its foes are the second."
    yield from scenarios.problems(lineup.rules, lineup.scenario)
    for posse, times in Counter(lineup.posses).items():
        if times > 1:
            yield f"{posse.name} can be on one side only."
    for lineup_posse in lineup.lineup_posses:
        yield from lineup_posse.faults
        if lineup_posse.card and lineup_posse.posse.archived:
            yield f"{lineup_posse.name} is archived. Restore it first."
        if all(fighter.is_mount for fighter in lineup_posse.fielded):
            yield f"{lineup_posse.name} must field at least one character."
        for fighter in lineup_posse.fielded:
            if isinstance(fighter.card, MountCard) and (until := fighter.card.facts.down_until):
                yield f"{fighter.name} is down until {day(until)}. Revive it, or leave it behind."
    for side in lineup.sides:
        if side.row.steps_override is not None and not side.row.override_reason:
            yield f"Give a reason for setting the underdog steps of {side.name}."


def terms_version(battle: Battle, lineup: Lineup) -> str:
    """A hash of the sides, date, scenario and who sits out. Stored confirmations hold it."""
    sides = [
        (side.position, side.name, side.row.outsider_rating, side.row.steps_override)
        for side in lineup.sides
    ]
    benched = [each.number for each in lineup.fighters if not (each.fielded or each.extra)]
    scenario = lineup.scenario.as_data() or False
    return version_hash(
        battle.name, battle.date, battle.night, scenario, battle.played_on, sides, benched
    )


def setup_version(battle: Battle, lineup: Lineup) -> str:
    """A hash of all that an edit can change, which includes gear only after the start."""
    fielding = fielding_of(lineup)
    rosters = [sorted(each.items()) for each in (fielding.fielded, fielding.leaders, fielding.gear)]
    stand_ins = [each.stand_in.number for each in lineup.lineup_posses if each.stand_in]
    return version_hash(
        terms_version(battle, lineup),
        battle.report,
        battle.where,
        [side.row.override_reason for side in lineup.sides],
        rosters if battle.started_at else stand_ins,
    )
