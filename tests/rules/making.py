"""Short ways to make what the engine takes."""

from typing import Any

from rules.editing.additions import ADDITIONS
from rules.engine.characters import CharacterCard, character_card
from rules.engine.dinomounts import MountCard, mount_card
from rules.engine.facts import CharacterFacts, Hurt, MountFacts, Pick, Piece
from rules.engine.injuries import new_hurt
from rules.engine.items import ItemCard, item_card
from rules.engine.rulebook import Rules, default_rules

RULES = default_rules()


def edited(**changes: Any) -> Rules:
    """The default rules with some values changed: `edited(levels={"max_level": 3})`."""

    def merge(into: dict[str, Any], values: dict[str, Any]) -> None:
        for key, value in values.items():
            if isinstance(value, dict) and value and key in into:
                merge(into[key], value)
            else:
                into[key] = value

    data = RULES.model_dump(exclude_defaults=True)
    merge(data, changes)
    return Rules.model_validate(data)


def without_scenarios(rules: Rules = RULES) -> Rules:
    """As a campaign from before them has its rules."""
    tables = {name for each in ADDITIONS.values() for name in each.tables}
    return Rules.model_validate(rules.model_dump(exclude_defaults=True, exclude=tables))


def piece(slug: str, *upgrades: str) -> Piece:
    kind = next(kind for kind in ("weapon", "armor", "gear") if slug in RULES.items(kind))
    return Piece(1, kind, slug, upgrades)


def item(slug: str, *upgrades: str) -> ItemCard:
    return item_card(RULES, piece(slug, *upgrades))


def hurt(slug: str, *, permanent: bool = False, source: int = 0) -> Hurt:
    dinomount = slug in RULES.dinomount_injuries
    return new_hurt(RULES, source, slug, dinomount=dinomount, permanent=permanent)


def character(
    rules: Rules = RULES, *, has: str = "", picks: str = "", hurts: str = "", **facts: Any
) -> CharacterCard:
    """`has`, `picks` and `hurts` are slugs with spaces between."""
    made = tuple(
        Pick(number, "trait" if choice in rules.traits else "stat", choice)
        for number, choice in enumerate(picks.split())
    )
    pieces, held = tuple(map(piece, has.split())), tuple(map(hurt, hurts.split()))
    return character_card(
        rules, CharacterFacts(1, "Ada", picks=made, pieces=pieces, hurts=held, **facts)
    )


def mount(breed: str = "ducky", rules: Rules = RULES, hurts: str = "", **facts: Any) -> MountCard:
    held = tuple(map(hurt, hurts.split()))
    return mount_card(rules, MountFacts(2, "Biscuit", breed, hurts=held, **facts))


def dice_making(total: int) -> tuple[int, ...]:
    """Three D12s."""
    return tuple((total + place) // 3 for place in range(3))
