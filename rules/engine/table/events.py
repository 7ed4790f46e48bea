"""What people did at the table, with the dice. These are stored, so a new field needs a default."""

from functools import cache
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from rules.engine.dice import Faces

# For each Break Test that an attack calls for: its D12, and the one that follows a failure.
Nerve = tuple[tuple[int, int], ...]

MOST_DAMAGE = 99
MARKER_LENGTH = 24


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


class Count(_Event):
    """An attack with real dice, whose hits the player counted."""

    kind: Literal["counted"] = "counted"
    aim: Aim
    # Against each of the aim's targets.
    hits: tuple[int, ...]
    # Enough 1s came up to force a reload.
    empty: bool = False
    # Spent on the dice before they were counted.
    rerolls: int = Field(0, ge=0)


class Damage(_Event):
    """Damage by hand."""

    kind: Literal["damage"] = "damage"
    model: str
    amount: int = Field(1, ge=1, le=MOST_DAMAGE)
    # Whose kill it would be.
    by: str = ""
    # It is this model's own, where an attack would share it between a rider and a mount.
    direct: bool = False


class Mark(_Event):
    kind: Literal["marker"] = "marker"
    model: str
    marker: str = Field(min_length=1, max_length=200)
    off: bool = False


class Score(_Event):
    """One more, or one fewer, on a side's tally."""

    kind: Literal["tally"] = "tally"
    side: int
    tally: str
    step: Literal[1, -1] = 1


class ExtraRound(_Event):
    """The roll for one more round, once the Objective's limit is reached."""

    kind: Literal["extra_round"] = "extra_round"
    faces: Faces


class Orders(_Event):
    """One D12 on a temperament's table, for creatures of one kind."""

    kind: Literal["orders"] = "orders"
    models: tuple[str, ...] = Field(min_length=1)
    faces: Faces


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

    kind: Literal["hurt", "mend", "reload", "mount", "dismount", "use", "done", "leave", "credit"]
    model: str
    # The weapon's place, the mount's or the killer's key, or the name of what is used.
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


Event = (
    Surprise
    | Shot
    | Count
    | Reroll
    | Release
    | Damage
    | Mark
    | Score
    | ExtraRound
    | Orders
    | Test
    | Deed
    | Spend
    | Creatures
    | Call
)


@cache
def _adapter() -> TypeAdapter[Event]:
    return TypeAdapter(Annotated[Event, Field(discriminator="kind")])


def read_event(stored: dict[str, Any]) -> Event:
    return _adapter().validate_python(stored)


def stored_event(event: Event) -> dict[str, Any]:
    return {**event.model_dump(mode="json", exclude_defaults=True), "kind": event.kind}
