"""The rows of the frontier's tables: foes, jobs, claims and downtime."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Literal, Protocol, Self, TypeVar

from pydantic import Field, model_validator

from rules.engine.dice import SIDES
from rules.engine.schema.base import MAX_PRICE, Entry, Name, Part, Prose, Slug, Words, flag, number
from rules.engine.schema.scenarios import MAX_FEATURES, MAX_TALLY

Threat = Literal["easy", "fair", "deadly"]
THREATS: tuple[Threat, ...] = ("easy", "fair", "deadly")


class _OnADie(Protocol):
    @property
    def up_to(self) -> int: ...


Row = TypeVar("Row", bound=_OnADie)


def _up_to() -> Any:
    return number("On a D12 of up to", 1, SIDES)


def _require_every_face(rows: Sequence[_OnADie]) -> None:
    tops = [row.up_to for row in rows]
    if tops[-1] != SIDES or any(low >= high for low, high in pairwise(tops)):
        raise ValueError(f'each "up to" must be above the one before it, and the last {SIDES}')


def row_for(rows: Sequence[Row], face: int) -> Row:
    return next(row for row in rows if face <= row.up_to)


def with_faces(rows: Sequence[Row]) -> list[tuple[str, Row]]:
    """Each row with the faces that pick it: "1-4"."""
    lows = [1, *(row.up_to + 1 for row in rows)]
    return [
        (f"{low}-{row.up_to}" if low < row.up_to else str(low), row)
        for low, row in zip(lows, rows, strict=False)
    ]


class Order(Part):
    name: Name = Field(title="Name", description="Such as Smells blood.")
    up_to: int = _up_to()
    tactic: Literal["charge", "shoot", "snipe", "withdraw", "wait"] = Field(
        "charge",
        title="Tactic",
        description="shoot: it closes in and fires. snipe: it fires from cover. "
        "A creature with no gun charges instead.",
    )
    target: Literal["nearest", "most_hurt", "leader", "last_attacker", "toughest"] = Field(
        "nearest", title="Target"
    )
    otherwise: Literal["nearest", "advance", "hold"] = Field(
        "nearest",
        title="If the target is out of reach",
        description="nearest: it goes for the nearest foe. advance: it moves toward the target.",
    )


class Temperament(Entry):
    about: Words = Field("", title="Description")
    orders: tuple[Order, ...] = Field(title="Orders", min_length=1, max_length=SIDES)

    @model_validator(mode="after")
    def _covers_the_die(self) -> Self:
        _require_every_face(self.orders)
        return self


class BandMember(Part):
    creature: Slug = Field(title="Creature")
    most: int = number("At most", 1, 30, default=30)


class Band(Entry):
    """Opposition, which is sized to a budget from its members."""

    called: Name = Field(title="In a sentence", description="Such as the Dunmore gang.")
    outlaws: bool = flag("They are outlaws, not beasts")
    about: Words = Field("", title="Description")
    usual: int = number("Models that it aims for", 1, 12, default=4)
    members: tuple[BandMember, ...] = Field(title="Members", min_length=1, max_length=4)

    @model_validator(mode="after")
    def _each_once(self) -> Self:
        if len({member.creature for member in self.members}) < len(self.members):
            raise ValueError("it has the same creature twice")
        return self


class JobKind(Entry):
    sort: Literal["fight", "haul"] = Field("fight", title="Sort")
    titles: tuple[Name, ...] = Field((), title="Titles", max_length=6)
    sites: tuple[Name, ...] = Field(
        (), title="Sites", max_length=6, description="Where a fight is, such as Widow Creek."
    )
    notice: Prose = Field(
        title="Notice",
        min_length=1,
        description="{place}, {foes} and a haul's {goal} are filled in.",
    )
    days: int = number("Days that a fight stays open", 1, 365, default=14)
    foes: Literal["any", "beasts", "outlaws"] = Field("any", title="Foes")
    deployment: Slug | None = Field(None, title="Deployment")
    objective: Slug | None = Field(None, title="Objective")
    features: tuple[Slug, ...] = Field((), title="Features", max_length=MAX_FEATURES)
    to_beat: int = number("Score to beat", 0, MAX_TALLY, default=0)
    second_role: bool = flag("The posse takes the Objective's second role")
    time_percent: int = number(
        "A haul allows this share of the usual time (%)", 50, 500, default=150
    )


class ClaimKind(Entry):
    about: Words = Field("", title="Description")
    gives: Literal["pay", "rerolls", "surprise", "injury"] = Field(
        "pay", title="Gives", description="injury: it is added to injury checks."
    )
    amount: int = number("How much", 1, 100, default=1)
    names: tuple[Name, ...] = Field((), title="Names", max_length=6)


class DowntimeResult(Part):
    up_to: int = _up_to()
    story: Words = Field(
        title="Story", min_length=1, description="{posse} and {who} are filled in."
    )
    money: int = number("Money ($)", -100, 100, default=0)
    stakes: int = number("Stakes won", -1, 10, default=0, about="-1 loses the stake.")
    kills: int = number("Awarded kills", 0, 20, default=0)
    surprise: int = number("To surprise in the next battle", 0, 12, default=0)
    rerolls: int = number("Re-rolls in the next battle", 0, 12, default=0)
    cures: bool = flag("It cures the Wound or Injury")
    finds: Literal["nothing", "job", "place", "gear"] = Field("nothing", title="Finds")


class DowntimeAction(Entry):
    """One with a single result takes no die."""

    about: Words = Field("", title="Description")
    cost: int = number("Cost ($)", 0, MAX_PRICE, default=0)
    needs: Literal["nothing", "stake", "character", "wound", "injury", "outlaw"] = Field(
        "nothing", title="The player chooses"
    )
    results: tuple[DowntimeResult, ...] = Field(title="Results", min_length=1, max_length=SIDES)

    @property
    def is_rolled(self) -> bool:
        return len(self.results) > 1

    @property
    def is_medical(self) -> bool:
        return self.needs in ("wound", "injury")

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        _require_every_face(self.results)
        for result in self.results:
            if result.kills and self.needs != "character":
                raise ValueError("a result awards kills, so the player must choose a character")
            if result.cures and not self.is_medical:
                raise ValueError("a result cures, so the player must choose a wound or an injury")
            if result.stakes and self.needs != "stake":
                raise ValueError("a result wins or loses stakes, so the player must choose a stake")
        return self


class Landmark(Entry):
    """A place that a rumor can put on the map, with something for the first to come."""

    text: Words = Field("", title="Description")
    money: int = number("Money to find ($)", 0, MAX_PRICE, default=0)
    gear: Slug | None = Field(None, title="Gear to find")
