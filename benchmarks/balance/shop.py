"""A simple player's shopping: wish for one kind of thing, save until it is bought, wish again."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from benchmarks.balance.posse import Posse
from benchmarks.balance.tactics import usual_damage
from rules.engine.characters import CharacterCard
from rules.engine.facts import Piece
from rules.engine.items import (
    ItemCard,
    carry_problems,
    item_card,
    sale_value,
    upgrade_price,
    upgrade_problems,
)
from rules.engine.posses import recruit_cost, size_problems, stable_problems
from rules.engine.rulebook import offered
from rules.engine.schema.entries import Gear, Weapon

# The AR that the catalogue is priced against.
_USUAL_ARMOR = 6
# A weapon is replaced by one that is this much better.
_WORTH_CHANGING = 1.2
_RECRUITS_KIT = [("weapon", "laser-carbine"), ("armor", "dinohide-armor")]
_USEFUL_GEAR = ("lucky-tooth", "bandolier")


class Offer(NamedTuple):
    price: int
    take: Callable[[], object]


def _punch(item: ItemCard) -> float:
    entry = item.entry
    return (
        usual_damage(entry.attacks, entry.damage, _USUAL_ARMOR) if isinstance(entry, Weapon) else 0
    )


def _protection(item: ItemCard) -> float:
    entry = item.entry
    return entry.effects.armor + entry.effects.movement / 2 if isinstance(entry, Gear) else 0


def _is_melee(item: ItemCard) -> bool:
    return isinstance(item.entry, Weapon) and item.entry.melee


def _swap(posse: Posse, card: CharacterCard, new: ItemCard, old: ItemCard | None) -> Offer:
    back = sale_value(posse.rules, old.entry.price) if old else 0
    take = partial(posse.equip, card.number, new.piece, old.piece if old else None)
    return Offer(new.entry.price - back, take)


def _recruits(posse: Posse, rng: random.Random) -> Iterator[Offer]:
    rules, heads = posse.rules, len(posse.characters)
    if not size_problems(rules, heads + 1):
        kit = sum(rules.items(kind)[slug].price for kind, slug in _RECRUITS_KIT)
        allegiance = posse.allegiance or rng.choice(list(offered(rules.allegiances)))
        price = recruit_cost(rules, ever_recruited=heads, has_fought=True) + kit
        yield Offer(price, partial(posse.recruit, allegiance, _RECRUITS_KIT))


def _mounts(posse: Posse, rng: random.Random) -> Iterator[Offer]:
    rules, riders = posse.rules, {each.rider for each in posse.mounts.values()}
    if not stable_problems(rules, len(posse.characters), len(posse.mounts) + 1):
        # Drawn once and kept, or saving up would always end at the cheapest.
        posse.breed = posse.breed or rng.choice(list(offered(rules.breeds)))
        for number in posse.characters:
            if number not in riders:
                yield Offer(
                    rules.breeds[posse.breed].price, partial(posse.saddle, number, posse.breed)
                )


def _weapons(posse: Posse, _: random.Random) -> Iterator[Offer]:
    """The hardest hitter of the sort that the character already uses."""
    rules = posse.rules
    stock = [item_card(rules, Piece(0, "weapon", slug)) for slug in offered(rules.weapons)]
    for card in posse.cards:
        old = max(card.weapons, key=_punch)
        kept = [item for item in card.items if item is not old]
        plain = item_card(rules, replace(old.piece, upgrades=()))
        better = [
            item
            for item in stock
            if _is_melee(item) == _is_melee(old)
            and _punch(item) > _punch(plain) * _WORTH_CHANGING
            and not carry_problems(rules, card.facts.kills, kept, item)
        ]
        if better:
            yield _swap(posse, card, max(better, key=_punch), old)


def _armor(posse: Posse, _: random.Random) -> Iterator[Offer]:
    """The next suit up."""
    stock = [item_card(posse.rules, Piece(0, "armor", slug)) for slug in offered(posse.rules.armor)]
    for card in posse.cards:
        old = next((item for item in card.items if item.piece.kind == "armor"), None)
        if better := [
            item for item in stock if _protection(item) > (_protection(old) if old else 0)
        ]:
            yield _swap(posse, card, min(better, key=lambda item: item.entry.price), old)


def _upgrades(posse: Posse, rng: random.Random) -> Iterator[Offer]:
    for card in posse.cards:
        old, upgrade = max(card.weapons, key=_punch).piece, rng.choice(("attacks", "damage"))
        if not upgrade_problems(posse.rules, old, upgrade):
            new = replace(old, upgrades=(*old.upgrades, upgrade))
            yield Offer(
                upgrade_price(posse.rules, upgrade), partial(posse.equip, card.number, new, old)
            )


def _gear(posse: Posse, _: random.Random) -> Iterator[Offer]:
    for card in posse.cards:
        for slug in _USEFUL_GEAR:
            if all(item.piece.slug != slug for item in card.items):
                yield _swap(posse, card, item_card(posse.rules, Piece(0, "gear", slug)), None)


WISHES = {
    "recruit": _recruits,
    "mount": _mounts,
    "weapon": _weapons,
    "armor": _armor,
    "upgrade": _upgrades,
    "gear": _gear,
}


def buy(posse: Posse, wish: str, rng: random.Random) -> bool:
    """Takes the cheapest offer of a kind, if there is one that the posse can pay for."""
    offer = min(WISHES[wish](posse, rng), key=lambda each: each.price, default=None)
    posse.saving_for = wish if offer and offer.price > posse.cash else ""
    if offer is None or posse.saving_for:
        return False
    posse.cash -= offer.price
    offer.take()
    return True


def shop(posse: Posse, rng: random.Random, wishes: tuple[str, ...] = tuple(WISHES)) -> None:
    wanted = list(wishes)
    while wanted:
        wish = posse.saving_for or rng.choice(wanted)
        if not buy(posse, wish, rng):
            if posse.saving_for:
                break
            wanted.remove(wish)
    posse.make_picks(rng)
