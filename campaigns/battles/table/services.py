"""Events at the table. Each is a line in the battle's own log, with who did it and how."""

import random
from collections.abc import Callable
from typing import Literal

from django.utils import timezone

from campaigns.battles.core.drafts import Draft
from campaigns.battles.core.limits import crowd_problems, herd_problems
from campaigns.battles.core.result_sheet import ResultSheet
from campaigns.battles.core.saving import battle_that_is
from campaigns.battles.core.scoring import scores_on, tallies_on
from campaigns.battles.core.stale import require_as_shown
from campaigns.battles.table.cards import held_state
from campaigns.battles.table.ending import fill_in, is_ahead
from campaigns.battles.table.loading import LiveBattle, load_live
from campaigns.battles.table.progress import note_progress
from campaigns.models import BattleEvent
from posses.core.acts import Act, service
from posses.models import JournalEntry, Status
from rules.engine import dice
from rules.engine.checks import still_to_roll
from rules.engine.refusal import Refusal, refuse_if
from rules.engine.rulebook import offered
from rules.engine.table import counting, events
from rules.engine.table.play import play
from rules.engine.table.shooting import plans_for
from rules.engine.table.state import WILD, Table
from rules.engine.words import counted, listed

Rng = random.Random | None
# What is recorded just as it is sent.
Plain = events.Deed | events.Damage | events.Mark | events.Score | events.Spend | events.Call


def live_battle(act: Act, number: int, read: LiveBattle | None = None) -> LiveBattle:
    """What the view has `read` will do, if nothing has been written since."""
    if read and (read.sequence, read.battle.status) == (act.world.sequence, Status.STARTED):
        return read
    return load_live(act.world, battle_that_is(act, number, Status.STARTED))


def log(
    act: Act,
    live: LiveBattle,
    make: Callable[[Table], events.Event],
    *,
    by_server: bool = False,
    rng: Rng = None,
) -> BattleEvent:
    table = live.fold().table
    row = act.new(
        BattleEvent, battle=live.battle, actor=act.seat.user, by_server=by_server, at=timezone.now()
    )
    event = make(table)
    line = play(table, event, row.number)
    due = sum(model.tests_due for model in table.models.values())
    if by_server and due and isinstance(event, events.Shot | events.Release):
        # Only now is it known how many Break Tests there are to roll.
        event = event.model_copy(update={"nerve": tuple(dice.roll(2, rng) for _ in range(due))})
        table = live.fold().table
        line = play(table, event, row.number)
    row.data, row.text, row.faces = events.stored_event(event), line.text, list(line.faces)
    row.save(force_insert=True)
    note_progress(live.battle, table)
    return row


def require_turn(table: Table, key: str, was: str | None) -> None:
    model = table.model(key)
    state = "has already acted" if model.acted else "has yet to act"
    told = f"Play has moved on: {model.name} {state} in round {table.round}."
    require_as_shown(was, table.turn_of(model), told)


def _require_dice(table: Table, attack: int, was: str | None) -> None:
    if held := table.held.get(attack):
        told = f"A re-roll was made meanwhile, and the dice now show {listed(held.faces)}."
        require_as_shown(was, held_state(table, held), told)


@service
def record(act: Act, number: int, event: Plain, was: str | None = None) -> BattleEvent:
    def make(table: Table) -> events.Event:
        match event:
            case events.Call():
                require_as_shown(was, table.round, f"It is round {table.round} already.")
            case events.Spend():
                left = table.rerolls.get(event.posse, 0)
                told = f"Re-rolls have changed meanwhile: {counted(left, 're-roll')} left."
                require_as_shown(was, left, told)
            case events.Score():
                count = table.tallies.get(event.side, {}).get(event.tally, 0)
                require_as_shown(was, count, f"That tally has changed meanwhile: it is {count}.")
            case events.Deed() | events.Damage():
                require_turn(table, event.model, was)
        return event

    return log(act, live_battle(act, number), make)


@service
def add_creatures(act: Act, number: int, side: int, slug: str, head: int) -> BattleEvent:
    def make(table: Table) -> events.Event:
        refuse_if(herd_problems(head))
        refuse_if(crowd_problems(len(table.models) + head))
        if slug not in offered(table.rules.creatures):
            raise Refusal("This battle has no such creature.", field="slug")
        return events.Creatures(side=side, slug=slug, head=head)

    return log(act, live_battle(act, number), make)


@service
def attack(
    act: Act,
    number: int,
    aim: events.Aim,
    faces: dice.Faces | None = None,
    rng: Rng = None,
    was: str | None = None,
    read: LiveBattle | None = None,
) -> BattleEvent:
    """Without faces, the server rolls. A posse with re-rolls left sees them before they count."""
    live = live_battle(act, number, read)
    aim = aim.model_copy(update={"night": live.battle.night})

    def make(table: Table) -> events.Event:
        require_turn(table, aim.model, was)
        rolled = faces or dice.roll(plans_for(table, aim)[0].dice.value, rng)
        return events.Shot(
            aim=aim, faces=rolled, held=table.rerolls.get(table.model(aim.model).posse, 0) > 0
        )

    return log(act, live, make, by_server=not faces, rng=rng)


@service
def counted_attack(
    act: Act,
    number: int,
    aim: events.Aim,
    hits: dict[int, int],
    *,
    empty: bool = False,
    rerolls: int = 0,
    was: str | None = None,
    read: LiveBattle | None = None,
) -> BattleEvent:
    """`hits` is the count at each number that the dice need, of which a Blast may have several."""
    live = live_battle(act, number, read)

    def make(table: Table) -> events.Event:
        require_turn(table, aim.model, was)
        aimed = aim.model_copy(update={"night": live.battle.night})
        each = counting.hits_by_target(plans_for(table, aimed), hits)
        return events.Count(aim=aimed, hits=each, empty=empty, rerolls=rerolls)

    return log(act, live, make)


@service
def reroll(
    act: Act,
    number: int,
    attack: int,
    die: int,
    faces: dice.Faces | None = None,
    rng: Rng = None,
    was: str | None = None,
) -> BattleEvent:
    rolled = faces or dice.roll(1, rng)
    dice.require_count(rolled, 1, "faces")

    def make(table: Table) -> events.Event:
        _require_dice(table, attack, was)
        return events.Reroll(attack=attack, die=die, face=rolled[0])

    return log(act, live_battle(act, number), make, by_server=not faces)


@service
def release(
    act: Act,
    number: int,
    attack: int,
    *,
    called_off: bool = False,
    rng: Rng = None,
    was: str | None = None,
) -> BattleEvent:
    live = live_battle(act, number)
    by_server = any(row.by_server for row in live.rows if row.number == attack)

    def make(table: Table) -> events.Event:
        _require_dice(table, attack, was)
        return events.Release(attack=attack, called_off=called_off)

    return log(act, live, make, by_server=by_server and not called_off, rng=rng)


@service
def test(
    act: Act,
    number: int,
    kind: Literal["facing", "skill", "break", "panic"],
    model: str,
    faces: dice.Faces | None = None,
    rng: Rng = None,
    was: str | None = None,
) -> BattleEvent:
    rolled = faces or dice.roll(2 if kind == "break" else 1, rng)

    def make(table: Table) -> events.Event:
        if kind == "break":
            mount = table.model(model)
            due = counted(mount.tests_due, "Break Test")
            require_as_shown(
                was, mount.tests_due, f"Play has moved on: {mount.name} has {due} due."
            )
        return events.Test(kind=kind, model=model, faces=rolled)

    return log(act, live_battle(act, number), make, by_server=not faces)


@service
def extra_round(
    act: Act, number: int, faces: dice.Faces | None = None, rng: Rng = None
) -> BattleEvent:
    event = events.ExtraRound(faces=faces or dice.roll(1, rng))
    return log(act, live_battle(act, number), lambda _: event, by_server=not faces)


@service
def surprise(
    act: Act, number: int, faces: dice.Faces | None = None, rng: Rng = None, was: str | None = None
) -> BattleEvent:
    """Typed faces are for the sides that are due, in order. The server rolls on through ties."""

    def make(table: Table) -> events.Event:
        if not table.to_roll:
            raise Refusal("Surprise has been rolled. Undo it in the log to roll again.")
        due_now = listed(table.sides[side].name for side in table.to_roll)
        told = f"The surprise rolls have changed meanwhile. It is for {due_now} to roll now."
        require_as_shown(was, table.surprise_rolls, told)
        if faces:
            dice.require_count(faces, len(table.to_roll), "faces")
            return events.Surprise(rolls=tuple(zip(table.to_roll, faces, strict=True)))
        totals = {place: list(side.totals) for place, side in table.sides.items() if place != WILD}
        rolls = []
        while due := still_to_roll(totals):
            [face] = dice.roll(1, rng)
            rolls.append((due[0], face))
            totals[due[0]].append(face + table.surprise(due[0]).value)
        return events.Surprise(rolls=tuple(rolls))

    return log(act, live_battle(act, number), make, by_server=not faces)


@service
def undo(act: Act, number: int, event: int) -> str:
    """Returns what was undone, and what that makes of later events."""
    live = live_battle(act, number)
    row = next((each for each in live.rows if each.number == event and not each.void), None)
    if row is None:
        raise Refusal("That has been undone already.")
    before, after = live.fold(), live.fold(without=event)
    for later, reason in after.refused.items():
        if later not in before.refused:
            raise Refusal(
                f'Undo this later event first: "{before.lines[later].text}" Without it: {reason}'
            )
    live.battle.events.filter(number=event).update(void=True, undone_by=act.seat.user)
    note_progress(live.battle, after.table)
    followed = []
    if after.table.ended:
        # The aftermath was filled in from this table, and follows it.
        sheet = ResultSheet.of(live.battle)
        tallies = tallies_on(sheet, live.lineup)
        fill_in(act, Draft(live.battle, live.lineup, sheet), after.table)
        if tallies != tallies_on(sheet, live.lineup):
            scores = " to ".join(map(str, scores_on(sheet, live.lineup).values()))
            followed = [f"The aftermath takes the table's count, and its score is now {scores}."]
        live.battle.sheet = sheet.stored()
        live.battle.save(update_fields=["sheet"])
    fallen = [
        f"{model.name} is {'now out' if model.out else 'standing again'}."
        for key, model in after.table.models.items()
        if key in before.table.models and model.out != before.table.models[key].out
    ]
    changed = sum(line != before.lines.get(later) for later, line in after.lines.items())
    also = [f"{counted(changed, 'later line')} of the log changed with it."] if changed else []
    return " ".join([f"Undone: {row.text}", *also, *fallen, *followed])


@service
def end(act: Act, number: int, was: str | None = None) -> JournalEntry | None:
    """Fills in the aftermath. Ending again adds only what is new, if anything is."""
    live = live_battle(act, number)
    table, sheet = live.fold().table, ResultSheet.of(live.battle)
    if not table.ended:
        told = "Someone has fallen or got up meanwhile. Look again, then end it."
        require_as_shown(was, len(table.fallen), told)
        log(act, live, lambda _: events.Call(kind="end"))
    elif not is_ahead(table, sheet):
        return None
    draft = Draft(live.battle, live.lineup, sheet)
    fill_in(act, draft, table)
    return draft.save(
        act, f"{live.battle.title} ended at the table, which filled in its aftermath."
    )
