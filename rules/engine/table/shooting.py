"""Attacks at the table, from the aim to the kill."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.engine.attacks import Attack, Plan, Strike, plan_attack, strike
from rules.engine.dice import Faces, require_count
from rules.engine.refusal import Refusal
from rules.engine.schema.effects import Effects
from rules.engine.table import counting
from rules.engine.table.damage import deal
from rules.engine.table.events import Aim, Count, Nerve, Release, Reroll, Shot
from rules.engine.table.models import Model
from rules.engine.table.state import Held, Line, Table
from rules.engine.tracks import mark
from rules.engine.words import counted


class Threshold(NamedTuple):
    name: str
    damage: int


def attack_of(table: Table, aim: Aim) -> Attack:
    attacker = table.standing(aim.model)
    if not 0 <= aim.weapon < len(attacker.weapons):
        raise Refusal(f"{attacker.name} has no such weapon.", field="weapon")
    weapon = attacker.weapons[aim.weapon]
    if aim.weapon in attacker.empty:
        raise Refusal(f"{attacker.name} must reload the {weapon.name} first.", field="weapon")
    if aim.free and (aim.charge or not weapon.melee):
        raise Refusal("A free attack is made in close combat, and is no Charge.", field="free")
    sources, bonus = attacker.sources, (0, "")
    if mount := table.partner(attacker):
        bonus = mount.worn().melee_attacks.value, mount.name
        # Of a mount's Wounds only this one affects its rider: the rest change its bonuses.
        sources += tuple(
            (name, Effects(no_charge=True)) for name, each in mount.sources if each.no_charge
        )
    night = aim.night or any(each.in_force and each.feature.night for each in table.features)
    return Attack(weapon, aim.band, night, aim.charge, aim.double_shot, sources, bonus)


def _victim(table: Table, key: str) -> Model | None:
    """A mount that is ridden is attacked through its rider."""
    if not key:
        return None
    model = table.standing(key, "target")
    return table.partner(model) or model if model.dinomount else model


def plans_for(table: Table, aim: Aim) -> list[Plan]:
    attack = attack_of(table, aim)
    victims = [_victim(table, target.model) for target in aim.targets]
    if not victims or (victims[0] and victims[0].key == aim.model):
        raise Refusal("Choose a target.", field="target")
    if len(victims) > 1 and not attack.weapon.blast:
        raise Refusal(f"The {attack.weapon.name} has no Blast.", field="target")
    keys = [victim.key for victim in victims if victim]
    if len(set(keys)) < len(keys):
        raise Refusal("Nobody is attacked twice by one Blast.", field="blast")
    return [
        plan_attack(
            table.rules, attack, table.armor(victim) if victim else target.armor, cover=target.cover
        )
        for victim, target in zip(victims, aim.targets, strict=True)
    ]


def thresholds(table: Table, key: str) -> Iterator[Threshold]:
    """The least damage that takes out a target, and first its mount."""
    victim = _victim(table, key)
    mount = table.partner(victim) if victim else None
    if victim and mount and mount.dinomount:
        results = [
            mark(table.rules, mount.dinomount.track, mount.lost, damage)
            for damage in range(mount.left + victim.left + 2)
        ]
        yield Threshold(mount.name, [each.out_of_action for each in results].index(True))
        yield Threshold(
            victim.name, [each.rider_damage >= victim.left for each in results].index(True)
        )
    elif victim:
        yield Threshold(victim.name, victim.left)


def require_none_held(table: Table, model: str) -> None:
    if any(held.aim.model == model for held in table.held.values()):
        raise Refusal(
            "Their last attack is waiting for re-rolls. Go back to the table, "
            "and apply it or call it off."
        )


def count(table: Table, event: Count) -> Line:
    aim, plans = event.aim, plans_for(table, event.aim)
    require_none_held(table, aim.model)
    results = counting.strikes(table.rules, plans, event.hits, empty=event.empty)
    spent = []
    if event.rerolls:
        left = spend_reroll(table, table.model(aim.model).posse, event.rerolls)
        spent = [f"It took {counted(event.rerolls, 're-roll')}. {left}"]
    return Line(" ".join([_apply(table, aim, plans, results, ()), *spent]), counted=True)


def shoot(table: Table, event: Shot, number: int) -> Line:
    aim, plans = event.aim, plans_for(table, event.aim)
    require_none_held(table, aim.model)
    require_count(event.faces, plans[0].dice.value, "faces")
    if not event.held:
        return _land(table, aim, plans, event.faces, event.nerve)
    table.held[number] = Held(aim, plans, event.faces)
    return Line(
        f"{headline(table, aim)} The dice wait for re-rolls.", event.faces, plans[0].needed.value
    )


def _held(table: Table, number: int) -> Held:
    if number not in table.held:
        raise Refusal("That attack has already been applied or called off.")
    return table.held[number]


def spend_reroll(table: Table, posse: int, how_many: int = 1) -> str:
    if (left := table.rerolls.get(posse, 0)) < how_many:
        has = f"only {counted(left, 're-roll')}" if left else "no re-rolls"
        raise Refusal(f"{table.posses.get(posse, 'That side')} has {has} left.")
    table.rerolls[posse] -= how_many
    return f"{table.posses[posse]} has {counted(table.rerolls[posse], 're-roll')} left."


def reroll(table: Table, event: Reroll) -> Line:
    held = _held(table, event.attack)
    if not 0 <= event.die < len(held.faces):
        raise Refusal("That attack has no such die.")
    attacker, old = table.model(held.aim.model), held.faces[event.die]
    left = spend_reroll(table, attacker.posse)
    held.faces = (*held.faces[: event.die], event.face, *held.faces[event.die + 1 :])
    return Line(
        f"{attacker.name} re-rolls the {old}, and gets {event.face}. {left}",
        (event.face,),
        held.plans[0].needed.value,
    )


def release(table: Table, event: Release) -> Line:
    held = _held(table, event.attack)
    line = Line(f"{table.model(held.aim.model).name}'s attack is called off.")
    if not event.called_off:
        line = _land(table, held.aim, held.plans, held.faces, event.nerve)
    del table.held[event.attack]
    return line


def headline(table: Table, aim: Aim) -> str:
    attacker, first = table.model(aim.model), aim.targets[0]
    target = table.model(first.model).name if first.model else f"a foe of AR {first.armor}"
    verb = "takes a free attack on" if aim.free else "charges" if aim.charge else "attacks"
    how = [f"at {aim.band.title()} range" * bool(aim.band), "with Double Shot" * aim.double_shot]
    weapon = attacker.weapons[aim.weapon].name
    means = ", ".join([weapon, *filter(None, how)])
    return f"{attacker.name} {verb} {target}{' in cover' * first.cover} ({means})."


def _land(table: Table, aim: Aim, plans: list[Plan], faces: Faces, nerve: Nerve) -> Line:
    results = [strike(table.rules, plan, faces) for plan in plans]
    return Line(_apply(table, aim, plans, results, nerve), faces, plans[0].needed.value)


def _apply(table: Table, aim: Aim, plans: list[Plan], results: list[Strike], nerve: Nerve) -> str:
    # Someone in a Blast may have fallen while the dice waited. The target itself must stand.
    first, *others = aim.targets
    victims = [_victim(table, first.model)]
    victims += [
        _victim(table, each.model) if table.model(each.model).present else None for each in others
    ]
    attacker, told, spare = table.model(aim.model), [headline(table, aim)], list(nerve)
    for place, (victim, plan, result) in enumerate(zip(victims, plans, results, strict=True)):
        if place and (victim is None or victim.out):
            continue
        lead = f"The Blast catches {victim.name}, needing" if place and victim else "Needing"
        told.append(
            f"{lead} {plan.needed.value}: {counted(result.hits, 'hit')}, {result.damage} damage."
        )
        if victim and result.damage:
            told += deal(table, attacker, victim, result.damage, spare)
    if results[0].hits and (special := attacker.weapons[aim.weapon].special):
        told.append(special)
    attacker.attacked = first.model
    if attacker.out:
        told.append(f"The dice were rolled before {attacker.name} fell, so they count.")
    if results[0].must_reload:
        attacker.empty.add(aim.weapon)
        told.append(f"The {attacker.weapons[aim.weapon].name} must be reloaded.")
    if not aim.free:
        table.end_turn(attacker)
    return " ".join(told)
