"""What the shop shows: each offer with every reason against it."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from posses.core.cards import PosseCard
from posses.shop.buying import item_problems, mount_problems
from rules.engine.characters import CharacterCard
from rules.engine.dinomounts import track_of
from rules.engine.facts import Piece
from rules.engine.items import (
    UPGRADE_NAMES,
    ItemCard,
    item_card,
    money_problems,
    upgrade_price,
    upgrade_problems,
)
from rules.engine.rulebook import Rules, offered
from rules.engine.schema.entries import Box, Breed, Gear, Weapon
from rules.engine.words import counted, money
from trailboss.text.sorting import name_key
from trailboss.text.typed import fold

AISLES = {"weapon": "Weapons", "armor": "Armor", "gear": "Gear", "dinomount": "Dinomounts"}
_FRONT_SHELF = 14


@dataclass(frozen=True, slots=True)
class Offer:
    kind: str
    slug: str
    entry: Weapon | Gear | Breed
    problems: tuple[str, ...]
    load: int = 0
    carried: int = 0

    @property
    def anchor(self) -> str:
        return f"{self.kind}-{self.slug}"

    @property
    def track(self) -> tuple[Box, ...]:
        return track_of(self.entry) if isinstance(self.entry, Breed) else ()

    @property
    def price(self) -> str:
        return money(self.entry.price)

    @property
    def label(self) -> str:
        return f"Buy {self.price}"

    @property
    def says(self) -> str:
        return f"{self.label}: {self.entry.name}"

    @property
    def caption(self) -> str:
        entry = self.entry
        if isinstance(entry, Weapon):
            kind = f"{entry.size} {entry.type}".title()
            return f"{kind} · load {self.load} · level {entry.level}"
        return (
            entry.effects.words
            if isinstance(entry, Gear)
            else f"{entry.size.title()}. {entry.about}"
        )

    @property
    def gist(self) -> str:
        """For its line in the list."""
        entry = self.entry
        if isinstance(entry, Weapon):
            reach = "close combat" if entry.melee else f'up to {_reach(self)}"'
            return f"{counted(entry.attacks, 'Attack')}, {entry.damage} Damage, {reach}"
        if isinstance(entry, Breed):
            return f'Move +{entry.movement}", AR +{entry.armor}, Fear {entry.fear}'
        return entry.effects.words

    def figure(self, name: str, default: Any = 0) -> Any:
        return getattr(self.entry, name, default)

    def matches(self, words: list[str]) -> bool:
        entry = self.entry
        text = [entry.name, AISLES[self.kind], self.figure("type", ""), self.figure("size", "")]
        if isinstance(entry, Gear):
            text.append(entry.effects.words)
        if isinstance(entry, Weapon):
            text += [entry.special, "blast" * bool(entry.blast), "close combat" * entry.melee]
        haystack = fold(" ".join(text)).replace("-", " ")
        return all(word in haystack for word in words)


@dataclass(frozen=True, slots=True)
class UpgradeOffer:
    kind: str
    name: str
    price: int
    # None where the weapon cannot take it.
    result: ItemCard | None
    problems: list[str]


def _reach(offer: Offer) -> int:
    return max((band.high for band in offer.figure("bands", {}).values()), default=0)


SORTS: dict[str, tuple[str, Callable[[Offer], Any]]] = {
    "level": ("Level", lambda offer: offer.figure("level")),
    "price": ("Cheapest first", lambda offer: offer.entry.price),
    "dearest": ("Dearest first", lambda offer: -offer.entry.price),
    "name": ("Name", lambda offer: name_key(offer.entry.name)),
    "attacks": ("Most Attacks", lambda offer: -offer.figure("attacks")),
    "damage": ("Most Damage", lambda offer: -offer.figure("damage")),
    "range": ("Longest range", lambda offer: -_reach(offer)),
}


@lru_cache(maxsize=64)
def _shelf(rules: Rules, kind: str) -> list[ItemCard]:
    return [item_card(rules, Piece(0, kind, slug)) for slug in offered(rules.items(kind))]


def _aisle(card: PosseCard, buyer: CharacterCard, kind: str) -> Iterator[Offer]:
    if kind == "dinomount":
        for slug, breed in offered(card.rules.breeds).items():
            owned = sum(mount.facts.breed == slug for mount in card.mounts)
            yield Offer(kind, slug, breed, tuple(mount_problems(card, breed)), carried=owned)
        return
    carried = Counter(each.piece.slug for each in buyer.items if each.piece.kind == kind)
    for item in _shelf(card.rules, kind):
        slug, problems = item.piece.slug, tuple(item_problems(card, buyer, item))
        yield Offer(kind, slug, item.entry, problems, item.load, carried[slug])


def offers_for(card: PosseCard, buyer: CharacterCard, filters: dict[str, Any]) -> list[Offer]:
    """A search looks in every aisle. A filter leaves alone whatever it does not apply to."""
    words = fold(filters["q"]).replace("-", " ").split()
    offers = [
        offer
        for kind in (AISLES if words else [filters["aisle"]])
        for offer in _aisle(card, buyer, kind)
        if (not words or offer.matches(words))
        and all(
            filters[name] in ("", offer.figure(name, filters[name])) for name in ("type", "size")
        )
        and not (filters["buyable"] and offer.problems)
    ]
    return sorted(offers, key=SORTS[filters["sort"]][1])


def front_shelf(offers: list[Offer], shown: str | None) -> list[Offer]:
    """Those that can be bought now, as far as two screens hold them.

    A page that is redrawn after a purchase says which it has `shown`, so that nothing moves.
    """
    if shown is not None:
        return [each for each in offers if each.anchor in shown.split()]
    return [each for each in offers if not each.problems][:_FRONT_SHELF]


def upgrades_for(card: PosseCard, item: ItemCard) -> list[UpgradeOffer]:
    if not isinstance(item.entry, Weapon):
        return []
    offers = []
    for kind, name in UPGRADE_NAMES.items():
        price = upgrade_price(card.rules, kind)
        unfit = upgrade_problems(card.rules, item.piece, kind)
        better = replace(item.piece, upgrades=(*item.piece.upgrades, kind))
        result = None if unfit else item_card(card.rules, better)
        problems = unfit + money_problems(card.cash, price)
        offers.append(UpgradeOffer(kind, name, price, result, problems))
    return offers
