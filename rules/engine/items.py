"""Weapons, armor and gear: what upgrades make of them, and who can carry them."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.facts import Piece
from rules.engine.levels import level_problem
from rules.engine.rulebook import Rules
from rules.engine.schema.entries import Gear, Span, Weapon
from rules.engine.words import counted, money

PLUSES = {"attacks": "A", "damage": "D", "range": "R"}
UPGRADE_NAMES = {
    "attacks": "+1 Attack",
    "damage": "+1 Damage",
    "range": "+1 Range",
    "explosive": "Explosive",
}


@dataclass(frozen=True, slots=True)
class ItemCard:
    piece: Piece
    # For a weapon, with its upgrades applied to the name, the statline and the list price.
    entry: Weapon | Gear
    load: int

    @property
    def number(self) -> int:
        return self.piece.number

    @property
    def name(self) -> str:
        return self.entry.name


def item_card(rules: Rules, piece: Piece) -> ItemCard:
    entry = rules.items(piece.kind)[piece.slug]
    if isinstance(entry, Weapon):
        return ItemCard(piece, upgraded(rules, entry, piece.upgrades), load_of(rules, entry))
    return ItemCard(piece, entry, 0)


def load_of(rules: Rules, weapon: Weapon) -> int:
    return int(getattr(rules.shop, weapon.size))


def upgrade_price(rules: Rules, upgrade: str) -> int:
    return int(getattr(rules.shop, f"{upgrade}_price"))


def upgraded(rules: Rules, weapon: Weapon, upgrades: Sequence[str]) -> Weapon:
    if not upgrades:
        return weapon
    explosive, reach = "explosive" in upgrades, upgrades.count("range")
    pluses = [f"+{upgrades.count(key)}{mark}" for key, mark in PLUSES.items() if key in upgrades]
    # The first band keeps its near edge, which is the minimum range; the others follow it out.
    bands = {
        name: Span(band.low + (reach if place else 0), band.high + reach)
        for place, (name, band) in enumerate(weapon.bands.items())
    }
    return weapon.model_copy(
        update={
            "name": " ".join([*(["Explosive"] if explosive else []), weapon.name, *pluses]),
            "attacks": weapon.attacks + upgrades.count("attacks"),
            "damage": weapon.damage + upgrades.count("damage"),
            "blast": weapon.blast or (rules.shop.explosive_blast if explosive else 0),
            "price": weapon.price + sum(upgrade_price(rules, each) for each in upgrades),
            **bands,
        }
    )


def upgrade_problems(rules: Rules, piece: Piece, upgrade: str) -> list[str]:
    weapon = item_card(rules, piece).entry
    if not isinstance(weapon, Weapon):
        return ["Only weapons take upgrades."]
    problems = []
    if weapon.melee and upgrade in ("range", "explosive"):
        problems.append("For ranged weapons only.")
    if upgrade == "explosive" and weapon.blast:
        problems.append("It already has a Blast.")
    pluses = sum(each in PLUSES for each in piece.upgrades)
    if upgrade in PLUSES and pluses >= rules.shop.max_pluses:
        most = counted(rules.shop.max_pluses, "plus", "pluses")
        problems.append(f"A weapon takes at most {most}.")
    return problems


def carry_problems(
    rules: Rules, kills: int, carried: Sequence[ItemCard], new: ItemCard
) -> list[str]:
    """Why a character cannot take this too. Every way into their hands asks here."""
    problems = []
    if isinstance(new.entry, Weapon):
        if too_low := level_problem(rules, new.entry.level, kills):
            problems.append(too_low)
        load, limit = sum(item.load for item in carried) + new.load, rules.shop.carry_limit
        if load > limit:
            problems.append(
                f"Too much to carry: the load would be {load} of {limit}. "
                "Stash, sell or hand over a weapon."
            )
    suits = [item for item in carried if item.piece.kind == "armor"]
    if new.piece.kind == "armor" and len(suits) >= rules.shop.suits:
        problems.append(f"No room for another suit: stash or sell the {suits[0].name} first.")
    return problems


def money_problems(cash: int, price: int) -> list[str]:
    if price <= max(cash, 0):
        return []
    return [f"Needs {money(price - cash)} more: sell something, or earn it in battle."]


def sale_value(rules: Rules, paid: int) -> int:
    return paid * rules.shop.sale_percent // 100
