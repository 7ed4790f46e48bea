"""Damage at the table, from an attack or by hand: HP, a mount's track, and the kill."""

from rules.engine.refusal import Refusal
from rules.engine.table import nerves
from rules.engine.table.events import Damage
from rules.engine.table.models import Model
from rules.engine.table.state import Line, Table
from rules.engine.tracks import Marking, mark
from rules.engine.words import counted, listed


def deal(
    table: Table, attacker: Model | None, victim: Model, damage: int, nerve: list[tuple[int, int]]
) -> list[str]:
    """A rider's damage goes through the mount's track. `nerve` has dice for its Break Tests."""
    mount = victim if victim.dinomount else table.partner(victim)
    if mount is None or mount.dinomount is None:
        return [_lose_hp(table, attacker, victim, damage), *_drop_markers(table, victim)]
    ridden = mount is not victim
    marking = mark(table.rules, mount.dinomount.track, mount.lost, damage, ridden=ridden)
    told = _mark_track(table, attacker, mount, marking, nerve)
    return [*told, *_drop_markers(table, victim, mount)]


def by_hand(table: Table, event: Damage) -> Line:
    victim = table.standing(event.model)
    attacker = table.model(event.by) if event.by else None
    if attacker and attacker.dinomount:
        raise Refusal("A dinomount's kills go to its rider. Name the rider.", field="by")
    partner = table.partner(victim)
    source = f" from {attacker.name}" if attacker else ""
    lead = f"{victim.name} takes {event.amount} damage{source}."
    if not event.direct:
        rider = partner or victim if victim.dinomount else victim
        return Line(" ".join([lead, *deal(table, attacker, rider, event.amount, [])]))
    if victim.dinomount is None:
        told = [_lose_hp(table, attacker, victim, event.amount)]
    else:
        # Under `every_hit` an attack's first point is the rider's, and this one is all the mount's.
        extra = int(bool(partner) and table.rules.mounts.rider_damage == "every_hit")
        boxes = min(event.amount, victim.left)
        track = victim.dinomount.track
        marking = mark(table.rules, track, victim.lost, boxes + extra, ridden=bool(partner))
        to_rider = marking.rider_damage - extra
        marking = Marking(marking.marked, marking.break_tests, to_rider, marking.out_of_action)
        told = _mark_track(table, attacker, victim, marking, [])
    return Line(" ".join([lead, *told, *_drop_markers(table, victim, partner)]))


def credit(table: Table, victim: Model, key: str) -> str:
    """Says afterwards whose kill it was. A blank key is nobody's."""
    if not victim.out:
        raise Refusal(f"{victim.name} has not been Taken Out of Action.")
    if key and table.model(key) not in table.enemies_of(victim):
        raise Refusal(f"Only an enemy character or creature gets the kill for {victim.name}.")
    victim.killer = key
    return f"{victim.name} is {f'a kill for {table.model(key).name}' if key else 'no kill'}."


def _mark_track(
    table: Table,
    attacker: Model | None,
    mount: Model,
    marking: Marking,
    nerve: list[tuple[int, int]],
) -> list[str]:
    assert mount.dinomount
    rider, marked = table.partner(mount), mount.dinomount.track[mount.lost : marking.marked]
    lost = {"M": "Movement", "A": "Attack", "AR": "AR"}
    costs = [f"-{marked.count(box)} {stat}" for box, stat in lost.items() if box in marked]
    costs += [counted(marked.count("B"), "Break Test")] * ("B" in marked)
    told = []
    if marked:
        effects = f": {listed(costs)}" if costs else ""
        told.append(f"{mount.name} marks {counted(len(marked), 'box', 'boxes')}{effects}.")
    mount.lost = marking.marked
    mount.tests_due += marking.break_tests
    if marking.out_of_action:
        told.append(_take_out(table, attacker, mount))
    if rider and marking.rider_damage:
        told.append(_lose_hp(table, attacker, rider, marking.rider_damage))
    while mount.tests_due and nerve:
        told.append(nerves.break_test(table, mount, nerve.pop(0)).text)
    if mount.tests_due:
        told.append(f"{mount.name} must make a Break Test.")
    return told


def _drop_markers(table: Table, *hurt: Model | None) -> list[str]:
    objective, told = table.objective, []
    fragile = objective.markers if objective and objective.damage_drops_markers else ()
    for model in filter(None, hurt):
        if dropped := [word for word in model.markers if word in fragile]:
            model.markers = tuple(word for word in model.markers if word not in fragile)
            told.append(f"{model.name} is no longer marked: {listed(dropped)}.")
    return told


def _lose_hp(table: Table, attacker: Model | None, victim: Model, damage: int) -> str:
    victim.lost = min(victim.lost + damage, victim.most)
    if attacker and attacker.side != victim.side:
        victim.hurt_by = attacker.key
    return (
        _take_out(table, attacker, victim)
        if victim.out
        else f"{victim.name} has {victim.left} HP left."
    )


def _take_out(table: Table, attacker: Model | None, victim: Model) -> str:
    table.part(victim)
    lost = f" No longer marked: {listed(victim.markers)}." if victim.markers else ""
    victim.markers, victim.panic = (), ""
    if attacker is None:
        return f"{victim.name} is Taken Out of Action.{lost}"
    if attacker.side == victim.side:
        return f"{victim.name} is Taken Out of Action by a friend, which is no kill.{lost}"
    victim.killer = attacker.key
    return f"{victim.name} is Taken Out of Action: a kill for {attacker.name}.{lost}"
