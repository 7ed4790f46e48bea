"""What a correction or a change of rules has left illegal. It all stays, until someone mends it."""

from collections.abc import Iterator
from dataclasses import dataclass

from posses.advancement.picks import lacking
from posses.cards import PosseCard
from rules.engine.advancement import pick_name
from rules.engine.characters import CharacterCard
from rules.engine.dinomounts import MountCard
from rules.engine.items import ItemCard
from rules.engine.posses import size_problems, stable_problems
from rules.engine.schema.entries import Weapon
from rules.engine.words import money


@dataclass(frozen=True, slots=True)
class Remedy:
    label: str
    url: str
    price: int | None = None
    # It needs more than one tap.
    is_page: bool = False
    game_master: bool = False


@dataclass(frozen=True, slots=True)
class Flag:
    text: str
    remedies: tuple[Remedy, ...]


def flags_of(card: PosseCard) -> list[Flag]:
    flags = [flag for each in card.characters for flag in _character_flags(card, each)]
    last = card.characters[-1] if card.characters else None
    for problem in size_problems(card.rules, len(card.characters)):
        url = f"{card.url}members/{last.number if last else 0}/retire/"
        flags.append(
            Flag(problem, (Remedy(f"Retire {last.name if last else ''}", url, is_page=True),))
        )
    for problem in stable_problems(card.rules, len(card.characters), len(card.mounts)):
        flags.append(Flag(problem, (_sale(card, card.mounts[-1].number, card.mounts[-1].name),)))
    for number in card.unearned:
        name = card.item(number)[0].name
        text = f"{name} was a reward that no longer stands."
        flags.append(Flag(text, (_sale(card, number, name),)))
    if card.cash < 0:
        flags.append(Flag(f"The posse owes {money(-card.cash)}.", tuple(_ways_to_pay(card))))
    return flags


def _character_flags(card: PosseCard, character: CharacterCard) -> Iterator[Flag]:
    def stash(item: ItemCard) -> tuple[Remedy]:
        return (Remedy(f"Stash {item.name}", f"{card.url}items/{item.number}/hand-over/"),)

    name, shop = character.name, card.rules.shop
    for item in character.weapons:
        if isinstance(item.entry, Weapon) and item.entry.level > character.level:
            text = f"{name} is below level {item.entry.level}, which {item.name} needs."
            yield Flag(text, stash(item))
    if character.load > shop.carry_limit:
        heaviest = max(reversed(character.weapons), key=lambda item: item.load)
        yield Flag(
            f"{name} has a load of {character.load}, over {shop.carry_limit}.", stash(heaviest)
        )
    suits = [item for item in character.kit if item.piece.kind == "armor"]
    if len(suits) > shop.suits:
        yield Flag(f"{name} wears {len(suits)} suits of armor.", stash(suits[-1]))
    for pick in character.facts.picks:
        picked = pick_name(card.rules, pick.kind, pick.choice)
        url = f"{card.url}members/{character.number}/picks/{pick.number}/take-back/"
        give_up = (Remedy(f"Give up {picked}", url),)
        if pick in character.dormant:
            yield Flag(
                f"{name}'s pick of {picked} lies dormant until its level is earned.", give_up
            )
        elif needed := lacking(card.rules, character, pick):
            yield Flag(f"{name} has {picked} without {needed}.", give_up)


def _sale(card: PosseCard, number: int, name: str) -> Remedy:
    returns = card.receipt(number).returns
    label = f"Sell {name} for {money(returns)}" if returns else f"Give back {name}"
    kind = "members" if number in card.members else "items"
    return Remedy(label, f"{card.url}{kind}/{number}/sell/", returns)


def _ways_to_pay(card: PosseCard) -> Iterator[Remedy]:
    """The sale that clears the debt at the least loss, or else the largest there is."""
    things: list[ItemCard | MountCard] = [
        *card.stash,
        *(item for each in card.characters for item in each.items),
        *card.mounts,
    ]
    worth = {thing.number: card.receipt(thing.number).returns for thing in things}
    sellable = sorted(
        (each for each in things if worth[each.number]), key=lambda each: worth[each.number]
    )
    if sellable:
        enough = [each for each in sellable if worth[each.number] >= -card.cash] or sellable[-1:]
        best = min(enough, key=lambda each: card.receipt(each.number).paid - worth[each.number])
        yield _sale(card, best.number, best.name)
    yield Remedy("Forgive the debt", f"{card.url}forgive/", game_master=True)
