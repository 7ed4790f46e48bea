"""What a demo player does between battles."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from campaigns.front.demo import names
from posses.advancement import services as advancement
from posses.core.cards import PosseCard
from posses.core.loading import load_card
from posses.core.seats import Seat
from posses.models import Posse
from posses.roster import services as roster
from posses.shop import services as shop
from posses.shop.shelves import Offer, offers_for
from rules.engine.advancement import trait_problems
from rules.engine.characters import CharacterCard

_EVERYTHING = {"q": "", "type": "", "size": "", "buyable": True, "sort": "dearest"}
_USUAL_SIZE = 4


@dataclass(eq=False)
class Player:
    seat: Seat
    posse: Posse
    rng: random.Random

    @cached_property
    def card(self) -> PosseCard:
        """Kept until `look_again`, since loading cards is most of the demo's time."""
        return load_card(self.posse)

    def look_again(self) -> None:
        vars(self).pop("card", None)

    def _do(self, service: Callable[..., object], *values: object, **named: str) -> None:
        service(self.seat, self.posse, *values, **named)
        self.look_again()

    def recruit(self) -> None:
        name, gender = names.person(self.rng)
        allegiance = self.rng.choice(list(self.seat.world.rules.allegiances))
        self._do(roster.recruit, name, gender=gender, allegiance=allegiance)

    def make_picks(self) -> None:
        while True:
            card = self.card
            character = next((each for each in card.characters if each.picks_waiting), None)
            if character is None:
                return
            traits = [
                slug
                for slug in card.rules.traits
                if not trait_problems(card.rules, character, slug)
            ]
            if character.stat_picks_waiting:
                self._do(advancement.pick, character.number, "stat", "courage")
            elif traits:
                self._do(advancement.pick, character.number, "trait", self.rng.choice(traits))
            else:
                return

    def shop(self) -> bool:
        """One purchase, the most needed first. False if there was none to make."""
        card = self.card
        for character in card.characters:
            if not character.weapons:
                return self._buy(card, character, "weapon")
        if len(card.characters) < _USUAL_SIZE and card.cash >= card.recruit_cost + 12:
            self.recruit()
            return True
        leader = card.characters[0]
        if card.has_fought and not card.mounts and self.posse.number % 3:
            # Some posses save up for a dinomount.
            return card.cash >= 50 and self._buy(card, leader, "dinomount")
        character = self.rng.choice(card.characters)
        if all(item.piece.kind != "armor" for item in character.kit):
            return self._buy(card, character, "armor")
        weapon = character.weapons[-1]
        if card.cash >= 20 and len(weapon.piece.upgrades) < 2 and self.rng.random() < 0.4:
            self._do(shop.upgrade, weapon.number, self.rng.choice(["attacks", "damage"]))
            return True
        if len(character.weapons) < 2:
            return self._buy(card, character, "weapon")
        return len(character.kit) < 3 and self._buy(card, character, "gear")

    def _buy(self, card: PosseCard, character: CharacterCard, aisle: str) -> bool:
        offers: list[Offer] = offers_for(card, character, {**_EVERYTHING, "aisle": aisle})
        if offers := [offer for offer in offers if not offer.carried]:
            offer = self.rng.choice(offers[-3:] if aisle == "armor" else offers[:4])
            self._do(shop.buy, character.number, aisle, offer.slug)
        return bool(offers)
