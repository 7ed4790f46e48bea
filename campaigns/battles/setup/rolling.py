"""Rolls a scenario. The battle stores the faces before anyone sees what they chose."""

import random
from collections.abc import Sequence
from typing import Any, NamedTuple

from campaigns.battles.core.lineup import Lineup
from campaigns.battles.core.scenario import scenario_lines
from campaigns.battles.core.setup import Setup, SideSetup
from campaigns.models import Battle
from posses.core.acts import version_hash
from posses.models import Status
from rules.engine import dice, scenarios
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules
from rules.engine.scenarios import PARTS, RolledPart, Scenario
from rules.engine.words import counted, listed


class ScenarioDice(NamedTuple):
    """The parts to roll. Without faces, the server rolls."""

    parts: Sequence[RolledPart] = PARTS
    faces: dice.Faces = ()
    rng: random.Random | None = None

    def roll(self, rules: Rules, scenario: Scenario) -> Scenario:
        needed = scenarios.dice_needed(rules, self.parts)
        if self.faces and needed and len(self.faces) != needed:
            raise Refusal(
                f"That takes {counted(needed, 'die', 'dice')}, for the "
                f"{listed(part.capitalize() for part in self.parts)}, "
                f"and you gave {len(self.faces)}.",
                field="dice",
            )
        faces = self.faces or dice.roll(needed, self.rng)
        return scenarios.rolled(rules, faces, scenario, self.parts, typed=bool(self.faces))

    def words(self, lineup: Lineup) -> str:
        told = [
            f"{line.label} {' and '.join(map(str, line.roll.faces))}, {line.name}"
            for line in scenario_lines(lineup)
            if line.roll and line.part in self.parts
        ]
        return (
            f"{'Typed from real dice' if self.faces else 'The server rolled'}: {'; '.join(told)}."
        )


def unchosen(rules: Rules, scenario: Scenario) -> tuple[RolledPart, ...]:
    """What a new battle's roll decides, since a part that people chose stands."""
    if scenario.showdown:
        raise Refusal("A Showdown leaves nothing to roll. Plan it, or start it.", field="showdown")
    chosen = (scenario.deployment, scenario.objective, scenario.features)
    parts = tuple(part for part, value in zip(PARTS, chosen, strict=True) if not value)
    if not parts:
        raise Refusal("You have chosen every part, which leaves nothing to roll.", field="dice")
    return parts


def can_roll(battle: Battle, rules: Rules) -> bool:
    """Until the first thing is recorded. After that, an edit changes the scenario."""
    if battle.threat or not scenarios.has_scenarios(rules):
        return False
    if battle.status == Status.STARTED:
        return not (battle.sheet or battle.events.filter(void=False).exists())
    return battle.status == Status.PLANNED


def scenario_version(battle: Battle) -> str:
    return version_hash(Scenario.from_data(battle.scenario).as_data())


def setup_of(battle: Battle, lineup: Lineup) -> Setup:
    """The battle as it is. It names no fielding, which so stays as it was."""
    sides = [SideSetup()] * (max(side.position for side in lineup.sides) + 1)
    for side in lineup.sides:
        row = side.row
        sides[side.position] = SideSetup(
            tuple(each.number for each in side.lineup_posses),
            row.creatures,
            row.outsider,
            row.outsider_rating,
            row.steps_override,
            row.override_reason,
        )
    names = ("night", "name", "report", "played_on", "cell", "where")
    details: dict[str, Any] = {name: getattr(battle, name) for name in names}
    return Setup(tuple(sides), battle.date, scenario=lineup.scenario, **details)
