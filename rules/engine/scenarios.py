"""A battle's scenario: rolling it, scoring it and paying for it. A side is its position, from 0."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from pydantic import TypeAdapter

from rules.engine.dice import SIDES, Faces, require_count
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules, offered
from rules.engine.schema.base import Entry
from rules.engine.schema.scenarios import (
    MAX_FEATURES,
    MAX_TALLY,
    Deployment,
    Feature,
    Objective,
    Role,
    Showdown,
    Tally,
)
from rules.engine.words import counted, listed, money

RolledPart = Literal["deployment", "objective", "feature"]
PARTS: tuple[RolledPart, ...] = ("deployment", "objective", "feature")
# What a battle plays when nothing is chosen.
EDGE, SHOOTOUT = "edge", "shootout"
# From a tally's key to its count, for one side.
Tallies = Mapping[str, int]


@dataclass(frozen=True)
class Roll:
    """The dice that chose a part. `typed` dice were the players' own."""

    part: RolledPart
    faces: Faces
    typed: bool = False
    by: str = ""


@dataclass(frozen=True)
class Scenario:
    """Slugs, as a battle stores them. An empty one plays as Edge and Shootout."""

    deployment: str = ""
    objective: str = ""
    features: tuple[str, ...] = ()
    showdown: str = ""
    # Whether private objectives are dealt.
    private: bool = False
    # The side that takes the first role, where the Objective has roles.
    role_side: int = 0
    rolls: tuple[Roll, ...] = ()
    # For a job: the first side's foes count no tallies, and have this score.
    to_beat: int | None = None

    def __bool__(self) -> bool:
        return any((self.deployment, self.objective, self.features, self.showdown, self.private))

    def as_data(self) -> dict[str, Any]:
        data: dict[str, Any] = _STORED.dump_python(self, mode="json", exclude_defaults=True)
        return data

    @staticmethod
    def from_data(data: object) -> "Scenario":
        """Raises pydantic's `ValidationError`."""
        return _STORED.validate_python(data or {})


_STORED = TypeAdapter(Scenario)


class Parts(NamedTuple):
    """A scenario's entries. A rulebook with no scenarios has none of them."""

    deployment: Deployment | None
    objective: Objective | None
    features: dict[str, Feature]
    showdown: Showdown | None


def parts_of(rules: Rules, scenario: Scenario) -> Parts:
    return Parts(
        rules.deployments.get(scenario.deployment or EDGE),
        objective_of(rules, scenario),
        {slug: rules.features[slug] for slug in scenario.features if slug in rules.features},
        rules.showdowns.get(scenario.showdown),
    )


def objective_of(rules: Rules, scenario: Scenario) -> Objective | None:
    # A battle with no Objective never takes the limit or tallies that a club gives Shootout.
    found = rules.objectives.get(scenario.objective or SHOOTOUT)
    return found if scenario.objective or (found and not (found.tallies or found.rounds)) else None


def name_of(rules: Rules, scenario: Scenario) -> str:
    """The Showdown's name, or else the Objective's. Empty with no scenario."""
    named = rules.showdowns.get(scenario.showdown) or objective_of(rules, scenario)
    return named.name if scenario and named else ""


def has_scenarios(rules: Rules) -> bool:
    return any(_table(rules, part) for part in PARTS)


def problems(rules: Rules, scenario: Scenario) -> list[str]:
    """Why these rules cannot play it. A retired entry still can be."""
    named: list[tuple[str, str, Mapping[str, Entry]]] = [
        ("Deployment", scenario.deployment, rules.deployments),
        ("Objective", scenario.objective, rules.objectives),
        ("Showdown", scenario.showdown, rules.showdowns),
        *(("Feature", slug, rules.features) for slug in scenario.features),
    ]
    found = [
        f'These rules have no {noun} "{slug[:60]}".'
        for noun, slug, table in named
        if slug and slug not in table
    ]
    if len(scenario.features) > MAX_FEATURES:
        found.append(f"A battle has at most {MAX_FEATURES} Features.")
    return found


def _table(rules: Rules, part: str) -> list[str]:
    return list(offered(getattr(rules, f"{part}s")))


def dice_for(entries: int) -> int:
    """House: a table of more than 12 takes a second D12."""
    return 0 if not entries else 1 if entries <= SIDES else 2


def pick(slugs: Sequence[str], faces: Sequence[int]) -> str:
    """House: the entries share the die's faces in order, as evenly as they can."""
    place = 0
    for face in faces:
        place = place * SIDES + face - 1
    return slugs[place * len(slugs) // int(SIDES ** len(faces))]


def rolled_on(table: Mapping[str, Entry]) -> dict[str, str]:
    return faces_of(list(offered(table)))


def faces_of(slugs: Sequence[str]) -> dict[str, str]:
    """The faces that pick each: "1-2", or with two dice "1·1 to 1·12"."""
    faces = range(1, SIDES + 1)
    one = dice_for(len(slugs)) == 1
    rolls = [(a,) for a in faces] if one else [(a, b) for a in faces for b in faces]
    found: dict[str, list[str]] = {}
    for roll in rolls if slugs else ():
        found.setdefault(pick(slugs, roll), []).append("·".join(map(str, roll)))
    between = "-" if one else " to "
    return {slug: between.join(dict.fromkeys([on[0], on[-1]])) for slug, on in found.items()}


def dice_needed(rules: Rules, parts: Iterable[RolledPart] = PARTS) -> int:
    return sum(dice_for(len(_table(rules, part))) for part in parts)


def rolled(
    rules: Rules,
    faces: Sequence[int],
    scenario: Scenario | None = None,
    parts: Sequence[RolledPart] = PARTS,
    *,
    typed: bool = False,
    by: str = "",
) -> Scenario:
    """`scenario` with those parts rolled. It is then no longer a Showdown."""
    if not (needed := dice_needed(rules, parts)):
        raise Refusal(
            "These rules have none to roll. A game master can add some, under Rules.", field="dice"
        )
    require_count(faces, needed)
    scenario = Scenario() if scenario is None else replace(scenario, showdown="")
    left = tuple(faces)
    for part in parts:
        slugs = _table(rules, part)
        if count := dice_for(len(slugs)):
            used, left = left[:count], left[count:]
            slug = pick(slugs, used)
            chosen: dict[str, Any] = {"features": (slug,)} if part == "feature" else {part: slug}
            others = [roll for roll in scenario.rolls if roll.part != part]
            scenario = replace(scenario, **chosen, rolls=(*others, Roll(part, used, typed, by)))
    return scenario


def from_showdown(rules: Rules, slug: str, *, private: bool = False) -> Scenario:
    showdown = rules.showdowns[slug]
    return Scenario(showdown.deployment, showdown.objective, showdown.features, slug, private)


class Fielded(NamedTuple):
    """What a posse brings to a battle."""

    name: str
    characters: int
    dinomounts: int
    rating: int


def showdown_warnings(showdown: Showdown, posses: Iterable[Fielded], sides: int) -> list[str]:
    """`sides` counts those that have a posse."""
    found = []
    if sides < showdown.least_sides:
        found.append(f"{showdown.name} is for at least {counted(showdown.least_sides, 'side')}.")
    if sides > showdown.most_sides:
        found.append(f"{showdown.name} is for at most {counted(showdown.most_sides, 'side')}.")
    for posse in posses:
        broken = []
        if showdown.no_dinomounts and posse.dinomounts:
            broken.append(("no dinomounts", counted(posse.dinomounts, "dinomount")))
        if (most := showdown.most_characters) and posse.characters > most:
            broken.append((counted(most, "character"), counted(posse.characters, "character")))
        if (most := showdown.most_rating) and posse.rating > most:
            broken.append((f"a rating of {money(most)}", f"a rating of {money(posse.rating)}"))
        if broken:
            allowed, brought = map(listed, zip(*broken, strict=True))
            found.append(f"{showdown.name} allows {allowed}. {posse.name} would field {brought}.")
    return found


def role_of(rules: Rules, scenario: Scenario, side: int) -> Role | None:
    objective = objective_of(rules, scenario)
    return objective.roles[side != scenario.role_side] if objective and objective.roles else None


def tallies_of(rules: Rules, scenario: Scenario, side: int) -> list[Tally]:
    """Those that this side may score."""
    if side and scenario.to_beat is not None:
        return []
    objective = objective_of(rules, scenario)
    role = "first_role" if side == scenario.role_side else "second_role"
    tallies = objective.tallies if objective else ()
    return [tally for tally in tallies if tally.role in ("every_side", role)]


def is_scored(rules: Rules, scenario: Scenario) -> bool:
    """If not, the last side standing wins."""
    objective = objective_of(rules, scenario)
    return bool(objective and objective.tallies)


def count_of(
    tally: Tally, kills: int, leaders: int = 0, creatures: int = 0, departures: int = 0
) -> int:
    """A side's `kills` include its `leaders` and `creatures`. 0 for a tally kept by hand."""
    counts = {
        "by_hand": 0,
        "kills": kills,
        "leaders": leaders,
        "other_kills": kills - leaders,
        "creatures": creatures,
        "departures": departures,
    }
    return _held(tally, counts[tally.counts])


def _held(tally: Tally, count: int) -> int:
    return max(0, min(count, tally.most or MAX_TALLY))


def pooled(objective: Objective | None, tally: Tally, by_side: Mapping[int, Tallies]) -> int:
    """How much of a shared most the sides have between them. 0 for a tally that has none."""
    keys = objective.pool_of(tally) if objective and tally.most else []
    return sum(tallies.get(key, 0) for tallies in by_side.values() for key in keys * tally.shared)


def tally_problems(rules: Rules, scenario: Scenario, by_side: Mapping[int, Tallies]) -> list[str]:
    """Counts that pass a tally's most."""
    objective, found = objective_of(rules, scenario), []
    for tally in objective.tallies if objective else ():
        count = max((tallies.get(tally.key, 0) for tallies in by_side.values()), default=0)
        most, together = tally.most or MAX_TALLY, pooled(objective, tally, by_side)
        if count and together > most:
            found.append(
                f"{tally.name}: there are only {most} to share, and that makes {together}."
            )
        elif count > most:
            found.append(f"{tally.name}: a side has at most {most}, not {count}.")
    return found


def score(rules: Rules, scenario: Scenario, side: int, tallies: Tallies) -> int:
    if side and scenario.to_beat is not None:
        return scenario.to_beat
    open_to = tallies_of(rules, scenario, side)
    return sum(tally.points * _held(tally, tallies.get(tally.key, 0)) for tally in open_to)


def proposed_results(scores: Mapping[int, int]) -> dict[int, Literal["win", "draw", "loss"]]:
    """The highest score wins, sides tied for it draw, and the rest lose."""
    best = max(scores.values(), default=0)
    tied = list(scores.values()).count(best) > 1
    return {
        side: "loss" if points < best else "draw" if tied else "win"
        for side, points in scores.items()
    }


class ObjectivePay(NamedTuple):
    """For each posse of a side. `lines` are each paying tally and its count, before the cap."""

    total: int
    lines: tuple[tuple[Tally, int], ...]
    capped: bool


def objective_pay(rules: Rules, scenario: Scenario, side: int, tallies: Tallies) -> ObjectivePay:
    lines = tuple(
        (tally, count)
        for tally in tallies_of(rules, scenario, side)
        if tally.pay and (count := _held(tally, tallies.get(tally.key, 0)))
    )
    earned, most = sum(tally.pay * count for tally, count in lines), rules.pay.most_scenario_pay
    return ObjectivePay(min(earned, most), lines, earned > most)
