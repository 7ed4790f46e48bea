"""Changes to a planned battle that are part of a larger act, which tells of them itself."""

from dataclasses import replace

from campaigns.battles.core.consent import withdraw_challenges
from campaigns.battles.core.loading import load_lineup
from campaigns.battles.core.saving import save_battle, save_lineup
from campaigns.battles.core.scenario import with_scenario
from campaigns.battles.core.setup import SideSetup, fill, lineup_problems, proposed_lineup
from campaigns.battles.setup.rolling import setup_of
from campaigns.models import Battle
from posses.core.acts import Act
from posses.models import Status
from rules.engine.refusal import refuse_if


def cancel(battle: Battle) -> None:
    battle.status = Status.CANCELLED
    save_battle(battle)
    withdraw_challenges(battle)


def add_side(act: Act, battle: Battle, posse: int) -> None:
    _replan(act, battle, joins=posse)


def leave(act: Act, battle: Battle, posse: int) -> bool:
    """False, with nothing changed, if no battle would be left."""
    return _replan(act, battle, leaves=posse)


def _replan(act: Act, battle: Battle, joins: int = 0, leaves: int = 0) -> bool:
    old = load_lineup(act.world, battle)
    setup = setup_of(battle, old)
    sides = [replace(e, posses=tuple(n for n in e.posses if n != leaves)) for e in setup.sides]
    sides += [SideSetup((joins,))] if joins else []
    if sum(map(bool, sides)) < 2 or not any(each.posses for each in sides):
        return False
    setup = with_scenario(old.rules, replace(setup, sides=tuple(sides)), old.scenario)
    fill(battle, setup)
    lineup = proposed_lineup(act.world, setup, battle)
    refuse_if(lineup_problems(lineup))
    save_lineup(act, battle, lineup)
    return True
