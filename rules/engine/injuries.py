"""The four steps that follow being Taken Out of Action."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import Literal

from rules.engine.dice import SIDES, require_count
from rules.engine.facts import Hurt
from rules.engine.rulebook import Rules, offered
from rules.engine.schema.entries import InjuryRow

Entity = Literal["member", "leader", "dinomount"]
ENTITIES: dict[Entity, str] = {"member": "Member", "leader": "Leader", "dinomount": "Dinomount"}
TABLE_DICE = 3
_WAYS = Counter(sum(faces) for faces in product(range(1, SIDES + 1), repeat=TABLE_DICE))


@dataclass(frozen=True, slots=True)
class HurtCard:
    hurt: Hurt
    row: InjuryRow
    alternative: InjuryRow | None

    @property
    def name(self) -> str:
        return self.row.name

    @property
    def kind(self) -> str:
        return "Injury" if self.hurt.permanent else "Wound"


@dataclass(frozen=True, slots=True)
class Outcome:
    kind: Literal["unharmed", "wound", "injury"]
    # The row rolled, and the Wound already held in its Location.
    result: str | None = None
    location: str | None = None
    existing: str | None = None

    @property
    def choices(self) -> list[str]:
        """What may become the Injury, the new row first."""
        if not (self.result and self.existing):
            return []
        return list(dict.fromkeys([self.result, self.existing]))


def hurt_cards(rules: Rules, hurts: Sequence[Hurt], *, dinomount: bool) -> tuple[HurtCard, ...]:
    table = rules.injuries(dinomount=dinomount)
    return tuple(HurtCard(hurt, table[hurt.slug], table.get(hurt.alternative)) for hurt in hurts)


def entity_of(*, dinomount: bool, leader: bool) -> Entity:
    return "dinomount" if dinomount else "leader" if leader else "member"


def check_bonus(rules: Rules, entity: Entity) -> int:
    bonuses = {"leader": rules.injury.leader_bonus, "dinomount": rules.injury.dinomount_bonus}
    return bonuses.get(entity, 0)


def is_unharmed(rules: Rules, entity: Entity, check: int) -> bool:
    return check + check_bonus(rules, entity) >= rules.injury.unharmed_on


def chance_of(row: InjuryRow) -> Fraction:
    ways = sum(_WAYS[total] for total in range(row.roll.low, row.roll.high + 1))
    return Fraction(ways, SIDES**TABLE_DICE)


def wound_in(held: Sequence[Hurt], location: str) -> Hurt | None:
    return next((hurt for hurt in held if not hurt.permanent and hurt.location == location), None)


def relocated(rules: Rules, entity: Entity, held: Sequence[Hurt]) -> list[Hurt]:
    """A club may have moved or respelt a row's Location since a Wound was taken."""
    table = offered(rules.injuries(dinomount=entity == "dinomount"))
    return [
        replace(hurt, location=table[hurt.slug].location) if hurt.slug in table else hurt
        for hurt in held
    ]


def outcome_of(
    rules: Rules, entity: Entity, check: int, dice: Sequence[int], held: Sequence[Hurt]
) -> Outcome:
    """Steps 1 to 3."""
    if is_unharmed(rules, entity, check):
        return Outcome("unharmed")
    require_count(dice, TABLE_DICE)
    table = offered(rules.injuries(dinomount=entity == "dinomount"))
    slug, row = next(
        (slug, row) for slug, row in table.items() if row.roll.low <= sum(dice) <= row.roll.high
    )
    if existing := wound_in(held, row.location):
        return Outcome("injury", slug, row.location, existing.slug)
    return Outcome("wound", slug, row.location)


def new_hurt(rules: Rules, source: int, slug: str, *, dinomount: bool, permanent: bool) -> Hurt:
    row = rules.injuries(dinomount=dinomount)[slug]
    lingers = rules.injury.lingers_for if row.lingers and not permanent else 0
    return Hurt(source, slug, row.location, permanent, lingers)


def heal(held: Sequence[Hurt]) -> tuple[list[Hurt], list[Hurt]]:
    """Step 4: what stays, and what heals."""
    stay = [
        replace(hurt, lingers=max(hurt.lingers - 1, 0))
        for hurt in held
        if hurt.permanent or hurt.lingers
    ]
    return stay, [hurt for hurt in held if not (hurt.permanent or hurt.lingers)]


def suffer(
    rules: Rules, source: int, entity: Entity, outcome: Outcome, choice: str, held: Sequence[Hurt]
) -> tuple[list[Hurt], Hurt | None]:
    """The old hurts that go on to step 4, and the new one."""
    if outcome.result is None or outcome.location is None:
        return list(held), None
    existing = wound_in(held, outcome.location)
    if existing and (choice == "existing" or existing.slug == outcome.result):
        injury = Hurt(source, existing.slug, existing.location, permanent=True)
        return [hurt for hurt in held if hurt is not existing], injury
    new = new_hurt(
        rules, source, outcome.result, dinomount=entity == "dinomount", permanent=bool(existing)
    )
    return list(held), replace(new, alternative=existing.slug) if existing and not choice else new
