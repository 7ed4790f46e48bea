"""A simple player's turn: the attack that takes the largest share of what a foe has left."""

from functools import cache
from typing import NamedTuple

from benchmarks.balance.ground import HAIR, TOUCHING, Ground
from rules.engine.attacks import plan_attack
from rules.engine.dice import SIDES
from rules.engine.refusal import Refusal
from rules.engine.table.events import Aim, Deed, Target
from rules.engine.table.models import Model
from rules.engine.table.orders import foes_of
from rules.engine.table.shooting import attack_of
from rules.engine.table.state import Table


class Option(NamedTuple):
    """One way to use a weapon."""

    weapon: int
    band: str
    charge: bool
    near: float
    far: float
    dice: int
    damage: int


@cache
def usual_damage(dice: int, damage: int, needed: int) -> float:
    """A player's estimate, to choose by. The engine resolves the attack itself."""
    needed = min(max(needed, 1), SIDES)
    return dice * (SIDES + 2 - needed) / SIDES + damage * (1 - ((needed - 1) / SIDES) ** dice)


def options_of(table: Table, model: Model) -> list[Option]:
    """As the battle starts, so a mount's later hurts do not change its rider's mind."""
    options = []
    empty, model.empty = model.empty, set()
    for place, weapon in enumerate(model.weapons):
        least = min((band.low for band in weapon.bands.values()), default=0)
        near, ways = float(least if least > 1 else 0), []
        for name, band in weapon.bands.items():
            ways.append((name, False, near, float(band.high)))
            near = band.high + HAIR
        for way in ways or [("", False, 0, TOUCHING), ("", True, 0, TOUCHING)]:
            aim = Aim(model=model.key, weapon=place, targets=(), band=way[0], charge=way[1])
            try:
                plan = plan_attack(table.rules, attack_of(table, aim), 0)
            except Refusal:
                continue
            options.append(Option(place, *way, plan.dice.value, plan.damage.value))
    model.empty = empty
    return options


def act(ground: Ground, model: Model, options: list[Option]) -> None:
    table, speed = ground.table, ground.speed(model)
    mount = table.partner(model)
    panic = mount.panic if mount else ""
    if panic in ("flees", "stunned"):
        if panic == "flees":
            ground.move(model, ground.nearest(model), -speed)
        ground.done(model)
        return
    foes, usable = foes_of(table, model), [e for e in options if e.weapon not in model.empty]
    if panic == "berserk":
        others = (each for each in table.models.values() if each.acts and each is not model)
        foes = [min(others, key=lambda each: ground.gap(model, each))]
        usable = [each for each in usable if not each.band]
    choice = _best(ground, model, foes, usable, speed)
    # Bare hands come last, and are not worth leaving a gun empty for.
    barehanded = choice is None or choice[1].weapon == len(model.weapons) - 1
    if model.empty and barehanded and not panic:
        ground.move(model, foes[0], 0, hides=True)
        ground.play(Deed(kind="reload", model=model.key, what=str(min(model.empty))))
    elif choice:
        _attack(ground, model, *choice)
    else:
        if (rush := model.has("fast_move")) and rush not in model.used:
            ground.play(Deed(kind="use", model=model.key, what=rush))
            act(ground, model, options)
            return
        ground.move(model, min(foes, key=lambda foe: ground.gap(model, foe)), speed)
        ground.done(model)


def _best(
    ground: Ground, model: Model, foes: list[Model], options: list[Option], speed: int
) -> tuple[Model, Option] | None:
    table, best, choice = ground.table, (0.0, 0.0), None
    reach = speed * table.rules.combat.charge_multiplier
    gaps = [ground.gap(model, foe) for foe in foes]
    engaged = min(gaps) <= TOUCHING
    for foe, gap in zip(foes, gaps, strict=True):
        mount = table.partner(foe)
        left, armor = foe.left + (mount.left if mount else 0), _armor(table, foe)
        cover = table.rules.combat.cover_armor * (foe.key in ground.covered)
        for each in options:
            # Nobody gives away a free attack.
            inches = 0 if engaged else reach if each.charge else speed
            if not each.near - inches <= gap <= each.far + max(inches - HAIR, 0):
                continue
            if each.charge and gap <= TOUCHING:
                continue
            damage = usual_damage(each.dice, each.damage, armor + cover * bool(each.band))
            if (worth := (min(damage / left, 1), damage)) > best:
                best, choice = worth, (foe, each)
    return choice


def _armor(table: Table, model: Model) -> int:
    """As its card gave it, which is much quicker than as it is now."""
    mount = table.partner(model)
    if model.character is None:
        return model.creature.armor if model.creature else 0
    return model.character.armor.value + (
        mount.dinomount.armor.value if mount and mount.dinomount else 0
    )


def _attack(ground: Ground, model: Model, foe: Model, option: Option) -> None:
    gap = ground.gap(model, foe)
    closer = gap - option.far + HAIR if gap > option.far else min(gap - option.near, 0)
    ground.move(model, foe, closer)
    if not model.present:
        return
    target = Target(model=foe.key, cover=bool(option.band) and foe.key in ground.covered)
    ground.attack(
        Aim(
            model=model.key,
            weapon=option.weapon,
            targets=(target,),
            band=option.band,
            charge=option.charge,
        )
    )
