"""The table at one moment."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules.engine import scenarios
from rules.engine.attacks import Plan
from rules.engine.checks import still_to_roll, turn_order
from rules.engine.dice import Faces
from rules.engine.dinomounts import mounted
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules
from rules.engine.schema.scenarios import MAX_TALLY, Feature, Objective, Tally
from rules.engine.stats import Source, Stat, Term, stat, terms_of, total_of
from rules.engine.table.events import Aim
from rules.engine.table.models import Model, creature_model, own_stats, take_condition

# The side of creatures that come in on nobody's side. It goes last.
WILD = 9


class Line(NamedTuple):
    """An event as the log tells it."""

    text: str
    faces: Faces = ()
    hits_on: int = 0
    # An attack whose hits were counted, with no faces.
    counted: bool = False


class TableFeature(NamedTuple):
    slug: str
    feature: Feature
    in_force: bool


@dataclass(frozen=True, slots=True)
class TallyLine:
    """One side's count of one tally."""

    key: str
    tally: Tally
    count: int
    by_hand: bool
    # It can go no higher.
    full: bool


@dataclass(slots=True)
class TableSide:
    name: str
    # What it adds to surprise, besides its models' traits and gear.
    modifiers: tuple[Term, ...] = ()
    # Whether some of its models are not recorded in the battle.
    outsider: bool = False
    totals: list[int] = field(default_factory=list)
    # What has been tallied by hand, by the tally's key.
    tapped: dict[str, int] = field(default_factory=dict)


@dataclass(slots=True)
class Held:
    """An attack whose faces wait for re-rolls."""

    aim: Aim
    plans: list[Plan]
    faces: Faces


@dataclass(slots=True)
class Table:
    rules: Rules
    sides: dict[int, TableSide]
    models: dict[str, Model] = field(default_factory=dict)
    # By the posse's number.
    rerolls: dict[int, int] = field(default_factory=dict)
    posses: dict[int, str] = field(default_factory=dict)
    held: dict[int, Held] = field(default_factory=dict)
    round: int = 1
    last_side: int | None = None
    ended: bool = False
    # The scenario's markers, and those typed so far.
    marker_words: tuple[str, ...] = ()
    scenario: scenarios.Scenario = field(default_factory=scenarios.Scenario)
    # From the battle's start, or since a Feature brought it.
    night: bool = False
    # The effects of the Features in force.
    conditions: tuple[Source, ...] = ()
    # Whether the roll for one more round won it. None until it is made.
    extra_round: bool | None = None

    def copy(self) -> "Table":
        """One that can be played on while this one stays as it is."""
        return replace(
            self,
            sides={
                n: replace(side, totals=[*side.totals], tapped={**side.tapped})
                for n, side in self.sides.items()
            },
            models={
                key: replace(model, empty={*model.empty}, used={*model.used})
                for key, model in self.models.items()
            },
            rerolls={**self.rerolls},
            held={number: replace(held) for number, held in self.held.items()},
        )

    def add(self, models: Sequence[Model]) -> None:
        """Riders start in the saddle, unless a Wound says otherwise."""
        self.models |= {model.key: model for model in models}
        for mount in models:
            rider = self.models.get(str(mount.dinomount.facts.rider)) if mount.dinomount else None
            if rider and not (mount.has("starts_on_foot") or rider.has("starts_on_foot")):
                mount.partner, rider.partner = rider.key, mount.key

    def add_creatures(self, side: int, slug: str, head: int, stem: str) -> list[Model]:
        creature = self.rules.creatures[slug]
        before = sum(model.creature == creature for model in self.models.values())
        names = [f"{creature.name} {before + n}" for n in range(1, head + 1)]
        models = [
            creature_model(
                self.rules, slug, f"{stem}-{n}", name if before or head > 1 else creature.name, side
            )
            for n, name in enumerate(names, start=1)
        ]
        self.add(models)
        for model in models:
            for source in self.conditions:
                take_condition(self.rules, model, source)
        return models

    def model(self, key: str) -> Model:
        if key not in self.models:
            raise Refusal("That one is not on the table.")
        return self.models[key]

    def standing(self, key: str, field: str | None = None) -> Model:
        model = self.model(key)
        if model.out:
            raise Refusal(f"{model.name} has been Taken Out of Action.", field=field)
        if model.gone:
            raise Refusal(f"{model.name} has left the table.", field=field)
        return model

    def enemies_of(self, model: Model) -> list[Model]:
        """Those who could have the kill, fallen or not."""
        return [e for e in self.models.values() if e.side != model.side and not e.dinomount]

    def partner(self, model: Model) -> Model | None:
        return self.models.get(model.partner)

    def part(self, model: Model) -> None:
        """Of a rider and a mount."""
        if other := self.partner(model):
            for each in (model, other):
                each.partner, each.tests_due, each.panic = "", 0, ""

    def stats(self, model: Model) -> tuple[Stat, ...]:
        """As they are now: Movement, AR, Courage and Skill, or a dinomount's bonuses and Fear."""
        if model.dinomount:
            return model.worn().stats
        movement, armor, courage, skill, _ = own_stats(self.rules, model)
        if model.character and (mount := self.partner(model)):
            movement, armor, _ = mounted(self.rules, model.character, mount.worn()).stats
        if model.rushing:
            movement = stat(
                movement.name, (movement.value, "as usual"), [(movement.value, model.rushing)]
            )
        return movement, armor, courage, skill

    def armor(self, model: Model) -> int:
        if model.dinomount:
            bare = self.rules.mounts.riderless_armor + model.worn().armor.value
            bare = max(bare + total_of(model.conditions, "armor"), 0)
            return min(bare, self.rules.character.max_armor)
        return self.stats(model)[1].value

    def surprise(self, side: int) -> Stat:
        # One trait or piece of gear counts once, however many on the side have it.
        own = (model for model in self.models.values() if model.side == side)
        terms = dict.fromkeys(term for model in own for term in terms_of(model.sources, "surprise"))
        added = stat("Surprise", (0, "base"), [*self.sides[side].modifiers, *terms])
        return replace(added, terms=added.terms[1:] or added.terms)

    @property
    def _totals(self) -> dict[int, list[int]]:
        return {place: side.totals for place, side in self.sides.items() if place != WILD}

    @property
    def to_roll(self) -> list[int]:
        return still_to_roll(self._totals)

    @property
    def order(self) -> list[int]:
        return [*turn_order(self._totals), *([WILD] if WILD in self.sides else [])]

    def waiting(self, side: int) -> list[Model]:
        return [
            each
            for each in self.models.values()
            if each.side == side and each.acts and not each.acted
        ]

    @property
    def turn(self) -> int | None:
        order = self.order
        start = order.index(self.last_side) + 1 if self.last_side in order else 0
        return next((side for side in order[start:] + order[:start] if self.waiting(side)), None)

    def turn_of(self, model: Model) -> str:
        """It changes when the model acts, and when a round begins."""
        return f"{self.round}-{'acted' if model.acted else 'ready'}"

    @property
    def surprise_rolls(self) -> int:
        return sum(len(side.totals) for side in self.sides.values())

    @property
    def fallen(self) -> dict[str, str]:
        """Each fallen model's killer, by their keys."""
        return {model.key: model.killer for model in self.models.values() if model.out}

    def end_turn(self, model: Model) -> None:
        model.acted, model.rushing, model.order, self.last_side = True, "", 0, model.side
        for each in (model, self.partner(model)):
            if each and each.panic != "due":
                each.panic = ""

    def next_round(self) -> None:
        for model in self.models.values():
            model.acted, model.rushing, model.order = False, "", 0
            # A whole round has passed, so its turn has too, even if nobody recorded it.
            if model.panic != "due" and model.panic_round < self.round:
                model.panic = ""
        self.round, self.last_side = self.round + 1, None

    @property
    def winner(self) -> int | None:
        """The one side with anyone standing, if only one has."""
        # Where there is a score, leaving the table is no defeat. Wandering creatures never win.
        standing = (e for e in self.models.values() if not (e.out or e.dinomount or e.wanders))
        left = {model.side for model in standing if not model.gone or self.scored}
        left |= {place for place, side in self.sides.items() if side.outsider}
        return left.pop() if len(left) == 1 else None

    @property
    def objective(self) -> Objective | None:
        return scenarios.objective_of(self.rules, self.scenario)

    @property
    def features(self) -> list[TableFeature]:
        features = scenarios.parts_of(self.rules, self.scenario).features
        return [
            TableFeature(slug, each, each.from_round <= self.round)
            for slug, each in features.items()
        ]

    @property
    def limit(self) -> int | None:
        """The last round, as far as is known."""
        objective = self.objective
        return objective.rounds + bool(self.extra_round) if objective and objective.rounds else None

    @property
    def _is_past_limit(self) -> bool:
        return self.limit is not None and self.round > self.limit

    @property
    def extra_round_due(self) -> int:
        """What a D12 needs for one more round, or 0 if no such roll is due."""
        due = self._is_past_limit and self.extra_round is None
        return (self.objective.extra_round_on or 0) if due and self.objective else 0

    @property
    def time_is_up(self) -> bool:
        """People may play on all the same."""
        return self._is_past_limit and not self.extra_round_due

    @property
    def shown_round(self) -> int:
        """The round after the last one counts only once someone acts in it."""
        begun = any(model.acted for model in self.models.values())
        return self.round - (self.limit == self.round - 1 and not begun)

    @property
    def is_decided(self) -> bool:
        """Whether there is nothing left to play for."""
        nobody = not any(model.acts and not model.wanders for model in self.models.values())
        outsiders = any(side.outsider for side in self.sides.values())
        return self.time_is_up or self.winner is not None or (nobody and not outsiders)

    @property
    def scored(self) -> bool:
        return scenarios.is_scored(self.rules, self.scenario)

    @property
    def goes_by_score(self) -> bool:
        """House: the last side standing wins a job, whatever the score."""
        return self.scored and (self.scenario.to_beat is None or self.winner is None)

    @property
    def tallies(self) -> dict[int, dict[str, int]]:
        """Each side's counts, by the tally's key."""
        sides = [place for place in self.sides if place != WILD] if self.scored else []
        return {side: self._counts(side) for side in sides}

    def _counts(self, side: int) -> dict[str, int]:
        models = self.models.values()
        kills = [each for each in models if each.killer and self.models[each.killer].side == side]
        facts = (
            len(kills),
            sum(bool(each.character and each.character.facts.leader) for each in kills),
            sum(bool(each.creature) for each in kills),
            sum(each.gone and each.side == side and not each.dinomount for each in models),
        )
        tapped = self.sides[side].tapped
        return {
            each.key: min(
                scenarios.count_of(each, *facts) + tapped.get(each.key, 0), each.most or MAX_TALLY
            )
            for each in scenarios.tallies_of(self.rules, self.scenario, side)
        }

    def tally_lines(self, side: int) -> list[TallyLine]:
        counts = self.tallies
        # Kills by and of those who are not on the cards cannot count themselves.
        outsiders = any(each.outsider for each in self.sides.values())

        def line(tally: Tally) -> TallyLine:
            count, together = (
                counts[side][tally.key],
                scenarios.pooled(self.objective, tally, counts),
            )
            full = max(count, together) >= (tally.most or MAX_TALLY)
            return TallyLine(tally.key, tally, count, tally.by_hand or outsiders, full)

        open_to = scenarios.tallies_of(self.rules, self.scenario, side) if side in counts else []
        return [line(tally) for tally in open_to]

    @property
    def scores(self) -> dict[int, int]:
        return {
            side: scenarios.score(self.rules, self.scenario, side, counts)
            for side, counts in self.tallies.items()
        }

    @property
    def results(self) -> dict[int, str]:
        """As the score proposes them, or else the last side standing. Empty if neither does."""
        if self.goes_by_score:
            return {**scenarios.proposed_results(self.scores)}
        winner = self.winner
        sides = [] if winner is None else [place for place in self.sides if place != WILD]
        return {side: "win" if side == winner else "loss" for side in sides}
