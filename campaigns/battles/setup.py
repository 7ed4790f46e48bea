"""A battle as someone wants it set up, and what is wrong with that."""

import datetime
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from campaigns.battles.lineup import MAX_SIDES, Fielding, Lineup, line_up
from campaigns.battles.mustering import muster, refield, rules_of
from campaigns.models import Battle, Side
from posses.acts import stamp_of
from posses.models import World
from rules.engine.calendar import MAX_JUMP_DAYS
from rules.engine.dinomounts import MountCard
from rules.engine.refusal import Refusal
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


def fill(battle: Battle, setup: Setup, *, report: bool = True) -> None:
    if (battle.date, battle.night) != (setup.date, setup.night):
        battle.rank = 0
    battle.name, battle.date, battle.night = setup.name, setup.date, setup.night
    battle.cell, battle.where = setup.cell, setup.where
    battle.played_on = setup.played_on or battle.played_on
    if report:
        battle.report = setup.report


def proposed_lineup(
    world: World, setup: Setup, battle: Battle | None = None, *, everyone: bool = False
) -> Lineup:
    rules = rules_of(world, battle, setup.date)
    if abs((setup.date - world.date).days) > MAX_JUMP_DAYS and not (
        battle and battle.date == setup.date
    ):
        raise Refusal(
            f"That is over ten years from {day(world.date)}. Check the year.", field="date"
        )
    numbers = [number for side in setup.sides for number in side.posses]
    named = [number for number, fielded in setup.fielding.fielded.items() if fielded]
    wanted = None if everyone else [*named, *setup.fielding.leaders.values()]
    contingents = muster(world, numbers, setup.date, battle, wanted)
    creatures = {slug for side in setup.sides for slug in side.creatures}
    if set(numbers) - set(contingents) or creatures - set(rules.creatures):
        raise Refusal("One of those posses or creatures is not in this campaign.")
    return line_up(
        rules,
        (
            (
                Side(
                    position=position,
                    creatures=dict(side.creatures),
                    outsider=side.outsider,
                    outsider_rating=side.outsider_rating,
                    steps_override=side.steps_override,
                    override_reason=side.override_reason,
                ),
                [refield(rules, contingents[number], setup.fielding) for number in side.posses],
            )
            for position, side in enumerate(setup.sides)
            if side
        ),
    )


def lineup_problems(lineup: Lineup) -> Iterator[str]:
    if not 2 <= len(lineup.flanks) <= MAX_SIDES:
        yield f"A battle has 2 to {MAX_SIDES} sides. Choose who is on each."
    elif not lineup.posses:
        yield "A battle needs at least one posse."
    for posse, times in Counter(lineup.posses).items():
        if times > 1:
            yield f"{posse.name} can be on one side only."
    for contingent in lineup.contingents:
        if contingent.card and contingent.posse.archived:
            yield f"{contingent.posse.name} is archived. Restore it first."
        if all(fighter.is_mount for fighter in contingent.fielded):
            yield f"{contingent.posse.name} must field at least one character."
        for fighter in contingent.fielded:
            if isinstance(fighter.card, MountCard) and (until := fighter.card.facts.down_until):
                yield f"{fighter.name} is down until {day(until)}. Revive it, or leave it behind."
    for flank in lineup.flanks:
        if flank.side.steps_override is not None and not flank.side.override_reason:
            yield f"Give a reason for setting the underdog steps of {flank.name}."


def setup_stamp(battle: Battle, lineup: Lineup, *, report: bool = True) -> str:
    sides = [
        (flank.position, flank.name, flank.side.outsider_rating, flank.side.steps_override)
        for flank in lineup.flanks
    ]
    benched = [
        each.number
        for part in lineup.contingents
        for each in part.fighters
        if not (each.fielded or each.extra)
    ]
    return stamp_of(
        battle.name,
        battle.date,
        battle.night,
        report and battle.report,
        battle.played_on,
        sides,
        benched,
    )
