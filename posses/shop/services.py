from dataclasses import replace

from posses.core.acts import Act, service
from posses.core.cards import PosseCard
from posses.core.legality import breaches_of
from posses.core.signals import trading
from posses.models import JournalEntry, Posse, Purchase
from posses.shop.buying import buy_item_for, buy_mount_for, give_back, holding_problems, pay
from rules.engine.items import (
    UPGRADE_NAMES,
    item_card,
    money_problems,
    upgrade_price,
    upgrade_problems,
)
from rules.engine.refusal import Refusal, refuse_if
from rules.engine.words import money

_SHOP = JournalEntry.Kind.SHOP


def open_shop(act: Act, posse: Posse) -> PosseCard:
    card = act.open(posse)
    if card.in_battle:
        raise Refusal(card.why_shop_is_closed)
    return card


def _open_trade(act: Act, posse: Posse) -> PosseCard:
    trading.send(Act, act=act, posse=posse)
    return open_shop(act, posse)


def require_price(shown: int | None, price: int) -> None:
    """A page left open must not spend, or sell for, another sum than it showed."""
    if shown is not None and shown != price:
        raise Refusal(f"That is now {money(price)}, not {money(shown)}. Try again if you agree.")


@service
def buy(
    act: Act, posse: Posse, character: int, kind: str, slug: str, price: int | None = None
) -> JournalEntry:
    card = _open_trade(act, posse)
    if kind == "dinomount":
        mount = buy_mount_for(act, card, character, slug)
        breed = act.rules.breeds[slug]
        require_price(price, breed.price)
        rider = f", with {mount.rider.name} in the saddle" if mount.rider else ""
        text = f"{card.name} bought {mount.name} the {breed.name} for {money(breed.price)}{rider}."
        return act.record(_SHOP, text, [posse, mount, mount.rider])
    item = buy_item_for(act, card, character, kind, slug)
    require_price(price, item.entry.price)
    text = f"{card.character(character).name} bought {item.name} for {money(item.entry.price)}."
    return act.record(_SHOP, text, [posse, character])


@service
def upgrade(
    act: Act, posse: Posse, number: int, kind: str, price: int | None = None
) -> JournalEntry:
    card = _open_trade(act, posse)
    item, holder = card.item(number)
    cost = upgrade_price(act.rules, kind)
    refuse_if(upgrade_problems(act.rules, item.piece, kind) + money_problems(card.cash, cost))
    require_price(price, cost)
    label = f"{UPGRADE_NAMES[kind]} on {item.name}"
    pay(act, posse, Purchase.Kind.UPGRADE, label, cost, item=card.items[number], upgrade=kind)
    better = item_card(act.rules, replace(item.piece, upgrades=(*item.piece.upgrades, kind)))
    text = f"{(holder or card).name} upgraded {item.name} to {better.name} for {money(cost)}."
    return act.record(_SHOP, text, [posse, holder])


@service
def refund_upgrade(act: Act, posse: Posse, number: int, purchase: int) -> JournalEntry:
    card = _open_trade(act, posse)
    item, holder = card.item(number)
    row = next((each for each in card.purchases[number][1:] if each.number == purchase), None)
    if row is None:
        raise Refusal(f"{item.name} does not have that upgrade.")
    used = row.number in card.battle_tested
    # One that the rules no longer allow must not cost its owner the whole weapon.
    if used and all(each.subject != row.number for each in breaches_of(card)):
        raise Refusal("That upgrade has been in a battle, so it can only be sold with its weapon.")
    state, returns = (
        Purchase.State.SOLD if used else Purchase.State.REFUNDED,
        card.returns_for([row]),
    )
    act.change(row, state=state, proceeds=returns)
    act.post(posse, returns, f"{state.label}: {row.name}", row.number)
    verb = "paid" if used else "refunded"
    text = f"{(holder or card).name} was {verb} {money(returns)} for {row.name}."
    return act.record(_SHOP, text, [posse, holder])


@service
def sell(act: Act, posse: Posse, number: int, price: int | None = None) -> JournalEntry:
    """An item or a dinomount: a refund until it has been in a battle, and a sale after."""
    card = _open_trade(act, posse)
    if number in card.members:
        name, seller, about = card.mount(number).name, card.name, number
        act.change(card.members[number], left_on=act.world.date, rider=None)
    else:
        item, holder = card.item(number)
        name, seller, about = item.name, (holder or card).name, holder.number if holder else 0
        act.change(card.items[number], holder=None)
    proceeds = give_back(act, card, number, name)
    require_price(price, proceeds)
    if card.receipt(number).refundable:
        text = f"{seller} returned {name} for a refund of {money(proceeds)}."
    else:
        text = f"{seller} sold {name} for {money(proceeds)}."
    return act.record(_SHOP, text, [posse, about])


@service
def hand_over(act: Act, posse: Posse, number: int, character: int | None) -> JournalEntry:
    """To a character, or without one to the stash."""
    card = open_shop(act, posse)
    item, giver = card.item(number)
    taker = None if character is None else card.character(character)
    if taker is giver:
        raise Refusal(
            f"{item.name} is already {f'with {taker.name}' if taker else 'in the stash'}."
        )
    if taker:
        refuse_if(holding_problems(card, taker, item))
    act.change(card.items[number], holder=card.members[taker.number] if taker else None)
    if giver and taker:
        text = f"{giver.name} handed {item.name} to {taker.name}."
    elif giver:
        text = f"{giver.name} put {item.name} in the stash."
    elif taker:
        text = f"{taker.name} took {item.name} from the stash."
    return act.record(_SHOP, text, [posse, character, giver])
