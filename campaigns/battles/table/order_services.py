"""A creature's turn: the server rolls its order, and then its attack."""

from functools import partial

from campaigns.battles.table import services
from campaigns.battles.table.loading import load_live
from campaigns.models import BattleEvent
from posses.core.acts import Act, service
from rules.engine import dice
from rules.engine.refusal import Refusal
from rules.engine.table import events, orders
from rules.engine.table.shooting import plans_for
from rules.engine.table.state import Table


@service
def give_order(
    act: Act,
    number: int,
    model: str,
    *,
    together: bool = False,
    was: str | None = None,
    rng: services.Rng = None,
) -> BattleEvent:
    def make(table: Table) -> events.Event:
        services.require_turn(table, model, was)
        pack = orders.pack_of(table, table.model(model)) if together else []
        keys = dict.fromkeys([model, *(each.key for each in pack)])
        return events.Orders(models=tuple(keys), faces=dice.roll(1, rng))

    return services.log(act, services.live_battle(act, number), make, by_server=True)


@service
def obey(
    act: Act,
    number: int,
    model: str,
    answer: str,
    target: str = "",
    *,
    cover: bool = False,
    together: bool = False,
    was: str | None = None,
    rng: services.Rng = None,
) -> str:
    """Any that are left when the target falls keep their order. Returns a summary of several."""
    live = services.live_battle(act, number)
    table = live.fold().table
    services.require_turn(table, model, was)
    first = table.standing(model)
    if answer not in (*orders.answers_for(table, first, night=table.night), orders.OUT_OF_REACH):
        raise Refusal(f"{first.name} cannot do that now. Look again first.")
    if answer != orders.OUT_OF_REACH and not target:
        raise Refusal("Tap the one that it attacks, and then how.")
    rows: list[BattleEvent] = []
    for each in orders.under_orders(table, first) if together else [first]:
        event: events.Event = events.Deed(kind="done", model=each.key)
        if answer != orders.OUT_OF_REACH:
            now = table.model(each.key)
            if rows and (
                not table.model(target).present
                or answer not in orders.answers_for(table, now, night=table.night)
            ):
                continue
            aim = orders.aim_for(now, target, answer, cover=cover)
            aim = aim.model_copy(update={"night": live.battle.night})
            event = events.Shot(aim=aim, faces=dice.roll(plans_for(table, aim)[0].dice.value, rng))
        rows.append(services.log(act, live, partial(_given, event), by_server=True, rng=rng))
        live = load_live(act.world, live.battle, live.lineup)
        table = live.fold().table
    return _summary(table, target, len(rows)) if answer != orders.OUT_OF_REACH else ""


def _given(event: events.Event, _: Table) -> events.Event:
    return event


def _summary(table: Table, target: str, attacks: int) -> str:
    """The table shows only its latest line."""
    victim = table.model(target)
    state = "is Taken Out of Action" if victim.out else f"has {victim.left} HP left"
    return f"After {attacks} attacks, {victim.name} {state}." if attacks > 1 else ""
