"""The rows of the scenario tables. Each table is rolled in the order of its rows."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from rules.engine.schema.base import (
    MAX_PRICE,
    Entry,
    Name,
    Part,
    Prose,
    Slug,
    Words,
    flag,
    number,
)
from rules.engine.schema.effects import Effects

MAX_SIDES = 8
MAX_ROUNDS = 30
MAX_TALLY = 99
MAX_FEATURES = 4
TABLE_INCHES = 30

Counts = Literal["by_hand", "kills", "leaders", "other_kills", "creatures", "departures"]
Marker = Annotated[Name, Field(max_length=24)]


def _inches(title: str) -> Any:
    return number(title, 0, TABLE_INCHES)


class Zone(Part):
    """A box on the table, or the circle that fills it."""

    side: int = number("Side", 0, MAX_SIDES, default=0, about="Leave it out for any side.")
    x: int = _inches("Inches from the left edge")
    y: int = _inches("Inches from the top edge")
    width: int = number("Width (inches)", 1, TABLE_INCHES)
    height: int = number("Height (inches)", 1, TABLE_INCHES)
    shape: Literal["box", "circle"] = Field("box", title="Shape")

    @model_validator(mode="after")
    def _on_the_table(self) -> Self:
        if max(self.x + self.width, self.y + self.height) > TABLE_INCHES:
            raise ValueError(f"it runs off the table, which is {TABLE_INCHES} inches each way")
        return self


class Deployment(Entry):
    text: Prose = Field(title="How two sides set up", min_length=1)
    more_sides: Prose = Field("", title="How 3 to 8 sides set up")
    zones: tuple[Zone, ...] = Field((), title="Zones", max_length=16)


class Spot(Part):
    """Something to draw on the table, such as a nest."""

    name: Name = Field(title="Name")
    x: int = _inches("Inches from the left edge")
    y: int = _inches("Inches from the top edge")
    radius: int = number("Ring around it (inches)", 0, TABLE_INCHES // 2, default=0)


class Role(Part):
    name: Name = Field(title="Name", description="Such as Defender.")
    text: Prose = Field("", title="What it must do")


class Tally(Part):
    """Something that a side counts. Battles store the count under its key."""

    key: Slug = Field(title="Key")
    name: Name = Field(title="Name", description="Such as Eggs carried off.")
    points: int = number("Points for each", -20, 20, default=1)
    pay: int = number("Pay for each ($)", 0, 100, default=0)
    most: int | None = number("Most", 1, MAX_TALLY, default=None)
    shared: bool = flag(
        "That most is for all sides together",
        "Where both roles have such a tally with the same most, they share it.",
    )
    counts: Counts = Field(
        "by_hand",
        title="Counts",
        description="by_hand: a tap at the table. departures: characters who leave the table. "
        "The rest count themselves from the side's kills.",
    )
    role: Literal["every_side", "first_role", "second_role"] = Field("every_side", title="Open to")

    @property
    def by_hand(self) -> bool:
        return self.counts == "by_hand"


class CreatureGroup(Part):
    creature: Slug = Field(title="Creature")
    count: int = number("How many", 1, 12, default=1)


class Objective(Entry):
    """With no tallies, the last side standing wins."""

    story: Prose = Field("", title="Story")
    setup: Prose = Field("", title="Setting up")
    how: Prose = Field("", title="Special rules")
    scoring: Prose = Field("", title="How to score")
    rounds: int | None = number(
        "Rounds", 1, MAX_ROUNDS, default=None, about="Leave it out for no limit."
    )
    extra_round_on: int | None = number("One more round on a D12 of at least", 2, 12, default=None)
    tallies: tuple[Tally, ...] = Field((), title="Tallies", max_length=6)
    roles: tuple[Role, ...] = Field(
        (),
        title="Roles",
        max_length=2,
        description="One side takes the first role, and every other side the second.",
    )
    spots: tuple[Spot, ...] = Field((), title="Spots", max_length=12)
    markers: tuple[Marker, ...] = Field(
        (), title="Markers", max_length=4, description="Such as carrying an egg."
    )
    damage_drops_markers: bool = flag("A model drops them when it or its mount takes damage")
    creatures: tuple[CreatureGroup, ...] = Field((), title="Wandering creatures", max_length=4)

    def pool_of(self, tally: Tally) -> list[str]:
        """The keys that count toward a shared tally's most, as boxes saved and cracked do."""
        rival = {"first_role": "second_role", "second_role": "first_role"}.get(tally.role)
        alike = (each for each in self.tallies if each.shared and each.most == tally.most)
        return [each.key for each in alike if each is tally or each.role == rival]

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        keys = [tally.key for tally in self.tallies]
        if twice := [key for key in keys if keys.count(key) > 1]:
            raise ValueError(f'two tallies have the key "{twice[0]}"')
        if len(self.roles) == 1:
            raise ValueError("it has one role, and needs two or none")
        if not self.roles and any(tally.role != "every_side" for tally in self.tallies):
            raise ValueError("a tally is open to one role, so it needs two roles")
        if self.extra_round_on and not self.rounds:
            raise ValueError("one more round needs a number of rounds to follow")
        return self


class Feature(Entry):
    text: Prose = Field(title="Reminder", min_length=1)
    from_round: int = number("From round", 1, MAX_ROUNDS, default=1)
    night: bool = flag("It is Night")
    effects: Effects = Field(default_factory=Effects)
    creatures: tuple[CreatureGroup, ...] = Field((), title="Wandering creatures", max_length=4)


class PrivateObjective(Entry):
    text: Words = Field(title="What the posse must do", min_length=1)


class Showdown(Entry):
    story: Prose = Field("", title="Story")
    special: Prose = Field("", title="Special rules")
    deployment: Slug = Field(title="Deployment")
    objective: Slug = Field(title="Objective")
    features: tuple[Slug, ...] = Field((), title="Features", max_length=MAX_FEATURES)
    least_sides: int = number("Fewest sides of posses", 1, MAX_SIDES, default=2)
    most_sides: int = number("Most sides of posses", 1, MAX_SIDES, default=MAX_SIDES)
    most_characters: int | None = number("Most characters for a posse", 1, 20, default=None)
    most_rating: int | None = number("Highest rating for a posse ($)", 1, MAX_PRICE, default=None)
    no_dinomounts: bool = flag("No dinomounts")
    opposition: tuple[CreatureGroup, ...] = Field((), title="Opposition", max_length=6)

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        if self.least_sides > self.most_sides:
            raise ValueError("its fewest sides are more than its most")
        if len(set(self.features)) < len(self.features):
            raise ValueError("it has the same Feature twice")
        return self
