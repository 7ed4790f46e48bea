"""What a roster shows under To mend: each breach of the rules, with the ways to put it right."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.urls import reverse

from posses.core.cards import PosseCard
from posses.core.legality import Breach, Rule, breaches_of
from rules.engine.advancement import pick_name
from rules.engine.dinomounts import MountCard
from rules.engine.items import UPGRADE_NAMES, ItemCard
from rules.engine.words import money


@dataclass(frozen=True, slots=True)
class Remedy:
    label: str
    url: str
    price: int | None = None
    # True if `url` opens a page, rather than acting at once.
    is_page: bool = False
    game_master: bool = False


@dataclass(frozen=True, slots=True)
class Flag:
    text: str
    remedies: tuple[Remedy, ...]


def flags_of(card: PosseCard) -> list[Flag]:
    return [Flag(each.text, tuple(_remedies(card, each))) for each in breaches_of(card)]


def _remedies(card: PosseCard, breach: Breach) -> Iterator[Remedy]:
    number = breach.subject
    match breach.rule:
        case Rule.SIZE:
            last = card.characters[-1]
            yield Remedy(
                f"Retire {last.name}", card.posse.url_to("retire", last.number), is_page=True
            )
        case Rule.STABLE:
            yield _sale(card, card.mounts[-1])
        case Rule.DEBT:
            yield from _ways_to_pay(card)
        case Rule.LOAD:
            weapons = card.character(number).weapons
            yield _stash(card, max(reversed(weapons), key=lambda item: item.load))
        case Rule.SUITS:
            kit = card.character(number).kit
            yield _stash(card, [item for item in kit if item.piece.kind == "armor"][-1])
        case Rule.KILLS:
            parts = [card.posse.world_id, card.posse.number, "kills"]
            url = reverse("adjust", args=parts, query={"member": number})
            yield Remedy("Award kills", url, is_page=True, game_master=True)
        case Rule.LEVEL:
            yield _stash(card, card.item(number)[0])
        case Rule.UNEARNED | Rule.UNPAID:
            yield _sale(card, card.item(number)[0])
        case Rule.UPGRADE:
            yield _without_upgrade(card, number)
        case Rule.PICK:
            pick = card.picks[number]
            member = next(each for each in card.members.values() if each.pk == pick.member_id)
            label = f"Give up {pick_name(card.rules, pick.kind, pick.choice)}"
            yield Remedy(label, card.posse.url_to("take_back_pick", member.number, number))


def _stash(card: PosseCard, item: ItemCard) -> Remedy:
    return Remedy(f"Stash {item.name}", card.posse.url_to("hand_over", item.number))


def _sale(card: PosseCard, thing: ItemCard | MountCard) -> Remedy:
    returns = card.receipt(thing.number).returns
    label = f"Sell {thing.name} for {money(returns)}" if returns else f"Give back {thing.name}"
    route = "sell_mount" if isinstance(thing, MountCard) else "sell"
    return Remedy(label, card.posse.url_to(route, thing.number), returns)


def _without_upgrade(card: PosseCard, number: int) -> Remedy:
    item, upgrade = next(
        (item, row) for item, rows in card.purchases.items() for row in rows if row.number == number
    )
    label = f"Give up {UPGRADE_NAMES[upgrade.upgrade]} for {money(card.returns_for([upgrade]))}"
    return Remedy(label, card.posse.url_to("refund_upgrade", item, number))


def _ways_to_pay(card: PosseCard) -> Iterator[Remedy]:
    """The sale that clears the debt at the least loss, or else the largest there is."""
    things: list[ItemCard | MountCard] = [*card.belongings, *card.mounts]
    worth = {thing.number: card.receipt(thing.number).returns for thing in things}
    sellable = sorted(
        (each for each in things if worth[each.number]), key=lambda each: worth[each.number]
    )
    if sellable:
        enough = [each for each in sellable if worth[each.number] >= -card.cash] or sellable[-1:]
        best = min(enough, key=lambda each: card.receipt(each.number).paid - worth[each.number])
        yield _sale(card, best)
    yield Remedy("Forgive the debt", card.posse.url_to("forgive"), game_master=True)
