"""Who carried what in a battle, where that was not as the roster had it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from campaigns.battles.core.lineup import Carried, Lineup, LineupPosse
from posses.models import Posse, Purchase
from rules.engine.characters import CharacterCard, character_card
from rules.engine.facts import Piece
from rules.engine.items import UPGRADE_NAMES, carry_problems, upgrade_problems
from rules.engine.rulebook import Rules
from trailboss.text.labels import distinct

# Pieces by their numbers.
Pieces = dict[int, Piece]


class GearChoice(NamedTuple):
    number: int
    name: str
    holder: int
    # For each kind of upgrade: its name, each count as a form's value, and the count that it had.
    upgrades: list[tuple[str, str, list[str], int]]


def ever_owned(posses: Iterable[Posse]) -> defaultdict[int, Pieces]:
    """By the posse's id. What has been sold since is there too, with all its upgrades."""
    owned: defaultdict[int, Pieces] = defaultdict(dict)
    for row in Purchase.objects.filter(posse__in=posses, void=False).select_related("item"):
        if item := row.item:
            pieces = owned[row.posse_id]
            piece = pieces.setdefault(item.number, Piece(item.number, item.kind, item.slug))
            if row.upgrade and row.state != Purchase.State.REFUNDED:
                pieces[item.number] = replace(piece, upgrades=(*piece.upgrades, row.upgrade))
    return owned


def _carried(lineup_posse: LineupPosse) -> dict[int, tuple[int, Piece]]:
    """Each piece with its holder. The battle's record overrides an added member's card."""
    return {
        piece.number: (fighter.number, piece)
        for fighter in sorted(lineup_posse.fighters, key=lambda each: each.appearance is not None)
        if isinstance(fighter.card, CharacterCard)
        for piece in fighter.card.facts.pieces
    }


def _on_offer(lineup_posse: LineupPosse) -> Pieces:
    pieces = dict(lineup_posse.owned)
    for number, (_, piece) in _carried(lineup_posse).items():
        upgrades = Counter(piece.upgrades) | Counter(pieces.get(number, piece).upgrades)
        pieces[number] = replace(piece, upgrades=tuple(upgrades.elements()))
    return pieces


def gear_choices(lineup: Lineup) -> dict[int, list[GearChoice]]:
    """By the posse's number."""
    return {each.number: list(_choices(lineup.rules, each)) for each in lineup.lineup_posses}


def _choices(rules: Rules, lineup_posse: LineupPosse) -> Iterator[GearChoice]:
    carried, pieces = _carried(lineup_posse), _on_offer(lineup_posse).values()
    names = distinct(rules.items(piece.kind)[piece.slug].name for piece in pieces)
    for piece, name in zip(pieces, names, strict=True):
        holder, worn = carried.get(piece.number, (0, piece))
        upgrades = []
        for kind, most in Counter(piece.upgrades).items():
            values = [" ".join([kind] * count) for count in range(most + 1)]
            upgrades.append((kind, UPGRADE_NAMES[kind], values, worn.upgrades.count(kind)))
        yield GearChoice(piece.number, name, holder, upgrades)


def regear(rules: Rules, lineup_posse: LineupPosse, gear: Mapping[int, Carried]) -> LineupPosse:
    """The rating moves by the list price of what is added and taken away."""
    pieces = _on_offer(lineup_posse)
    wanted = {number: gear[number] for number in pieces if number in gear}
    fighters, faults = [], list[str]()
    for fighter in lineup_posse.fighters:
        card = fighter.card
        if isinstance(card, CharacterCard):
            held = {each.number: each for each in card.facts.pieces}
            given = {
                number: _with_upgrades(pieces[number], each.upgrades, held.get(number))
                for number, each in wanted.items()
                if each.holder == card.number
            }
            # New pieces come last, since the table's events name a weapon by its place.
            now = {n: each for n, each in (held | given).items() if n in given or n not in wanted}
            if now != held:
                card = character_card(rules, replace(card.facts, pieces=tuple(now.values())))
                faults += _faults(rules, card, held)
        fighters.append(replace(fighter, card=card))
    changed = replace(lineup_posse, fighters=fighters, faults=tuple(faults))
    added = _worth(changed, lineup_posse) - _worth(lineup_posse, lineup_posse)
    return replace(changed, rating=lineup_posse.rating + added)


def _with_upgrades(piece: Piece, asked: tuple[str, ...], held: Piece | None) -> Piece:
    upgrades = Counter(piece.upgrades) & Counter(asked)
    if held and Counter(held.upgrades) == upgrades:
        return held
    return replace(piece, upgrades=tuple(upgrades.elements()))


def _faults(rules: Rules, card: CharacterCard, before: Pieces) -> Iterator[str]:
    """Checks only the gear that has changed: the rest stands as it was recorded."""
    for item in card.items:
        piece, problems = item.piece, []
        if piece.number not in before:
            others = [each for each in card.items if each is not item]
            problems += carry_problems(rules, card.facts.kills, others, item)
        if piece != before.get(piece.number):
            for place, kind in enumerate(piece.upgrades):
                so_far = replace(piece, upgrades=piece.upgrades[:place])
                problems += upgrade_problems(rules, so_far, kind)
        yield from (f"{card.name} cannot have carried {item.name}. {each}" for each in problems)


def _worth(lineup_posse: LineupPosse, original: LineupPosse) -> int:
    """The price of the gear that counts in the rating: not that of a member added in an edit."""
    counted = {each.number for each in original.fighters if each.appearance or original.card} - {
        each.number for each in original.fighters if each.extra
    }
    recorded = {number for number, (holder, _) in _carried(original).items() if holder in counted}
    prices = {
        item.number: item.entry.price
        for fighter in lineup_posse.fighters
        if isinstance(fighter.card, CharacterCard) and not fighter.extra
        for item in fighter.card.items
        if fighter.number in counted or item.number in recorded
    }
    return sum(prices.values())
