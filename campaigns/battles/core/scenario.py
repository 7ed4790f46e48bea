"""A battle's scenario as it is set up: what a Showdown brings and warns of, and its words."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from campaigns.battles.core.lineup import Lineup
from campaigns.battles.core.setup import Setup, SideSetup
from campaigns.battles.core.zones import zone_sides
from rules.engine import scenarios
from rules.engine.rulebook import Rules
from rules.engine.scenarios import Roll, Scenario
from rules.engine.schema.scenarios import MAX_SIDES
from rules.engine.words import listed
from rules.pages.briefing import round_limit


def with_scenario(rules: Rules, setup: Setup, old: Scenario) -> Setup:
    """Fits the sides and the scenario to each other. `old` is the one that the battle has had."""
    scenario, sides = setup.scenario, list(setup.sides)
    if scenario.showdown != old.showdown:
        sides = _swap_opposition(sides, _opposition(rules, old), _opposition(rules, scenario))
    objective = scenarios.objective_of(rules, scenario)
    used = [position for position, side in enumerate(sides) if side]
    if not (objective and objective.roles and used):
        scenario = replace(scenario, role_side=0)
    elif scenario.role_side not in used:
        scenario = replace(scenario, role_side=used[0])
    if old.to_beat is not None:
        scenario = replace(
            scenario, to_beat=old.to_beat if scenario.objective == old.objective else None
        )
    if not scenario.rolls and not scenario.showdown:
        kept = (each for each in old.rolls if _still_stands(each, old, scenario))
        scenario = replace(scenario, rolls=tuple(kept))
    return replace(setup, sides=tuple(sides), scenario=scenario)


def _opposition(rules: Rules, scenario: Scenario) -> SideSetup:
    showdown, heads = rules.showdowns.get(scenario.showdown), dict[str, int]()
    for group in showdown.opposition if showdown else ():
        heads[group.creature] = heads.get(group.creature, 0) + group.count
    return SideSetup(creatures=heads)


def _swap_opposition(sides: list[SideSetup], old: SideSetup, new: SideSetup) -> list[SideSetup]:
    """The old one stays if people have changed it. The new one takes the last side."""
    if old and old in sides:
        sides[sides.index(old)] = SideSetup()
    if not new or new in sides:
        return sides
    sides += [SideSetup()] * (MAX_SIDES - len(sides))
    after = max((position + 1 for position, side in enumerate(sides) if side), default=1)
    free = [
        position for position in (*range(after, MAX_SIDES), *range(after)) if not sides[position]
    ]
    if free:
        sides[free[0]] = new
    return sides


def _still_stands(roll: Roll, old: Scenario, new: Scenario) -> bool:
    if roll.part == "feature":
        return old.features[:1] == new.features[:1]
    return bool(getattr(old, roll.part) == getattr(new, roll.part))


def showdown_warnings(lineup: Lineup) -> Iterator[str]:
    showdown = lineup.rules.showdowns.get(lineup.scenario.showdown)
    if showdown is None or len(lineup.sides) < 2:
        return
    brought = []
    for each in lineup.lineup_posses:
        mounts = sum(fighter.is_mount for fighter in each.fielded)
        brought.append(
            scenarios.Fielded(each.name, len(each.fielded) - mounts, mounts, each.rating)
        )
    sides = sum(bool(side.lineup_posses or side.row.outsider) for side in lineup.sides)
    yield from scenarios.showdown_warnings(showdown, brought, sides)
    if showdown.opposition and not any(side.herds for side in lineup.sides):
        yield f"{showdown.name} has its own opposition, which needs a side and has none here."


class ScenarioLine(NamedTuple):
    # What "Roll again" sends.
    part: str
    name: str
    detail: str
    roll: Roll | None

    @property
    def label(self) -> str:
        return self.part.capitalize()


def scenario_lines(lineup: Lineup) -> list[ScenarioLine]:
    """The Deployment, the Objective and the Features, each as one line."""
    rules, scenario = lineup.rules, lineup.scenario
    deployment, objective, features, _ = scenarios.parts_of(rules, scenario)
    rolls: dict[str, Roll] = {each.part: each for each in scenario.rolls}
    about = []
    if objective:
        about.append(round_limit(objective))
        if scenario.to_beat is not None:
            about.append(f"Score more than {scenario.to_beat}, or be the last side standing")
        if objective.roles:
            first = [side.name for side in lineup.sides if side.position == scenario.role_side]
            about.append(f"{objective.roles[0].name}: {listed(first)}")
    later = [each for each in features.values() if each.from_round > 1]
    lines = [
        ("deployment", deployment.name if deployment else "Edge", ""),
        ("objective", objective.name if objective else "Shootout", " · ".join(about)),
        (
            "feature",
            listed(each.name for each in features.values()) or "None",
            " · ".join(
                f"{each.name} from round {each.from_round}"
                if len(features) > 1
                else f"from round {each.from_round}"
                for each in later
            ),
        ),
    ]
    return [ScenarioLine(part, name, detail, rolls.get(part)) for part, name, detail in lines]


def title_of(lineup: Lineup) -> str:
    """For a battle that nobody has named."""
    showdown, sides = lineup.rules.showdowns.get(lineup.scenario.showdown), zone_sides(lineup)
    if showdown is None:
        return lineup.matchup
    names = " v ".join(side.name for side in sides)
    return showdown.name if len(sides) > 2 else f"{showdown.name}: {names}"


def scenario_words(lineup: Lineup) -> str:
    """A sentence or two for the journal."""
    scenario = lineup.scenario
    if not scenario:
        return "It has no scenario."
    private = " Each posse has a private objective." if scenario.private else ""
    if showdown := lineup.rules.showdowns.get(scenario.showdown):
        return f"Showdown: {showdown.name}.{private}"
    lines = [each for each in scenario_lines(lineup) if each.part != "feature" or scenario.features]
    return " ".join(f"{each.label}: {each.name}." for each in lines) + private
