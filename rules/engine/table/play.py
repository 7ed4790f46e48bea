"""Plays one event on the table. An event that is refused changes nothing."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from rules.engine.checks import still_to_roll
from rules.engine.dice import require_count
from rules.engine.dinomounts import BOX_MEANINGS
from rules.engine.refusal import Refusal
from rules.engine.table import damage, events, features, markers, nerves, orders, scoring, shooting
from rules.engine.table.models import Model, own_stats
from rules.engine.table.state import WILD, Line, Table, TableSide
from rules.engine.words import counted, listed

OVER = Line("The battle is over.")


@dataclass(slots=True)
class Fold:
    table: Table
    # Both by the event's number. An edit of the battle can leave an event with nothing to act on.
    lines: dict[int, Line] = field(default_factory=dict)
    refused: dict[int, str] = field(default_factory=dict)

    def copy(self) -> "Fold":
        return Fold(self.table.copy(), {**self.lines}, {**self.refused})

    def play_on(self, played: Iterable[tuple[int, events.Event]]) -> None:
        for number, event in played:
            try:
                self.lines[number] = play(self.table, event, number)
            except Refusal as refusal:
                self.refused[number] = str(refusal)


def play(table: Table, event: events.Event, number: int) -> Line:
    began_in = table.round
    line = _dispatch(table, event, number)
    table.ended = event.kind == "end"
    if table.turn is None and any(model.acted and model.acts for model in table.models.values()):
        table.next_round()
    if table.round == began_in:
        return line
    notice, begun = scoring.round_notice(table), features.bring_in(table)
    if event.kind == "round":
        return Line(" ".join([notice or line.text, *begun]))
    if begun and not notice:
        notice = f"Round {table.round} begins."
    return line._replace(text=" ".join([line.text, notice, *begun]).strip())


def _dispatch(table: Table, event: events.Event, number: int) -> Line:
    match event:
        case events.Shot():
            return shooting.shoot(table, event, number)
        case events.Count():
            return shooting.count(table, event)
        case events.Damage():
            return damage.by_hand(table, event)
        case events.Mark():
            return markers.mark_model(table, event)
        case events.Score():
            return scoring.tally(table, event)
        case events.ExtraRound():
            return scoring.extra_round(table, event)
        case events.Orders():
            return orders.give(table, event)
        case events.Reroll():
            return shooting.reroll(table, event)
        case events.Release():
            return shooting.release(table, event)
        case events.Surprise():
            return _surprise(table, event)
        case events.Test():
            return _test(table, event)
        case events.Deed():
            find = table.model if event.kind in ("mend", "credit") else table.standing
            return Line(_DEEDS[event.kind](table, find(event.model), event.what))
        case events.Spend():
            return Line(f"A re-roll is spent. {shooting.spend_reroll(table, event.posse)}")
        case events.Creatures():
            return _creatures(table, event, number)
        case events.Call():
            return _call(table, event)


def _call(table: Table, event: events.Call) -> Line:
    if event.kind == "round":
        table.next_round()
        return Line(f"Round {table.round} begins.")
    if table.held:
        raise Refusal("An attack is waiting for re-rolls. Apply it or call it off first.")
    return OVER


def _surprise(table: Table, event: events.Surprise) -> Line:
    totals = {place: list(side.totals) for place, side in table.sides.items() if place != WILD}
    told = []
    for side, face in event.rolls:
        if side not in still_to_roll(totals):
            raise Refusal("That side's surprise roll has been made, and is not tied.")
        bonus = table.surprise(side).value
        again = " again" * bool(totals[side])
        totals[side].append(face + bonus)
        added = f" {bonus:+d} = {face + bonus}" * bool(bonus)
        told.append(f"{table.sides[side].name} rolls{again} {face}{added}")
    for side, rolled in totals.items():
        table.sides[side].totals = rolled
    first = "" if table.to_roll else f" {table.sides[table.order[0]].name} goes first."
    return Line(f"Surprise: {listed(told)}.{first}", tuple(face for _, face in event.rolls))


def _test(table: Table, event: events.Test) -> Line:
    model = table.standing(event.model)
    if event.kind == "break":
        return nerves.break_test(table, model, event.faces)
    if event.kind == "panic":
        return nerves.panic(table, model, event.faces)
    require_count(event.faces, 1, "faces")
    if event.kind == "facing":
        if model.facing != 0:
            raise Refusal(f"{model.name} has no facing to roll.")
        model.facing = event.faces[0]
        return Line(f"{model.name} starts facing {model.facing} o'clock.", event.faces)
    if model.dinomount:
        raise Refusal("A dinomount has no Skill.")
    needed = own_stats(table.rules, model)[-1].value
    verdict = "passes" if event.faces[0] >= needed else "fails"
    return Line(f"{model.name} {verdict} a Skill check, needing {needed}.", event.faces, needed)


def _creatures(table: Table, event: events.Creatures, number: int) -> Line:
    if event.slug not in table.rules.creatures or event.side not in (*table.sides, WILD):
        raise Refusal("This battle has no such creature or side.")
    table.sides.setdefault(event.side, TableSide("The wild"))
    models = table.add_creatures(event.side, event.slug, event.head, f"late-{number}")
    return Line(f"Joining {table.sides[event.side].name}: {listed(each.name for each in models)}.")


def _health(model: Model, change: str) -> str:
    left = counted(model.left, "box", "boxes") if model.dinomount else f"{model.left} HP"
    state = "is Taken Out of Action" if model.out else f"has {left} left"
    return f"{model.name} {change}, and {state}."


def _hurt(table: Table, model: Model, _: str) -> str:
    """Only in logs from before `events.Damage`. Its boxes call for nothing."""
    model.lost += 1
    if model.out:
        table.part(model)
    if model.dinomount is None:
        return _health(model, "loses 1 HP")
    box = model.dinomount.track[model.lost - 1]
    return _health(model, "marks a box" if box in "-X" else f"marks a box ({BOX_MEANINGS[box]})")


def _mend(table: Table, model: Model, _: str) -> str:
    if not model.lost:
        raise Refusal(f"{model.name} is unhurt.")
    model.lost, model.killer = model.lost - 1, ""
    if model.tests_due and model.dinomount and model.dinomount.track[model.lost] == "B":
        model.tests_due -= 1
    return _health(model, "clears a box" if model.dinomount else "regains 1 HP")


def _reload(table: Table, model: Model, place: str) -> str:
    if not place.isdecimal() or int(place) not in model.empty:
        raise Refusal("That weapon is loaded.")
    model.empty.remove(int(place))
    table.end_turn(model)
    return f"{model.name} reloads the {model.weapons[int(place)].name}."


def _mount(table: Table, rider: Model, key: str) -> str:
    mount = table.standing(key)
    if not (rider.character and mount.dinomount and mount.posse == rider.posse):
        raise Refusal("A character mounts a dinomount of their own posse.")
    if rider.partner or mount.partner:
        raise Refusal(f"{rider.name} is mounted, or {mount.name} has a rider.")
    rider.partner, mount.partner = mount.key, rider.key
    return f"{rider.name} mounts {mount.name}, which takes this turn's Movement."


def _dismount(table: Table, rider: Model, _: str) -> str:
    mount = table.partner(rider)
    if not (rider.character and mount):
        raise Refusal(f"{rider.name} is not mounted.")
    table.part(rider)
    return f"{rider.name} gets down from {mount.name}."


def _use(table: Table, model: Model, name: str) -> str:
    if name not in model.once_a_battle or name in model.used:
        raise Refusal(f"{model.name} has used that, or does not have it.")
    model.used.add(name)
    if dict(model.sources)[name].fast_move:
        model.rushing = name
    return f"{model.name} uses {name}: {model.once_a_battle[name]}."


def _done(table: Table, model: Model, _: str) -> str:
    if not model.acts:
        raise Refusal("A dinomount acts with its rider.")
    table.end_turn(model)
    return f"{model.name} is done for this round."


def _leave(table: Table, model: Model, _: str) -> str:
    """A rider and a mount leave together."""
    leaving = [each for each in (model, table.partner(model)) if each]
    if any(each.acts for each in leaving):
        table.last_side = model.side
    for each in leaving:
        each.gone, each.acted, each.tests_due, each.panic = True, True, 0, ""
    names = listed(each.name for each in leaving)
    return f"{names} {'leave' if leaving[1:] else 'leaves'} the table."


_DEEDS: dict[str, Callable[[Table, Model, str], str]] = {
    "hurt": _hurt,
    "mend": _mend,
    "reload": _reload,
    "mount": _mount,
    "dismount": _dismount,
    "use": _use,
    "done": _done,
    "leave": _leave,
    "credit": damage.credit,
}
