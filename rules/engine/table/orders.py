"""Creatures that play themselves: a D12 gives an order, and the facts name its target."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.engine.claims import has_claims
from rules.engine.dice import require_count
from rules.engine.jobs import has_jobs
from rules.engine.refusal import Refusal
from rules.engine.schema.frontier import Order, Temperament, row_for
from rules.engine.table.events import Aim, Orders, Target
from rules.engine.table.models import Model
from rules.engine.table.shooting import plans_for
from rules.engine.table.state import Line, Table
from rules.engine.words import listed

_WHY = {
    "most_hurt": "the most hurt",
    "leader": "the Leader",
    "last_attacker": "who last hurt it",
    "toughest": "the toughest",
}
_NOBODY = {
    "most_hurt": " (nobody is hurt yet)",
    "leader": " (no Leader is standing)",
    "last_attacker": " (nobody standing has hurt it)",
}
OUT_OF_REACH, CHARGE, CLOSE = "miss", "charge", "close"


class Instruction(NamedTuple):
    """An order as it reads now. `target` is None where only the players can see who is nearest."""

    order: Order
    target: Model | None
    text: str
    otherwise: str


def temperament_of(table: Table, model: Model) -> Temperament | None:
    """None for a model that people play, which includes a creature on a posse's side."""
    rules = table.rules
    if model.creature is None or not (has_jobs(rules) or has_claims(rules)):
        return None
    if any(each.posse and each.side == model.side for each in table.models.values()):
        return None
    return rules.temperaments.get(model.creature.temperament)


def foes_of(table: Table, model: Model) -> list[Model]:
    return [each for each in table.enemies_of(model) if each.present and not each.wanders]


def pack_of(table: Table, model: Model) -> list[Model]:
    """Those of its kind and side that have yet to act, and have no order."""
    waiting = table.waiting(model.side)
    return [each for each in waiting if each.creature == model.creature and not each.order]


def under_orders(table: Table, model: Model) -> list[Model]:
    """It comes first, and then those of its kind and side that have the same order."""
    same = (each for each in table.waiting(model.side) if each.creature == model.creature)
    return [model, *(each for each in same if each.order == model.order and each is not model)]


def _named(table: Table, model: Model, wanted: str) -> Model | None:
    """None where the facts leave it open, as when nobody is hurt."""
    foes, found = foes_of(table, model), []
    if wanted == "most_hurt":
        found = [each for each in sorted(foes, key=lambda each: each.left) if each.lost]
    elif wanted == "leader":
        found = [each for each in foes if each.character and each.character.facts.leader]
    elif wanted == "last_attacker":
        found = [each for each in foes if each.key == model.hurt_by]
    elif wanted == "toughest":
        found = sorted(foes, key=lambda each: -each.left)
    return found[0] if found else None


def best_weapon(model: Model, *, melee: bool) -> int | None:
    """The place of the one that hits hardest. An empty gun is passed over."""
    usable = [
        (weapon.attacks + weapon.damage, -place)
        for place, weapon in enumerate(model.weapons)
        if weapon.melee == melee and place not in model.empty
    ]
    return -max(usable)[1] if usable else None


def tactic_of(model: Model, order: Order) -> str:
    """The order's own, unless the creature's weapons rule it out. It may be "reload"."""
    if order.tactic in ("withdraw", "wait"):
        return order.tactic
    if order.tactic == "charge" and best_weapon(model, melee=True) is not None:
        return "charge"
    if best_weapon(model, melee=False) is not None:
        return "snipe" if order.tactic == "snipe" else "shoot"
    return "reload" if model.empty else "charge"


def instruction_for(table: Table, model: Model) -> Instruction:
    temperament = temperament_of(table, model)
    if not (model.order and temperament):
        raise Refusal(f"{model.name} has no order. Look again first.")
    order = row_for(temperament.orders, model.order)
    foes, tactic = foes_of(table, model), tactic_of(model, order)
    named = _named(table, model, order.target)
    target = named or (foes[0] if len(foes) == 1 else None)
    whom = f"{named.name} ({_WHY[order.target]})" if named else "the nearest foe"
    whom += "" if named else _NOBODY.get(order.target, "")
    whom = target.name if target and len(foes) == 1 else whom
    move = table.stats(model)[0].value
    reach = move * (1 if model.has("no_charge") else table.rules.combat.charge_multiplier)
    text = {
        "charge": f'Go straight for {whom}, up to {reach}".',
        "shoot": f'Move up to {move}" toward {whom}, and shoot.',
        "snipe": f'Move up to {move}" into cover, in sight of {whom}, and shoot.',
        "reload": f'Move up to {move}" into cover, and reload.',
        "withdraw": f'Move {move}" away from the nearest foe, into cover if there is any.',
        "wait": "Stay put, and do nothing.",
    }[tactic]
    if tactic in ("reload", "withdraw", "wait"):
        return Instruction(order, target, text, "")
    otherwise = "stay put." if order.otherwise == "hold" else f'move {move}" toward them.'
    if order.otherwise == "nearest" and named and len(foes) > 1:
        otherwise = f'go for the nearest foe instead, or else move {move}" toward {named.name}.'
    return Instruction(order, target, text, f"Out of reach: {otherwise}")


def give(table: Table, event: Orders) -> Line:
    """An order that calls for no attack ends the turn at once."""
    require_count(event.faces, 1, "faces")
    models = [table.standing(key) for key in event.models]
    for model in models:
        if temperament_of(table, model) is None:
            raise Refusal(f"{model.name} takes no orders: its side's players move it.")
        if model.acted or model.order:
            raise Refusal(f"{model.name} has had its order for this round.")
    for model in models:
        model.order = event.faces[0]
    told: dict[str, list[str]] = {}
    for model in models:
        given = instruction_for(table, model)
        told.setdefault(given.text, []).append(model.name)
        if tactic_of(model, given.order) == "reload":
            model.empty.clear()
        if not given.otherwise:
            table.end_turn(model)
    lines = [f"{listed(names)}: {text}" for text, names in told.items()]
    return Line(" ".join([f"{given.order.name}.", *lines]), event.faces)


def aim_for(model: Model, target: str, answer: str, *, cover: bool = False) -> Aim:
    """`answer` is a range band, `CHARGE` or `CLOSE`."""
    melee = answer in (CHARGE, CLOSE)
    weapon = best_weapon(model, melee=melee)
    if weapon is None:
        raise Refusal(f"{model.name} has no weapon for that.")
    return Aim(
        model=model.key,
        weapon=weapon,
        targets=(Target(model=target, cover=cover and not melee),),
        band="" if melee else answer,
        charge=answer == CHARGE,
    )


def answers_for(table: Table, model: Model, *, night: bool) -> list[str]:
    """What the players may say of where the order has left it, other than `OUT_OF_REACH`."""
    foes, gun = foes_of(table, model), best_weapon(model, melee=False)
    charges = tactic_of(model, instruction_for(table, model).order) == "charge"
    bands: Sequence[str] = () if gun is None else tuple(model.weapons[gun].bands)
    legal = []
    for answer in ((CHARGE, CLOSE) if charges else (*bands, CLOSE)) if foes else ():
        try:
            aim = aim_for(model, foes[0].key, answer)
            plans_for(table, aim.model_copy(update={"night": night}))
        except Refusal:
            continue
        legal.append(answer)
    return legal
