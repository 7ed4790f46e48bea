"""What the attack's page asks of someone who counts their own hits."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from rules.engine.attacks import Plan, damage_for
from rules.engine.table.counting import can_run_empty, possible_hits
from rules.engine.table.events import Aim
from rules.engine.table.shooting import thresholds
from rules.engine.table.state import Table
from rules.engine.words import listed


class HitButton(NamedTuple):
    hits: int
    damage: int
    # Whom that takes out.
    kills: str


class OtherHits(NamedTuple):
    """For those in a Blast whom the dice need another number to hit."""

    needed: int
    names: str
    counts: list[int]
    chosen: str


class HitChoices(NamedTuple):
    needed: int
    names: str
    buttons: list[HitButton]
    others: list[OtherHits]
    # The 1s that empty the gun, or 0 if these dice cannot.
    reload_ones: int
    # Each number of re-rolls that the posse could have spent. Empty if it has none.
    rerolls: range


def hit_choices(table: Table, aim: Aim, plans: list[Plan], sent: Mapping[str, Any]) -> HitChoices:
    def names(needed: int) -> str:
        return listed(
            table.model(target.model).name if target.model else "the foe"
            for target, plan in zip(aim.targets, plans, strict=True)
            if plan.needed.value == needed
        )

    def button(hits: int) -> HitButton:
        damage = damage_for(table.rules, first.damage.value, hits)
        fallen = [each.name for each in limits if damage >= each.damage]
        return HitButton(hits, damage, listed(fallen) if fallen else "")

    first, limits = plans[0], list(thresholds(table, aim.targets[0].model))
    others = {plan.needed.value: plan for plan in plans if plan.needed.value != first.needed.value}
    left = table.rerolls.get(table.model(aim.model).posse, 0)
    return HitChoices(
        first.needed.value,
        names(first.needed.value),
        [button(hits) for hits in possible_hits(table.rules, first)],
        [
            OtherHits(n, names(n), possible_hits(table.rules, plan), sent.get(f"hits_{n}", ""))
            for n, plan in sorted(others.items())
        ],
        first.reload_ones if can_run_empty(first) else 0,
        range(left + 1 if left else 0),
    )
