"""What is known of a posse's members: the input from which their cards are worked out.

A battle stores these as they stood at its start, so a field added later needs a default.
"""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True, slots=True)
class Piece:
    """A weapon, a suit of armor or a piece of gear."""

    number: int
    kind: str
    slug: str
    upgrades: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Pick:
    """A trait's slug, or "courage" or "movement"."""

    number: int
    kind: str
    choice: str


@dataclass(frozen=True, slots=True)
class Tweak:
    """A game master's change to a stat."""

    stat: str
    amount: int
    reason: str


@dataclass(frozen=True, slots=True)
class Hurt:
    """A Wound or an Injury. `source` numbers the casualty or adjustment behind it."""

    source: int
    slug: str
    location: str
    permanent: bool = False
    # The healings that it will still survive.
    lingers: int = 0
    # While the owner may still choose: the Wound that could become the Injury instead.
    alternative: str = ""


@dataclass(frozen=True, slots=True)
class CharacterFacts:
    number: int
    name: str
    gender: str = ""
    allegiance: str = ""
    leader: bool = False
    kills: int = 0
    picks: tuple[Pick, ...] = ()
    pieces: tuple[Piece, ...] = ()
    tweaks: tuple[Tweak, ...] = ()
    hurts: tuple[Hurt, ...] = ()


@dataclass(frozen=True, slots=True)
class MountFacts:
    number: int
    name: str
    breed: str
    rider: int | None = None
    down_until: date | None = None
    tweaks: tuple[Tweak, ...] = ()
    hurts: tuple[Hurt, ...] = ()
