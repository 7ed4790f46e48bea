"""A creature's turn: the engine gives the order, and this moves the model as a player would."""

from benchmarks.balance.ground import HAIR, TOUCHING, Ground
from rules.engine.schema.frontier import Temperament, row_for
from rules.engine.table.events import Orders
from rules.engine.table.models import Model
from rules.engine.table.orders import (
    CHARGE,
    CLOSE,
    aim_for,
    best_weapon,
    instruction_for,
    tactic_of,
)


def obey(ground: Ground, model: Model, temperament: Temperament) -> None:
    faces = ground.roll()
    order = row_for(temperament.orders, faces[0])
    tactic, nearest, speed = tactic_of(model, order), ground.nearest(model), ground.speed(model)
    ground.play(Orders(models=(model.key,), faces=faces))
    if tactic == "withdraw":
        ground.move(model, nearest, -speed, hides=True)
    elif tactic == "reload":
        ground.move(model, nearest, 0, hides=True)
    elif tactic != "wait":
        target = instruction_for(ground.table, model).target or nearest
        for foe in (target, nearest) if order.otherwise == "nearest" else (target,):
            if _strike(ground, model, foe, tactic, speed):
                return
        if order.otherwise != "hold":
            ground.move(model, target, speed)
        ground.done(model)


def _strike(ground: Ground, model: Model, foe: Model, tactic: str, speed: int) -> bool:
    """False if the foe is out of reach."""
    gap, gun = ground.gap(model, foe), best_weapon(model, melee=False)
    if tactic == "charge" or gun is None:
        if gap > speed * ground.table.rules.combat.charge_multiplier + TOUCHING:
            return False
        inches, answer = gap, CHARGE if gap > TOUCHING else CLOSE
    else:
        bands = model.weapons[gun].bands
        reached = [name for name, band in bands.items() if gap - speed <= band.high - HAIR]
        if not reached:
            return False
        # One that goes for cover takes the shot that it has, and closes only to get one.
        standing = [name for name in reached if gap <= bands[name].high] or reached[-1:]
        answer = (standing if tactic == "snipe" else reached)[0]
        inches = max(gap - bands[answer].high + HAIR, 0)
    ground.move(model, foe, inches, hides=tactic == "snipe")
    if model.present:
        ground.attack(aim_for(model, foe.key, answer, cover=foe.key in ground.covered))
    return True
