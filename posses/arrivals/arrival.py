"""A posse on its way into a world, as plain data that points at no row.

A waiting request stores one as JSON, so a field added later needs a default. Entries carry their
names, since the rules that they are going to may not know them.
"""

from dataclasses import dataclass, field, make_dataclass

from posses.models.roster import DETAILS
from rules.engine.facts import Tweak

# The reason on the Adjustments that bring its kills, Wounds and Injuries.
CAME_WITH_IT = "Came with the posse"


@dataclass(frozen=True, slots=True)
class Named:
    slug: str
    name: str


@dataclass(frozen=True, slots=True)
class Payment:
    price: int = 0
    # It has been in a battle, so it sells and is not refunded.
    used: bool = True


@dataclass(frozen=True, slots=True)
class Upgrade:
    kind: str
    paid: Payment = Payment()


@dataclass(frozen=True, slots=True)
class Belonging:
    kind: str
    entry: Named
    paid: Payment = Payment()
    upgrades: tuple[Upgrade, ...] = ()
    # Why it must be sold on arrival, such as a reward for a battle that is now void.
    forfeit: str = ""


@dataclass(frozen=True, slots=True)
class ArrivingHurt:
    """A Wound, or an Injury if it is permanent."""

    row: Named
    permanent: bool = False


@dataclass(frozen=True, slots=True)
class Choice:
    """A pick: its kind is "trait" or "stat"."""

    kind: str
    entry: Named


# A keyword field for each of a character's details, such as `gender: str = ""`.
_Details = make_dataclass(
    "_Details",
    [(name, str, field(default=each.get_default())) for name, each in DETAILS.items()],
    frozen=True,
    kw_only=True,
)


@dataclass(frozen=True, slots=True)
class NewCharacter(_Details):  # type: ignore[misc, valid-type]
    name: str
    allegiance: Named | None = None
    kills: int = 0
    # Under the rules that it comes from, where those are known.
    level: int | None = None
    picks: tuple[Choice, ...] = ()
    items: tuple[Belonging, ...] = ()
    tweaks: tuple[Tweak, ...] = ()
    scars: tuple[ArrivingHurt, ...] = ()
    notes: str = ""
    paid: Payment = Payment()

    @property
    def details(self) -> dict[str, str]:
        return {name: getattr(self, name) for name in DETAILS}


@dataclass(frozen=True, slots=True)
class NewMount:
    name: str
    breed: Named
    # The rider's place among the characters.
    rider: int | None = None
    down: bool = False
    tweaks: tuple[Tweak, ...] = ()
    scars: tuple[ArrivingHurt, ...] = ()
    notes: str = ""
    paid: Payment = Payment()


@dataclass(frozen=True, slots=True)
class Arrival:
    name: str
    cash: int
    # The first leads.
    characters: tuple[NewCharacter, ...]
    mounts: tuple[NewMount, ...] = ()
    stash: tuple[Belonging, ...] = ()
    # The names of characters who have left. They have used up their free places.
    former: tuple[str, ...] = ()
    veteran: bool = False
    notes: str = ""
