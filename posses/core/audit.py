"""Finds anything stored that disagrees with the facts behind it."""

from collections.abc import Iterator

from posses.core.legality import NEVER_BROKEN, breaches_of
from posses.core.loading import load_cards
from posses.core.recalculate import find_differences
from posses.models import World
from rules.engine.words import money


def audit_posses(world: World) -> Iterator[str]:
    cards = load_cards(world=world)
    found = find_differences([card.posse for card in cards])
    names = {card.posse.pk: card.name for card in cards}
    for posse, row, fields in found.rewrites:
        for name, value in fields.items():
            yield (
                f"{posse.name}: {row._meta.model_name} {row.pk} has {name} "
                f"{getattr(row, name)!r}, and the facts give {value!r}."
            )
    for member, wounds in found.wounds:
        should = ", ".join(wound.slug for wound in wounds) or "none"
        yield f"{names[member.posse_id]}: {member.name}'s Wounds and Injuries should be: {should}."
    for posse, due, posted in found.money:
        yield (
            f'{posse.name}: the ledger has {money(posted or 0)} for "{due.text}", '
            f"and the facts give {money(due.amount)}."
        )
    for card in cards:
        faults = (each for each in breaches_of(card) if each.rule in NEVER_BROKEN)
        yield from (f"{card.name}: {each.text}" for each in faults)


def left_to_mend(world: World) -> Iterator[str]:
    """Breaches that the roster flags. The books agree all the same."""
    for card in load_cards(world=world):
        yield from (f"{card.name}: {each.text}" for each in breaches_of(card))
