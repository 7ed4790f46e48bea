from dataclasses import dataclass, field
from typing import NamedTuple

from campaigns.models import Battle
from posses.core.acts import version_hash


class Account(NamedTuple):
    posse: str
    text: str


@dataclass(slots=True)
class Item:
    # It stays the same through corrections, so that what is struck stays struck.
    key: str
    headline: str
    text: str
    # What the headline rests on. The game master's own lapses when a correction changes that.
    basis: object = ""
    # The bare result, for an issue that has no room for the story.
    summary: str = ""
    battle: Battle | None = None
    photo: int = 0
    accounts: list[Account] = field(default_factory=list)

    @property
    def version(self) -> str:
        return f"{self.key}-{version_hash(self.basis)[:8]}"
