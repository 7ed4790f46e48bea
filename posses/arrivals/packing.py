"""Turns a posse into an Arrival, and an Arrival into JSON and back."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter

from posses.arrivals.arrival import (
    Arrival,
    ArrivingHurt,
    Belonging,
    Choice,
    Named,
    NewCharacter,
    NewMount,
    Payment,
    Upgrade,
)
from posses.core.cards import PosseCard
from posses.core.legality import title_breaches
from posses.models import Purchase
from rules.engine.advancement import pick_name
from rules.engine.characters import CharacterCard
from rules.engine.dinomounts import MountCard
from rules.engine.items import ItemCard


def arrival_of(card: PosseCard) -> Arrival:
    return Arrival(
        name=card.name,
        cash=card.cash,
        characters=tuple(_character(card, each) for each in card.characters),
        mounts=tuple(_mount(card, each) for each in card.mounts),
        stash=tuple(_belonging(card, each) for each in card.stash),
        former=tuple(
            each.name for each in card.members.values() if each.left_on and not each.is_mount
        ),
        veteran=card.has_fought,
        notes=card.posse.notes,
    )


@cache
def _adapter() -> TypeAdapter[Arrival]:
    return TypeAdapter(Arrival)


def packed(arrival: Arrival) -> dict[str, Any]:
    return dict(_adapter().dump_python(arrival, mode="json"))


def unpacked(stored: dict[str, Any]) -> Arrival:
    return _adapter().validate_python(stored)


def _payment(card: PosseCard, purchase: Purchase) -> Payment:
    return Payment(purchase.price, purchase.number in card.battle_tested)


def _belonging(card: PosseCard, item: ItemCard) -> Belonging:
    own, *upgrades = card.purchases[item.number]
    kind, slug = item.piece.kind, item.piece.slug
    return Belonging(
        kind,
        Named(slug, card.rules.items(kind)[slug].name),
        _payment(card, own),
        tuple(Upgrade(each.upgrade, _payment(card, each)) for each in upgrades),
        forfeit=" ".join(each.text for each in title_breaches(card, item)),
    )


def _scars(member: CharacterCard | MountCard) -> tuple[ArrivingHurt, ...]:
    return tuple(
        ArrivingHurt(Named(each.hurt.slug, each.name), each.hurt.permanent) for each in member.hurts
    )


def _character(card: PosseCard, character: CharacterCard) -> NewCharacter:
    facts, member = character.facts, card.members[character.number]
    return NewCharacter(
        name=member.name,
        allegiance=Named(facts.allegiance, character.allegiance) if character.allegiance else None,
        kills=facts.kills,
        level=character.level,
        picks=tuple(
            Choice(pick.kind, Named(pick.choice, pick_name(card.rules, pick.kind, pick.choice)))
            for pick in facts.picks
        ),
        items=tuple(_belonging(card, item) for item in character.items),
        tweaks=facts.tweaks,
        scars=_scars(character),
        notes=member.notes,
        paid=_payment(card, card.purchases[facts.number][0]),
        **member.details,
    )


def _mount(card: PosseCard, mount: MountCard) -> NewMount:
    places = {each.number: place for place, each in enumerate(card.characters)}
    return NewMount(
        name=card.members[mount.number].name,
        breed=Named(mount.facts.breed, mount.breed.name),
        rider=places.get(mount.facts.rider or 0),
        down=mount.down,
        tweaks=mount.facts.tweaks,
        scars=_scars(mount),
        notes=card.members[mount.number].notes,
        paid=_payment(card, card.purchases[mount.number][0]),
    )
