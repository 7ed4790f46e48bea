"""Finds anything stored that disagrees with the facts behind it."""

from collections.abc import Iterator

from posses.cards import PosseCard
from posses.loading import load_cards
from posses.models import World
from posses.reckoning import find_differences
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
        yield from (f"{card.name}: {fault}" for fault in faults_of(card))


def faults_of(card: PosseCard) -> Iterator[str]:
    """What no act, and no correction, may ever leave behind."""
    leaders = sum(character.facts.leader for character in card.characters)
    if leaders != 1:
        yield f"it has {leaders} Leaders."
    present = {card.members[character.number].pk for character in card.characters}
    if any(item.holder_id and item.holder_id not in present for item in card.items.values()):
        yield "an item is carried by someone who is not in the posse."
    riders = [card.members[mount.number].rider_id for mount in card.mounts if mount.facts.rider]
    if len(riders) != len(present.intersection(riders)):
        yield "a dinomount's rider has left, or rides two."
