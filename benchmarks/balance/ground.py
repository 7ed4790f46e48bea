"""Where the models stand on a bare table, and the dice. The engine knows neither."""

import random
from dataclasses import dataclass, field

from rules.engine import dice
from rules.engine.table.events import Aim, Deed, Event, Release, Reroll, Shot, Target
from rules.engine.table.models import Model
from rules.engine.table.orders import best_weapon, foes_of
from rules.engine.table.play import play
from rules.engine.table.shooting import plans_for
from rules.engine.table.state import Table

WIDTH = 30
# Models this near are in close combat.
TOUCHING = 1.0
# There is no terrain, so this share of moves ends behind some.
COVER_CHANCE = 0.5
# Keeps a move to the very edge of a range band inside it.
HAIR = 0.01


@dataclass(slots=True)
class Ground:
    table: Table
    rng: random.Random
    # By the model's key, in inches: x + yj.
    places: dict[str, complex] = field(default_factory=dict)
    covered: set[str] = field(default_factory=set)
    events: int = 0

    def play(self, event: Event) -> None:
        self.events += 1
        play(self.table, event, self.events)

    def roll(self, count: int = 1) -> dice.Faces:
        return dice.roll(count, self.rng)

    def deploy(self) -> None:
        """Along the front of each side's Edge zone."""
        for model in self.table.models.values():
            self.places[model.key] = complex(self.rng.uniform(7, 23), 22 if model.side else 8)
            self._settle(model, hides=False)

    def gap(self, model: Model, other: Model) -> float:
        return abs(self.places[model.key] - self.places[other.key])

    def nearest(self, model: Model) -> Model:
        return min(foes_of(self.table, model), key=lambda foe: self.gap(model, foe))

    def speed(self, model: Model) -> int:
        return self.table.stats(model)[0].value

    def move(self, model: Model, toward: Model, inches: float, *, hides: bool = False) -> None:
        """A negative move is away. Whoever leaves close combat takes its free attacks."""
        start, gap = self.places[model.key], self.gap(model, toward)
        heading = (self.places[toward.key] - start) / gap if gap else 1j
        end = start + heading * min(inches, max(gap - TOUCHING + HAIR, 0))
        end = complex(min(max(end.real, 0), WIDTH), min(max(end.imag, 0), WIDTH))
        for foe in foes_of(self.table, model):
            there = self.places[foe.key]
            if model.present and abs(there - start) <= TOUCHING < abs(there - end):
                self._free_attack(foe, model)
        self.places[model.key] = end
        self._settle(model, hides=hides)

    def _settle(self, model: Model, *, hides: bool) -> None:
        if hides or self.rng.random() < COVER_CHANCE:
            self.covered.add(model.key)
        else:
            self.covered.discard(model.key)

    def _free_attack(self, attacker: Model, leaver: Model) -> None:
        if (weapon := best_weapon(attacker, melee=True)) is not None:
            targets = (Target(model=leaver.key),)
            self.attack(Aim(model=attacker.key, weapon=weapon, targets=targets, free=True))

    def attack(self, aim: Aim) -> None:
        """A posse re-rolls its misses for as long as it has re-rolls."""
        table, posse = self.table, self.table.models[aim.model].posse
        plan = plans_for(table, aim)[0]
        faces = self.roll(plan.dice.value)
        mounted = table.models[aim.targets[0].model].partner
        nerve = tuple((self.roll()[0], self.roll()[0]) for _ in range(2 if mounted else 0))
        misses = [die for die, face in enumerate(faces) if face < plan.needed.value]
        if not (misses := misses[: table.rerolls.get(posse, 0)]):
            self.play(Shot(aim=aim, faces=faces, nerve=nerve))
            return
        self.play(Shot(aim=aim, faces=faces, held=True))
        held = self.events
        for die in misses:
            self.play(Reroll(attack=held, die=die, face=self.roll()[0]))
        self.play(Release(attack=held, nerve=nerve))

    def done(self, model: Model) -> None:
        if model.present:
            self.play(Deed(kind="done", model=model.key))
