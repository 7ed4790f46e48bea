"""A model's card, an attack that waits and the log, as the table's page shows them."""

import json
from dataclasses import dataclass
from typing import NamedTuple, Self

from campaigns.battles.table.loading import Logged
from posses.core.acts import version_hash
from rules.engine.attacks import Strike, strike
from rules.engine.dice import SIDES
from rules.engine.rulebook import Rules
from rules.engine.schema.entries import Statline
from rules.engine.stats import Stat
from rules.engine.table.markers import Marker, markers_for, markers_on
from rules.engine.table.models import Model, own_stats
from rules.engine.table.nerves import courage_for
from rules.engine.table.play import Fold
from rules.engine.table.shooting import headline
from rules.engine.table.state import Held, Line, Table

D12 = range(1, SIDES + 1)


class CardWeapon(NamedTuple):
    place: int
    weapon: Statline
    loaded: bool


class DueRoll(NamedTuple):
    kind: str
    asks: str
    # The least face that passes, if it is a test.
    needs: int = 0

    @property
    def faces(self) -> range:
        return D12


@dataclass(frozen=True, slots=True)
class ModelCard:
    """The cache key of a card's markup: it holds all that the card shows, and never changes."""

    rules: Rules
    model: Model
    partner: Model | None
    killer: str
    kills: int
    # The keys and names of those that it could climb onto.
    free_mounts: tuple[tuple[str, str], ...]
    turn: str
    marker_words: tuple[str, ...]
    # The keys and names of those who could be credited, once it has fallen to nobody.
    foes: tuple[tuple[str, str], ...]
    photo: int

    @classmethod
    def of(cls, table: Table, model: Model, photo: int = 0) -> Self:
        others, killer = table.models.values(), table.models.get(model.killer)
        idle = (each for each in others if each.dinomount and each.present and not each.partner)
        afoot = model.character and not model.partner
        foes = table.enemies_of(model) if model.out and not killer else ()
        return cls(
            table.rules,
            model,
            table.partner(model),
            killer.name if killer else "",
            sum(each.killer == model.key for each in others),
            tuple((each.key, each.name) for each in idle if afoot and each.posse == model.posse),
            table.turn_of(model),
            table.marker_words,
            tuple((each.key, each.name) for each in foes),
            photo,
        )

    @property
    def table(self) -> Table:
        return Table(self.rules, {}, {e.key: e for e in (self.model, self.partner) if e})

    @property
    def stats(self) -> tuple[Stat, ...]:
        return self.table.stats(self.model)

    @property
    def skill_target(self) -> Stat | None:
        return None if self.model.dinomount else own_stats(self.rules, self.model)[-1]

    @property
    def armor(self) -> int:
        return self.table.armor(self.model)

    @property
    def arms(self) -> list[CardWeapon]:
        """Bare hands come last, and get a button only on an unarmed card."""
        weapons = self.model.weapons
        if self.model.character and len(weapons) > 1:
            weapons = weapons[:-1]
        return [
            CardWeapon(place, weapon, place not in self.model.empty)
            for place, weapon in enumerate(weapons)
        ]

    @property
    def in_brief(self) -> str:
        """For a screen with room for more than the name and HP."""
        return " · ".join([f"AR {self.armor}", *(arm.weapon.name for arm in self.arms)])

    @property
    def is_ridden(self) -> bool:
        return bool(self.model.dinomount and self.partner)

    @property
    def markers(self) -> list[Marker]:
        """A ridden mount's are on its rider's card."""
        return [] if self.is_ridden else markers_on(self.model, self.partner)

    @property
    def spare_markers(self) -> list[Marker]:
        return markers_for(self.model, self.partner, self.marker_words)

    @property
    def reminders(self) -> list[tuple[str, str]]:
        marked = [(each.name, each.words) for each in self.markers if each.words]
        return [*marked, *self.model.reminders]

    @property
    def once_a_battle(self) -> list[tuple[str, str, bool]]:
        return [
            (name, words, name in self.model.used)
            for name, words in self.model.once_a_battle.items()
        ]

    @property
    def due(self) -> DueRoll | None:
        if self.model.facing == 0:
            return DueRoll(
                "facing", f"{self.model.has('random_facing')}: roll a D12 for its facing."
            )
        if self.model.panic == "due":
            return DueRoll("panic", "It failed its Break Test. Roll a D12 for what it does.")
        return self.any_time if self.model.tests_due else None

    @property
    def any_time(self) -> DueRoll | None:
        if target := self.skill_target:
            return DueRoll("skill", f"Skill check: a D12 needs {target.value}.", target.value)
        if self.partner:
            courage, fear = courage_for(self.table, self.model), self.model.worn().fear.value
            return DueRoll(
                "break",
                f"Break Test: a D12 needs {fear - courage} (Fear {fear}, Courage {courage:+d}).",
                fear - courage,
            )
        return None


class HeldCard(NamedTuple):
    number: int
    held: Held
    headline: str
    result: Strike
    rerolls: int
    posse: int
    state: str

    @property
    def dice(self) -> list[tuple[int]]:
        """Each face by itself, to be drawn on its own button."""
        return [(face,) for face in self.held.faces]


class LogLine(NamedTuple):
    row: Logged
    line: Line
    # Why it no longer applies, after an edit of the battle.
    lapsed: str


def held_state(table: Table, held: Held) -> str:
    """A version of a held attack. It changes with a re-roll, even to the same face."""
    return version_hash(held.faces, table.rerolls[table.model(held.aim.model).posse])


def held_cards(table: Table) -> list[HeldCard]:
    def card(number: int, held: Held) -> HeldCard:
        posse, title = table.model(held.aim.model).posse, headline(table, held.aim)
        result, state = strike(table.rules, held.plans[0], held.faces), held_state(table, held)
        return HeldCard(number, held, title, result, table.rerolls[posse], posse, state)

    return [card(number, held) for number, held in table.held.items()]


def log_of(rows: list[Logged], played: Fold) -> list[LogLine]:
    """The latest first. One that is undone or lapsed reads as it did when it happened."""
    return [
        LogLine(
            row,
            played.lines.get(row.number) or Line(row.text, tuple(json.loads(row.faces))),
            played.refused.get(row.number, ""),
        )
        for row in reversed(rows)
    ]
