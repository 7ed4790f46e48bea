"""What a scenario's players are told, and the figures of its rule pages."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.engine import scenarios
from rules.engine.drawing import CAMP_WIDTH, Drawing, drawing_of
from rules.engine.rulebook import E, Rules, offered
from rules.engine.scenarios import EDGE, Parts, Scenario
from rules.engine.schema.scenarios import (
    MAX_FEATURES,
    MAX_SIDES,
    TABLE_INCHES,
    CreatureGroup,
    Feature,
    Objective,
    Role,
    Showdown,
    Tally,
)
from rules.engine.words import capital, counted, listed, money

# How many sides the rule page draws in camps.
_CAMPS_SHOWN = 5


class BriefedSide(NamedTuple):
    zone: int
    name: str
    role: Role | None


@dataclass(frozen=True, slots=True)
class Briefing:
    parts: Parts
    drawing: Drawing
    sides: list[BriefedSide]
    features: list[Feature]
    scored: bool
    # How a job is won, where it has a score to beat.
    to_win: str = ""

    @property
    def crowded(self) -> bool:
        """Whether the Deployment's rule for three or more sides applies."""
        return len(self.sides) > 2


def briefing_of(rules: Rules, scenario: Scenario, names: Mapping[int, str]) -> Briefing:
    """`names` are those of the sides that take a zone, by their position in the battle."""
    parts = scenarios.parts_of(rules, scenario)
    sides = [
        BriefedSide(zone, name, scenarios.role_of(rules, scenario, position))
        for zone, (position, name) in enumerate(names.items(), start=1)
    ]
    drawing = drawing_of(parts.deployment, parts.objective, len(sides))
    features = sorted(parts.features.values(), key=lambda each: each.from_round)
    to_win = (
        f"The foes count nothing. Score more than {scenario.to_beat} to win, "
        "or be the last side standing."
    )
    scored = scenarios.is_scored(rules, scenario)
    return Briefing(
        parts, drawing, sides, features, scored, to_win * (scenario.to_beat is not None)
    )


def round_limit(objective: Objective | None) -> str:
    if not (objective and objective.rounds):
        return "No round limit"
    extra = f", and one more on {objective.extra_round_on}+" if objective.extra_round_on else ""
    return counted(objective.rounds, "round") + extra


def tally_worth(tally: Tally) -> str:
    each = [counted(tally.points, "point")] * bool(tally.points)
    each += [money(tally.pay)] * bool(tally.pay)
    most = f", {tally.most} {'in all' if tally.shared else 'at most'}" if tally.most else ""
    return f"{listed(each) or 'nothing'} each{most}"


def creature_words(rules: Rules, groups: Iterable[CreatureGroup]) -> str:
    return listed(
        rules.creatures[each.creature].name + f" x{each.count}" * (each.count > 1)
        for each in groups
    )


def feature_effects(rules: Rules, feature: Feature) -> str:
    """What the table applies by itself, in a sentence or three."""
    told = ["It is Night."] * feature.night
    if feature.effects.active:
        told.append(f"For everyone: {feature.effects.words.removesuffix('.')}.")
    if feature.creatures:
        told.append(f"On nobody's side: {creature_words(rules, feature.creatures)}.")
    return " ".join(told)


def showdown_limits(showdown: Showdown) -> str:
    least, most = showdown.least_sides, showdown.most_sides
    limits = [counted(most, "side") if least == most else f"{least} to {most} sides"]
    if showdown.most_characters:
        limits.append(f"at most {counted(showdown.most_characters, 'character')} a posse")
    if showdown.most_rating:
        limits.append(f"ratings up to {money(showdown.most_rating)}")
    return capital("; ".join(limits + ["no dinomounts"] * showdown.no_dinomounts)) + "."


def _rolled(table: Mapping[str, E]) -> list[tuple[str, E, str]]:
    return [(slug, table[slug], faces) for slug, faces in scenarios.rolled_on(table).items()]


def frame(rules: Rules) -> dict[str, Any]:
    return {
        "offers_any": scenarios.has_scenarios(rules),
        "inches": TABLE_INCHES,
        "most_features": MAX_FEATURES,
        "most_sides": MAX_SIDES,
        "camp_width": CAMP_WIDTH,
        "camps": drawing_of(rules.deployments.get(EDGE), sides=_CAMPS_SHOWN),
    }


def deployments(rules: Rules) -> dict[str, Any]:
    return {"rows": [(*row, drawing_of(row[1])) for row in _rolled(rules.deployments)]}


def objectives(rules: Rules) -> dict[str, Any]:
    return {"rows": [(*row, drawing_of(None, row[1])) for row in _rolled(rules.objectives)]}


def features(rules: Rules) -> dict[str, Any]:
    return {"rows": _rolled(rules.features)}


def private_objectives(rules: Rules) -> dict[str, Any]:
    return {"rows": list(offered(rules.private_objectives).items())}


def showdowns(rules: Rules) -> dict[str, Any]:
    rows = []
    for slug, showdown in offered(rules.showdowns).items():
        parts = scenarios.parts_of(rules, scenarios.from_showdown(rules, slug))
        drawing = drawing_of(parts.deployment, parts.objective, showdown.least_sides)
        rows.append((slug, showdown, parts, list(parts.features.items()), drawing))
    return {"rows": rows}
