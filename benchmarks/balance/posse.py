"""A posse between battles: the facts that the app would store."""

import random
from dataclasses import dataclass, field, replace
from itertools import count

from rules.engine.advancement import stat_problems, trait_problems
from rules.engine.advantages import Advantage
from rules.engine.characters import CharacterCard, character_card
from rules.engine.claims import Holding, advantages_of
from rules.engine.dinomounts import MountCard, mount_card
from rules.engine.facts import CharacterFacts, MountFacts, Pick, Piece
from rules.engine.items import item_card
from rules.engine.posses import recruit_cost
from rules.engine.ready import wanted_by
from rules.engine.rulebook import Rules, offered
from rules.engine.schema.entries import ReadyPosse
from rules.engine.underdogs import rating_of

# Members' numbers are their keys on the table, so no two posses may share one.
_NUMBERS_EACH = 100


@dataclass(slots=True)
class Posse:
    rules: Rules
    number: int
    cash: int = 0
    # Both by number.
    characters: dict[int, CharacterFacts] = field(default_factory=dict)
    mounts: dict[int, MountFacts] = field(default_factory=dict)
    founders: tuple[int, ...] = ()
    claims: list[Holding] = field(default_factory=list)
    # What downtime has earned for the next battle.
    prepared: list[Advantage] = field(default_factory=list)
    # Its player's habits. Where one is blank, they choose at random.
    allegiance: str = ""
    breed: str = ""
    pastime: str = ""
    saving_for: str = ""
    # Battles of any kind, and those won against players.
    fights: int = 0
    wins: int = 0

    @property
    def cards(self) -> list[CharacterCard]:
        return [character_card(self.rules, each) for each in self.characters.values()]

    @property
    def mount_cards(self) -> list[MountCard]:
        return [mount_card(self.rules, each) for each in self.mounts.values()]

    @property
    def rating(self) -> int:
        return rating_of(self.rules, self.cards, self.mount_cards, len(self.claims)).value

    @property
    def advantages(self) -> list[Advantage]:
        return [*advantages_of(self.rules, self.claims), *self.prepared]

    @property
    def hired(self) -> list[str]:
        return [each.hired for each in self.prepared if each.hired]

    @property
    def side_rating(self) -> int:
        return self.rating + sum(self.rules.creatures[slug].rating for slug in self.hired)

    def _next_number(self) -> int:
        numbers = count(self.number * _NUMBERS_EACH)
        return next(n for n in numbers if n not in self.characters and n not in self.mounts)

    def recruit(self, allegiance: str, pieces: list[tuple[str, str]]) -> int:
        number = self._next_number()
        self.characters[number] = CharacterFacts(
            number,
            f"Hand {number}",
            allegiance=allegiance,
            leader=not self.characters,
            pieces=tuple(Piece(0, kind, slug) for kind, slug in pieces),
        )
        return number

    def saddle(self, rider: int, breed: str) -> None:
        number = self._next_number()
        self.mounts[number] = MountFacts(number, f"Mount {number}", breed, rider)

    def equip(self, number: int, new: Piece, old: Piece | None = None) -> None:
        facts = self.characters[number]
        kept = [piece for piece in facts.pieces if piece != old]
        self.characters[number] = replace(facts, pieces=(*kept, new))

    def award(self, number: int, kills: int) -> None:
        facts = self.characters[number]
        self.characters[number] = replace(facts, kills=facts.kills + kills)

    def pick(self, number: int, kind: str, choice: str) -> None:
        facts = self.characters[number]
        self.characters[number] = replace(facts, picks=(*facts.picks, Pick(0, kind, choice)))

    def make_picks(self, rng: random.Random) -> None:
        """Any trait that is open, and Movement while it is offered."""
        rules = self.rules
        for number in self.characters:
            while (card := character_card(rules, self.characters[number])).picks_waiting:
                traits = [s for s in offered(rules.traits) if not trait_problems(rules, card, s)]
                if card.stat_picks_waiting:
                    full = stat_problems(rules, card, "movement")
                    self.pick(number, "stat", "courage" if full else "movement")
                elif traits:
                    self.pick(number, "trait", rng.choice(traits))
                else:
                    break


def founded(rules: Rules, number: int, plan: ReadyPosse, allegiance: str = "") -> Posse:
    """`allegiance` overrules the plan's."""
    posse = Posse(rules, number, rules.posse.starting_cash, allegiance=allegiance)
    for place, each in enumerate(plan.characters):
        member = posse.recruit(allegiance or each.allegiance or "", wanted_by(each))
        posse.cash -= recruit_cost(rules, ever_recruited=place, has_fought=False)
        posse.cash -= sum(item_card(rules, p).entry.price for p in posse.characters[member].pieces)
        if each.trait:
            posse.pick(member, "trait", each.trait)
        if each.mount:
            posse.saddle(member, each.mount)
            posse.cash -= rules.breeds[each.mount].price
    posse.founders = tuple(posse.characters)
    return posse
