"""The one judgement of whether a posse is legal. Acts, undo, imports and `audit` all ask here."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from posses.core.cards import PosseCard
from rules.engine.advancement import pick_name
from rules.engine.characters import CharacterCard
from rules.engine.items import UPGRADE_NAMES, ItemCard, upgrade_problems
from rules.engine.posses import size_problems, stable_problems
from rules.engine.schema.entries import Weapon
from rules.engine.words import counted, money


class Rule(Enum):
    """What is broken, and the row that a breach of it is about."""

    # The posse.
    LEADER = auto()
    SIZE = auto()
    STABLE = auto()
    DEBT = auto()
    # A member.
    RIDER = auto()
    LOAD = auto()
    SUITS = auto()
    KILLS = auto()
    # An item.
    HOLDER = auto()
    LEVEL = auto()
    UNEARNED = auto()
    UNPAID = auto()
    # The purchase of an upgrade.
    UPGRADE = auto()
    # A pick.
    PICK = auto()


# No act, correction or change of rules may leave these. The others stay until they are mended.
NEVER_BROKEN = (Rule.LEADER, Rule.RIDER, Rule.HOLDER)


class Breach(NamedTuple):
    rule: Rule
    subject: int
    text: str
    # By how much, so that an act may leave a breach smaller but not larger.
    excess: int = 1


def breaches_of(card: PosseCard) -> list[Breach]:
    found = [*_roster(card), *_holders(card)]
    for character in card.characters:
        found += [*_limits(card, character), *pick_breaches(card, character)]
    for item in card.belongings:
        found += [*title_breaches(card, item), *_upgrades(card, item)]
    if card.cash < 0:
        text = f"The posse owes {money(-card.cash)}."
        found.append(Breach(Rule.DEBT, card.posse.number, text, -card.cash))
    return found


def worsened(before: list[Breach], after: list[Breach]) -> list[Breach]:
    """Those that are new, or larger than they were."""
    was = {(each.rule, each.subject): each.excess for each in before}
    return [each for each in after if each.excess > was.get((each.rule, each.subject), 0)]


def _roster(card: PosseCard) -> Iterator[Breach]:
    rules, posse = card.rules, card.posse.number
    characters, mounts = len(card.characters), len(card.mounts)
    leaders = sum(character.facts.leader for character in card.characters)
    if leaders != 1:
        yield Breach(Rule.LEADER, posse, f"The posse has {leaders} Leaders.")
    for text in size_problems(rules, characters):
        yield Breach(Rule.SIZE, posse, text, characters - rules.posse.max_characters)
    for text in stable_problems(rules, characters, mounts):
        yield Breach(
            Rule.STABLE, posse, text, mounts - characters * rules.posse.mounts_per_character
        )


def _holders(card: PosseCard) -> Iterator[Breach]:
    present = {card.members[character.number].pk for character in card.characters}
    for number, item in card.items.items():
        if item.holder_id and item.holder_id not in present:
            text = "An item is carried by someone who is not in the posse."
            yield Breach(Rule.HOLDER, number, text)
    riders = {mount.number: card.members[mount.number].rider_id for mount in card.mounts}
    ridden = Counter(riders.values())
    for number, rider in riders.items():
        if rider and (rider not in present or ridden[rider] > 1):
            yield Breach(Rule.RIDER, number, "A dinomount's rider has left, or rides two.")


def _limits(card: PosseCard, character: CharacterCard) -> Iterator[Breach]:
    name, number, shop = character.name, character.number, card.rules.shop
    for item in character.weapons:
        if isinstance(item.entry, Weapon) and item.entry.level > character.level:
            text = f"{name} is below level {item.entry.level}, which {item.name} needs."
            yield Breach(Rule.LEVEL, item.number, text)
    if (over := character.load - shop.carry_limit) > 0:
        text = f"{name} has a load of {character.load}, over {shop.carry_limit}."
        yield Breach(Rule.LOAD, number, text, over)
    suits = sum(item.piece.kind == "armor" for item in character.items)
    if suits > shop.suits:
        text = f"{name} wears {suits} suits of armor."
        yield Breach(Rule.SUITS, number, text, suits - shop.suits)
    if owed := card.kills_owed.get(number):
        text = f"{name} has had {counted(owed, 'kill')} taken away that they no longer have."
        yield Breach(Rule.KILLS, number, text, owed)


def pick_breaches(card: PosseCard, character: CharacterCard) -> Iterator[Breach]:
    name, traits, seen = character.name, card.rules.traits, set()
    for pick in character.facts.picks:
        picked = pick_name(card.rules, pick.kind, pick.choice)
        needed = traits[pick.choice].requires if pick.kind == "trait" else None
        if pick.kind == "trait" and pick.choice in seen:
            yield Breach(Rule.PICK, pick.number, f"{name} has picked {picked} twice.")
        elif pick in character.dormant:
            text = f"{name}'s pick of {picked} lies dormant until its level is earned."
            yield Breach(Rule.PICK, pick.number, text)
        elif needed and needed not in character.traits:
            text = f"{name} has {picked} without {traits[needed].name}."
            yield Breach(Rule.PICK, pick.number, text)
        seen.add(pick.choice if pick.kind == "trait" else "")


def title_breaches(card: PosseCard, item: ItemCard) -> Iterator[Breach]:
    """Why the item is not the posse's to keep."""
    if item.number in card.unearned:
        yield Breach(Rule.UNEARNED, item.number, f"{item.name} was a reward that no longer stands.")
    if card.purchases[item.number][0].upgrade:
        text = f"{item.name} is still held, though it was sold or refunded."
        yield Breach(Rule.UNPAID, item.number, text)


def _upgrades(card: PosseCard, item: ItemCard) -> Iterator[Breach]:
    """Each is judged as the shop would judge buying it now, after those before it."""
    allowed = replace(item.piece, upgrades=())
    for purchase in (each for each in card.purchases[item.number] if each.upgrade):
        if problems := upgrade_problems(card.rules, allowed, purchase.upgrade):
            text = f"{item.name} cannot have its {UPGRADE_NAMES[purchase.upgrade]}. {problems[0]}"
            yield Breach(Rule.UPGRADE, purchase.number, text)
        else:
            allowed = replace(allowed, upgrades=(*allowed.upgrades, purchase.upgrade))
