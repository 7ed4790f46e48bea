"""One Shootout on the engine's table, and its aftermath."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace

from benchmarks.balance.foes import obey
from benchmarks.balance.ground import Ground
from benchmarks.balance.posse import Posse
from benchmarks.balance.tactics import act, options_of
from rules.engine import dice
from rules.engine.advantages import terms_for, total_for
from rules.engine.injuries import TABLE_DICE, entity_of
from rules.engine.jobs import FOES
from rules.engine.pay import pay_for
from rules.engine.replay import Fall, Fight, Infliction, replay
from rules.engine.table.events import Call, Surprise
from rules.engine.table.models import character_model, mount_model
from rules.engine.table.orders import temperament_of
from rules.engine.table.state import Table, TableSide
from rules.engine.underdogs import bonus_for, steps_for

# Players would call it a draw by then.
MOST_ROUNDS = 20


def steps_of(posses: Sequence[Posse]) -> list[int]:
    """A posse that is alone, against opposition, is no underdog."""
    ratings = [each.side_rating for each in posses]
    return [steps_for(posses[0].rules, rating, max(ratings)) for rating in ratings]


def set_table(posses: Sequence[Posse], steps: Sequence[int], band: Mapping[str, int]) -> Table:
    rules = posses[0].rules
    table = Table(rules, {})
    for side, posse in enumerate(posses):
        bonus, advantages = bonus_for(rules, steps[side]), posse.advantages
        to_surprise = ((bonus.surprise, "underdog"), *terms_for(advantages, "surprise"))
        table.posses[posse.number] = name = f"Posse {posse.number}"
        table.sides[side] = TableSide(name, to_surprise)
        table.rerolls[posse.number] = bonus.rerolls + total_for(advantages, "rerolls")
        table.add(
            [
                *(character_model(rules, card, side, posse.number) for card in posse.cards),
                *(mount_model(card, side, posse.number) for card in posse.mount_cards),
            ]
        )
        for slug in posse.hired:
            table.add_creatures(side, slug, 1, f"hired-{side}")
    for slug, head in band.items():
        table.sides[FOES] = TableSide("The foes")
        table.add_creatures(FOES, slug, head, slug)
    return table


def fight(table: Table, rng: random.Random) -> None:
    ground = Ground(table, rng)
    ground.deploy()
    while table.to_roll:
        ground.play(Surprise(rolls=((table.to_roll[0], ground.roll()[0]),)))
    actors = [each for each in table.models.values() if each.acts]
    temperaments = {each.key: temperament_of(table, each) for each in actors}
    options = {each.key: options_of(table, each) for each in actors if not temperaments[each.key]}
    while table.winner is None and table.round <= MOST_ROUNDS:
        if (side := table.turn) is None:
            ground.play(Call(kind="round"))
            continue
        model = rng.choice(table.waiting(side))
        if temperament := temperaments[model.key]:
            obey(ground, model, temperament)
        else:
            act(ground, model, options[model.key])


def battle(
    posses: Sequence[Posse], rng: random.Random, band: Mapping[str, int] | None = None
) -> list[str]:
    """Two posses, or one and a band, fight and settle up. Gives each posse's result."""
    steps = steps_of(posses)
    table = set_table(posses, steps, band or {})
    fight(table, rng)
    results = [table.results.get(side, "draw") for side in range(len(posses))]
    for posse, result, own_steps in zip(posses, results, steps, strict=True):
        _pay(posse, table, result, own_steps)
        _wound(posse, table, rng)
        posse.prepared, posse.fights = [], posse.fights + 1
    return results


def _pay(posse: Posse, table: Table, result: str, steps: int) -> None:
    killers = list(table.fallen.values())
    kills = {number: killers.count(str(number)) for number in posse.characters}
    posse.cash += sum(pay_for(posse.rules, result, sum(kills.values()), steps).values())
    posse.cash += total_for(posse.advantages, "pay")
    for number, made in kills.items():
        posse.award(number, made + bonus_for(posse.rules, steps).bonus_kills)


def _wound(posse: Posse, table: Table, rng: random.Random) -> None:
    bonus, falls = total_for(posse.advantages, "injury"), {}
    held = {n: each.hurts for n, each in posse.characters.items()}
    held |= {n: each.hurts for n, each in posse.mounts.items()}
    for number in held:
        if table.models[str(number)].out:
            leader = number in posse.characters and posse.characters[number].leader
            entity = entity_of(dinomount=number in posse.mounts, leader=leader)
            check, *faces = dice.roll(1 + TABLE_DICE, rng)
            falls[number] = Fall(posse.fights, entity, check, tuple(faces), "new", bonus)
    old = [Infliction(number, hurt) for number, hurts in held.items() for hurt in hurts]
    for number, hurts in replay([*old, Fight(0, posse.rules, falls)]).hurts.items():
        if number in posse.mounts:
            posse.mounts[number] = replace(posse.mounts[number], hurts=tuple(hurts))
        else:
            posse.characters[number] = replace(posse.characters[number], hurts=tuple(hurts))
