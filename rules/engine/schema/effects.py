"""The closed set of things that a trait, a piece of gear or a Wound can do."""

import re
from functools import cached_property
from typing import Any

from pydantic import Field

from rules.engine.schema.base import Part, Words, flag, number


def _shift(title: str) -> Any:
    return number(title, -12, 12, default=0)


class Effects(Part):
    movement: int = _shift("Movement")
    armor: int = _shift("AR")
    hp: int = number("HP", -50, 50, default=0)
    courage: int = _shift("Courage")
    fear: int = _shift("Fear")
    ranged_attacks: int = _shift("ranged Attack")
    melee_attacks: int = _shift("melee Attack")
    ranged_damage: int = _shift("ranged Damage")
    melee_damage: int = _shift("melee Damage")
    short_attacks: int = _shift("Attack at Short range")
    long_attacks: int = _shift("Attack at Long range")
    charge_attacks: int = _shift("Attack on a Charge")
    mounted_movement: int = _shift("Movement when mounted")
    skill_checks: int = _shift("on Skill checks")
    break_tests: int = _shift("on Break Tests")
    surprise: int = _shift("to the side's surprise roll")
    reload_ones: int = _shift("to how many 1s it takes to force a reload")
    marked_boxes: int = number("boxes marked at the start", 0, 20, default=0)
    no_charge: bool = flag("may not Charge")
    no_long_shots: bool = flag("no shots at Long range")
    guns_empty: bool = flag("starts the battle with every gun empty")
    random_facing: bool = flag("starts the battle with a random facing")
    starts_on_foot: bool = flag("its rider starts the battle on foot")
    night_sight: bool = flag("shoots at Night as if by Day")
    ignores_cover: bool = flag("targets get no cover")
    fast_move: bool = flag("double Movement for one turn a battle")
    double_shot: bool = flag("may trade Damage for more Attacks on a shot")
    once_a_battle: Words = Field("", title="Once a battle")
    reminder: Words = Field("", title="Reminder")

    @cached_property
    def active(self) -> dict[str, Any]:
        return self.model_dump(exclude_defaults=True)

    @cached_property
    def words(self) -> str:
        """As a card prints it: "-2 HP; may not Charge"."""
        return "; ".join(_phrase(key, value) for key, value in self.active.items())


def _phrase(key: str, value: Any) -> str:
    title = str(Effects.model_fields[key].title)
    if key == "marked_boxes":
        boxes = "box" if value == 1 else f"{value} boxes"
        return f"starts the battle with its first {boxes} marked"
    if key == "once_a_battle":
        return f"once a battle, {value}"
    if key == "reminder":
        return str(value)
    if abs(value) > 1:
        title = re.sub(r"\bAttack\b", "Attacks", title)
    return title if value is True else f"{value:+d} {title}"
