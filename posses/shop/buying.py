"""The steps that buying, gifts, rewards and ready-made posses share."""

from typing import Any

from posses.core.acts import Act
from posses.core.cards import PosseCard
from posses.models import Item, Member, Posse, Purchase
from rules.engine.characters import CharacterCard
from rules.engine.facts import Piece
from rules.engine.items import ItemCard, carry_problems, item_card, money_problems
from rules.engine.posses import stable_problems
from rules.engine.refusal import Refusal, refuse_if
from rules.engine.rulebook import Rules, offered
from rules.engine.schema.entries import Breed

_NOT_SOLD = "The shop does not sell that. The rules may have changed since this page was opened."
_MOUNT_NAMES = (
    *("Biscuit", "Thunder", "Molasses", "Duchess", "Tumbleweed", "Gravel", "Sarsaparilla"),
    *("Buttercup", "Old Smoky", "Pebbles", "Cactus Jack", "Clementine", "Rumble"),
)


def on_offer(rules: Rules, kind: str, slug: str) -> ItemCard:
    if slug not in offered(rules.items(kind)):
        raise Refusal(_NOT_SOLD)
    return item_card(rules, Piece(0, kind, slug))


def holding_problems(card: PosseCard, holder: CharacterCard, item: ItemCard) -> list[str]:
    return carry_problems(card.rules, holder.facts.kills, holder.items, item)


def item_problems(card: PosseCard, holder: CharacterCard, item: ItemCard) -> list[str]:
    return holding_problems(card, holder, item) + money_problems(card.cash, item.entry.price)


def mount_problems(card: PosseCard, breed: Breed) -> list[str]:
    full = stable_problems(card.rules, len(card.characters), len(card.mounts) + 1)
    return [f"{each} Recruit someone, or sell one." for each in full] + money_problems(
        card.cash, breed.price
    )


def pay(act: Act, posse: Posse, kind: Purchase.Kind, name: str, price: int, **of: Any) -> Purchase:
    purchase = act.create(
        Purchase, posse=posse, kind=kind, name=name, price=price, date=act.world.date, **of
    )
    act.post(posse, -price, name, purchase.number)
    return purchase


def acquire(act: Act, posse: Posse, item: ItemCard, holder: Member | None, price: int) -> Item:
    row = act.create(Item, posse=posse, kind=item.piece.kind, slug=item.piece.slug, holder=holder)
    name = f"{item.name} for {holder.name}" if holder else item.name
    pay(act, posse, Purchase.Kind.ITEM, name, price, item=row)
    return row


def buy_item_for(act: Act, card: PosseCard, character: int, kind: str, slug: str) -> ItemCard:
    holder, item = card.character(character), on_offer(act.rules, kind, slug)
    refuse_if(item_problems(card, holder, item))
    acquire(act, card.posse, item, card.members[character], item.entry.price)
    return item


def buy_mount_for(act: Act, card: PosseCard, character: int, slug: str, name: str = "") -> Member:
    """The character rides it, unless they already ride another."""
    breed = offered(act.rules.breeds).get(slug)
    if breed is None:
        raise Refusal(_NOT_SOLD)
    refuse_if(mount_problems(card, breed))
    afoot = card.saddle(card.character(character)).mount is None
    taken = {member.name for member in card.members.values()}
    turn = act.world.sequence % len(_MOUNT_NAMES)
    free = (each for each in _MOUNT_NAMES[turn:] + _MOUNT_NAMES[:turn] if each not in taken)
    mount = act.create(
        Member,
        posse=card.posse,
        name=name or next(free, breed.name),
        breed=slug,
        rider=card.members[character] if afoot else None,
    )
    label = f"{mount.name} the {breed.name}"
    pay(act, card.posse, Purchase.Kind.MEMBER, label, breed.price, member=mount)
    return mount


def give_back(act: Act, card: PosseCard, number: int, name: str) -> int:
    """Refund or sell a member or an item, with its upgrades. Returns the money."""
    receipt = card.receipt(number)
    state = Purchase.State.REFUNDED if receipt.refundable else Purchase.State.SOLD
    own, *upgrades = receipt.purchases
    for upgrade in upgrades:
        act.change(upgrade, state=state)
    act.change(own, state=state, proceeds=receipt.returns)
    act.post(card.posse, receipt.returns, f"{state.label}: {name}", own.number)
    return receipt.returns
