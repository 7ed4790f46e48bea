from dataclasses import asdict
from typing import Any

from rules.engine.attacks import strike
from rules.engine.dice import Faces, roll
from rules.engine.refusal import Refusal
from rules.fields import DiceField
from rules.tools.aiming import AimingTool
from rules.tools.tool import Answer


class AttackTool(AimingTool):
    slug = "attack"
    title = "Attack"
    about = "How many dice, what they need, and the damage that they do."
    rolls = True

    dice = DiceField("The dice")

    def roll(self, given: dict[str, Any]) -> dict[str, Faces]:
        # An attack that cannot be made rolls nothing, and the page that follows says why.
        if not given.keys() >= AimingTool.base_fields.keys():
            return {}
        try:
            return {"dice": roll(self.plan(given).dice.value)}
        except Refusal:
            return {}

    def answer(self, given: dict[str, Any]) -> Answer:
        plan = self.plan(given)
        outcome = strike(self.rules, plan, given["dice"])
        return Answer(
            {"dice_count": plan.dice.value, "needed": plan.needed.value, **asdict(outcome)},
            {"plan": plan, "dice": given["dice"]},
        )
