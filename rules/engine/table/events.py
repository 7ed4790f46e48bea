"""What people did at the table, with the dice. These are stored, so a new field needs a default."""

from functools import cache
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from rules.engine.dice import Faces

# For each Break Test that an attack calls for: its D12, and the one that follows a failure.
Nerve = tuple[tuple[int, int], ...]


class _Event(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Surprise(_Event):
    kind: Literal["surprise"] = "surprise"
    # Each a side and its face, in the order rolled.
    rolls: tuple[tuple[int, int], ...]


class Target(_Event):
    # Blank for someone who is not on the cards, whose AR is given.
    model: str
    cover: bool = False
    armor: int = 0


class Aim(_Event):
    model: str
    weapon: int
    # The chosen target, then those caught in the Blast.
    targets: tuple[Target, ...]
    band: str = ""
    night: bool = False
    charge: bool = False
    double_shot: bool = False
    free: bool = False


class Shot(_Event):
    kind: Literal["attack"] = "attack"
    aim: Aim
    faces: Faces
    # The faces wait for re-rolls.
    held: bool = False
    nerve: Nerve = ()


class Reroll(_Event):
    kind: Literal["reroll"] = "reroll"
    attack: int
    die: int
    face: int


class Release(_Event):
    kind: Literal["release"] = "release"
    attack: int
    called_off: bool = False
    nerve: Nerve = ()


class Test(_Event):
    """One model's roll."""

    kind: Literal["facing", "skill", "break", "panic"]
    model: str
    faces: Faces


class Deed(_Event):
    """Something that a model does, or that is done to it, with no dice."""

    kind: Literal["hurt", "mend", "reload", "mount", "dismount", "use", "done"]
    model: str
    # The weapon's place, the mount's key or the name of what is used.
    what: str = ""


class Spend(_Event):
    """A re-roll made with real dice, outside an attack."""

    kind: Literal["spend"] = "spend"
    posse: int


class Creatures(_Event):
    kind: Literal["creatures"] = "creatures"
    side: int
    slug: str
    head: int


class Call(_Event):
    kind: Literal["round", "end"]


Event = Surprise | Shot | Reroll | Release | Test | Deed | Spend | Creatures | Call


@cache
def _adapter() -> TypeAdapter[Event]:
    return TypeAdapter(Annotated[Event, Field(discriminator="kind")])


def read_event(stored: dict[str, Any]) -> Event:
    return _adapter().validate_python(stored)


def stored_event(event: Event) -> dict[str, Any]:
    return {**event.model_dump(mode="json", exclude_defaults=True), "kind": event.kind}
