"""A posse as plain data. The roster, the shop and battles all read this."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from posses.models import Item, LevelUp, Member, Posse, Purchase
from rules.engine.characters import CharacterCard
from rules.engine.dinomounts import MountCard, Mounted, mounted
from rules.engine.items import ItemCard, sale_value
from rules.engine.posses import recruit_cost
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules
from rules.engine.stats import Stat
from rules.engine.underdogs import rating_of

_GONE = "That is not in this posse, or no longer is. This page may have been out of date."


class Receipt(NamedTuple):
    """What was paid for a member or an item, and what selling or refunding it brings."""

    # Its own purchase first, then its upgrades.
    purchases: list[Purchase]
    paid: int
    # The part of that which has not been in a battle, and comes back whole.
    unused: int
    refundable: bool
    returns: int


class Service(NamedTuple):
    """A member's record in started and settled battles."""

    battles: int
    last_started_at: int
    # Battles, counting those that they sat out.
    outings: int
    # Made in battle, without the game master's adjustments.
    kills: int


class CharacterWithMount(NamedTuple):
    character: CharacterCard
    mount: MountCard | None
    mounted: Mounted | None


@dataclass(frozen=True)
class PosseCard:
    posse: Posse
    rules: Rules
    cash: int
    # The Leader comes first.
    characters: list[CharacterCard]
    mounts: list[MountCard]
    stash: list[ItemCard]
    former: list[CharacterCard | MountCard]
    has_fought: bool
    # The number of a started battle that the posse is in.
    in_battle: int | None
    # All by number.
    members: dict[int, Member]
    items: dict[int, Item]
    picks: dict[int, LevelUp]
    purchases: dict[int, list[Purchase]]
    service: dict[int, Service]
    # For each mount that is down: the id of its casualty.
    downed_by: dict[int, int]
    # The numbers of the purchases that have been in a battle.
    battle_tested: set[int]
    # The numbers of the items that were rewards for a battle, and no longer are.
    unearned: list[int]
    # How many characters have ever joined for nothing.
    free_recruits: int
    # By number: the characters who have had more kills taken away than they have.
    kills_owed: dict[int, int]

    @cached_property
    def url(self) -> str:
        return self.posse.get_absolute_url()

    @cached_property
    def rating(self) -> Stat:
        return rating_of(self.rules, self.characters, self.mounts, len(self.posse.claims))

    @property
    def name(self) -> str:
        return self.posse.name

    @property
    def roster(self) -> list[CharacterCard | MountCard]:
        return [*self.characters, *self.mounts]

    @property
    def belongings(self) -> list[ItemCard]:
        return [*self.stash, *(item for each in self.characters for item in each.items)]

    @property
    def saddles(self) -> list[CharacterWithMount]:
        return [self.saddle(character) for character in self.characters]

    @property
    def stable(self) -> list[tuple[MountCard, str]]:
        return [(mount, self.rider_of(mount)) for mount in self.mounts]

    @property
    def recruit_cost(self) -> int:
        # Only those who took a free place count, so that undoing one of them gives it back.
        taken = self.free_recruits
        return recruit_cost(self.rules, ever_recruited=taken, has_fought=self.has_fought)

    def saddle(self, character: CharacterCard) -> CharacterWithMount:
        mount = next((each for each in self.mounts if each.facts.rider == character.number), None)
        riding = mounted(self.rules, character, mount) if mount and not mount.down else None
        return CharacterWithMount(character, mount, riding)

    def rider_of(self, mount: MountCard) -> str:
        return next((each.name for each in self.characters if each.number == mount.facts.rider), "")

    def member(self, number: int) -> CharacterCard | MountCard:
        for card in self.roster:
            if card.number == number:
                return card
        if number in self.members:
            raise Refusal(f"{self.members[number].name} has left the posse.")
        raise Refusal(_GONE)

    def character(self, number: int) -> CharacterCard:
        card = self.member(number)
        if not isinstance(card, CharacterCard):
            raise Refusal(f"{card.name} is a dinomount, and this takes a character.")
        return card

    def mount(self, number: int) -> MountCard:
        card = self.member(number)
        if not isinstance(card, MountCard):
            raise Refusal(f"{card.name} is a character, and this takes a dinomount.")
        return card

    def item(self, number: int) -> tuple[ItemCard, CharacterCard | None]:
        """The item, and who carries it."""
        for holder in (None, *self.characters):
            for item in holder.items if holder else self.stash:
                if item.number == number:
                    return item, holder
        raise Refusal(_GONE)

    def receipt(self, number: int) -> Receipt:
        purchases = self.purchases[number]
        unused = [each for each in purchases if each.number not in self.battle_tested]
        return Receipt(
            purchases,
            paid=sum(each.price for each in purchases),
            unused=sum(each.price for each in unused),
            refundable=unused == purchases,
            returns=self.returns_for(purchases),
        )

    def returns_for(self, purchases: list[Purchase]) -> int:
        """What has been in a battle sells for a part of its price. The rest comes back whole."""
        used = sum(each.price for each in purchases if each.number in self.battle_tested)
        return sum(each.price for each in purchases) - used + sale_value(self.rules, used)

    @property
    def why_shop_is_closed(self) -> str:
        return (
            f"The shop is closed while {self.name} is in a battle. "
            "It opens when that is settled, cancelled or put back to planned."
        )
