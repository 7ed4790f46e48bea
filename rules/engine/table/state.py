"""The table at one moment."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules.engine.attacks import Plan
from rules.engine.checks import still_to_roll, turn_order
from rules.engine.dice import Faces
from rules.engine.dinomounts import mounted
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules
from rules.engine.stats import Stat, Term, stat, terms_of, total_of
from rules.engine.table.events import Aim
from rules.engine.table.models import Model, creature_model, own_stats

# The side of creatures that come in on nobody's side. It goes last.
WILD = 9


class Line(NamedTuple):
    """An event as the log tells it."""

    text: str
    faces: Faces = ()
    hits_on: int = 0
    # An attack whose hits were counted, with no faces.
    counted: bool = False


@dataclass(slots=True)
class TableSide:
    name: str
    # What it adds to surprise, besides its models' traits and gear.
    modifiers: tuple[Term, ...] = ()
    # Whether some of its models are not recorded in the battle.
    outsider: bool = False
    totals: list[int] = field(default_factory=list)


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

    def copy(self) -> "Table":
        """One that can be played on while this one stays as it is."""
        return replace(
            self,
            sides={n: replace(side, totals=[*side.totals]) for n, side in self.sides.items()},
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
        model.acted, model.rushing, self.last_side = True, "", model.side
        for each in (model, self.partner(model)):
            if each and each.panic != "due":
                each.panic = ""

    def next_round(self) -> None:
        for model in self.models.values():
            model.acted, model.rushing = False, ""
            # A whole round has passed, so its turn has too, even if nobody recorded it.
            if model.panic != "due" and model.panic_round < self.round:
                model.panic = ""
        self.round, self.last_side = self.round + 1, None

    @property
    def winner(self) -> int | None:
        """The one side with anyone standing, if only one has."""
        left = {model.side for model in self.models.values() if model.acts}
        left |= {place for place, side in self.sides.items() if side.outsider}
        return left.pop() if len(left) == 1 else None
