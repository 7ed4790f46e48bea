"""The rows of the rulebook's tables."""

import re
from itertools import pairwise
from typing import Annotated, Any, Literal, NamedTuple, Self, get_args

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator, model_validator

from rules.engine.schema.base import (
    MAX_LEVEL,
    MAX_PRICE,
    Entry,
    Name,
    Origin,
    Size,
    Slug,
    Words,
    flag,
    number,
)
from rules.engine.schema.effects import Effects

Box = Literal["-", "M", "A", "AR", "B", "HP", "X"]
WeaponType = Literal["laser", "plasma", "gunpowder", "melee"]
_MAX_BOXES = 40
# Phones and word processors curl an inch mark, and turn a hyphen into a dash.
_INCHES = r"""\s*+([0-9]{1,3})\s*+(?:["\u201c-\u201f\u2033]|['\u2018\u2019\u2032]{2})?\s*+"""
_DASH = r"[-\u2010-\u2015\u2212]"


class Span(NamedTuple):
    """A range band in inches, or the totals of an injury row."""

    low: int
    high: int

    def __str__(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"


def _span(value: Any) -> Span:
    if isinstance(value, Span):
        return value
    found = re.fullmatch(rf"{_INCHES}(?:{_DASH}{_INCHES})?", str(value))
    if not found:
        raise ValueError(f'"{str(value)[:40]}" is not a range such as "1-3"')
    span = Span(int(found[1]), int(found[2] or found[1]))
    if span.low > span.high:
        raise ValueError(f'"{value}" runs backwards')
    return span


def _reload(value: Any) -> int:
    found = re.fullmatch(r"\s*(?:([1-9][0-9]?)\s*[x\u00d7]\s*1|none)\s*", str(value), re.IGNORECASE)
    if not found:
        raise ValueError(f'"{str(value)[:40]}" is not a Reload such as "2x1" or "none"')
    return int(found[1] or 0)


def reload_words(ones: int) -> str:
    return f"{ones}x1" if ones else "none"


def _track(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    boxes = re.sub(_DASH, "-", value).upper().replace(",", " ").split()
    for box in boxes:
        if box not in get_args(Box):
            raise ValueError(f'"{box[:20]}" is not a box; use {" ".join(get_args(Box))}')
    if not 1 <= len(boxes) <= _MAX_BOXES:
        raise ValueError(f"a track has 1 to {_MAX_BOXES} boxes, not {len(boxes)}")
    return tuple(boxes)


Band = Annotated[Span, PlainValidator(_span), PlainSerializer(str)]
Reload = Annotated[int, PlainValidator(_reload), PlainSerializer(reload_words)]
Track = Annotated[
    tuple[Box, ...],
    Field(min_length=1, max_length=_MAX_BOXES),
    BeforeValidator(_track),
    PlainSerializer(lambda boxes: " ".join(boxes)),
]


class Statline(Entry):
    """What an attack needs to know of a weapon, a creature's own included."""

    type: WeaponType = Field(title="Type")
    short: Band | None = Field(None, title="Short", description="Inches, such as 1-3.")
    medium: Band | None = Field(None, title="Medium")
    long: Band | None = Field(None, title="Long")
    attacks: int = number("Attacks", 1, 30)
    damage: int = number("Damage", 0, 50)
    reload: Reload = Field(0, title="Reload", description="Such as 2x1, or none.")
    blast: int = number("Blast (inches)", 0, 12, default=0)
    special: Words = Field("", title="Special")

    @property
    def melee(self) -> bool:
        return self.type == "melee"

    @property
    def bands(self) -> dict[str, Span]:
        named = {"short": self.short, "medium": self.medium, "long": self.long}
        return {name: band for name, band in named.items() if band}

    @model_validator(mode="after")
    def _bands_fit(self) -> Self:
        if self.melee and self.bands:
            raise ValueError("a melee weapon has no range bands")
        if not self.melee and not self.bands:
            raise ValueError("a ranged weapon needs at least one range band")
        # Neighbours may share an edge, as the core weapons' do.
        for (near_name, near), (far_name, far) in pairwise(self.bands.items()):
            if far.low < near.high or far.high <= near.high:
                raise ValueError(
                    f"its bands are out of order: {far_name} ({far}) must lie beyond "
                    f"{near_name} ({near})"
                )
        return self


class Weapon(Statline):
    size: Size = Field(title="Size")
    level: int = number("Level", 1, MAX_LEVEL, default=1)
    price: int = number("Price ($)", 0, MAX_PRICE)


class Gear(Entry):
    """A suit of armor or any other piece of gear."""

    price: int = number("Price ($)", 0, MAX_PRICE)
    effects: Effects = Field(default_factory=Effects)


class Allegiance(Entry):
    effects: Effects = Field(default_factory=Effects)


class Trait(Entry):
    tree: Name = Field(title="Tree")
    level: int = number("Level", 1, MAX_LEVEL, default=1)
    requires: Slug | None = Field(None, title="Requires")
    effects: Effects = Field(default_factory=Effects)


class Breed(Entry):
    size: Size = Field(title="Size")
    price: int = number("Price ($)", 0, MAX_PRICE)
    price_origin: Origin = Field("house", title="Origin of the price")
    movement: int = number("Movement bonus", 0, 24)
    armor: int = number("AR bonus", 0, 12)
    melee_attacks: int = number("Melee Attacks bonus", 0, 12)
    fear: int = number("Fear", 1, 12)
    track: Track = Field(title="Damage track", description="Boxes such as - M A AR B HP X.")
    about: Words = Field("", title="Description")


class Creature(Entry):
    movement: int = number("Movement", 0, 24)
    armor: int = number("AR", 0, 12)
    hp: int = number("HP", 1, 200)
    courage: int = number("Courage", -12, 12, default=0)
    skill: int = number("Skill", 0, 12, default=4)
    rating: int = number("Rating ($)", 0, MAX_PRICE)
    temperament: Literal["hunter", "brute", "gunhand", "skittish"] = Field(
        "brute", title="Temperament"
    )
    outlaw: bool = flag("An outlaw, who can be hired")
    weapons: tuple[Statline, ...] = Field((), title="Weapons", max_length=6)
    about: Words = Field("", title="Description")


class InjuryRow(Entry):
    roll: Band = Field(title="3D12", description="Totals, such as 3-8.")
    location: Slug = Field(title="Location")
    lingers: bool = flag("Lingers")
    effects: Effects = Field(default_factory=Effects)

    @property
    def words(self) -> str:
        return "; ".join(filter(None, [self.effects.words, "lingers" if self.lingers else ""]))


class Terrain(Entry):
    cost: int | None = number(
        "Cost of a mile", 1, 20, default=None, about="Leave it out where nobody can cross."
    )


class ReadyCharacter(Entry):
    gender: Words = Field("", title="Gender", max_length=30)
    allegiance: Slug | None = Field(None, title="Allegiance")
    trait: Slug | None = Field(None, title="Trait")
    weapons: tuple[Slug, ...] = Field((), title="Weapons", max_length=8)
    armor: Slug | None = Field(None, title="Armor")
    gear: tuple[Slug, ...] = Field((), title="Gear", max_length=8)
    mount: Slug | None = Field(None, title="Dinomount")
    mount_name: Name | None = Field(None, title="Dinomount's name")


class ReadyPosse(Entry):
    """A posse to start from. Its first character leads."""

    about: Words = Field("", title="Description")
    characters: tuple[ReadyCharacter, ...] = Field(title="Characters", min_length=1, max_length=20)
