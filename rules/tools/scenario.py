from typing import Any

from rules.engine.dice import Faces, roll
from rules.engine.drawing import drawing_of
from rules.engine.scenarios import dice_needed, parts_of, rolled
from rules.fields import DiceField
from rules.tools.tool import Answer, Tool


class ScenarioTool(Tool):
    slug = "scenario"
    title = "Scenario"
    about = "Roll where you stand, what you fight for, and what gets in the way."
    topic = "scenarios"
    also_reads = ("deployments", "objectives", "features")
    rolls = True

    dice = DiceField("The dice")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["dice"].help_text = (
            "A D12 each for the Deployment, the Objective and the Feature."
            + " A table of more than 12 takes two."
            * (dice_needed(self.rules) > len(self.also_reads))
        )

    def roll(self, given: dict[str, Any]) -> dict[str, Faces]:
        return {"dice": roll(dice_needed(self.rules))}

    def answer(self, given: dict[str, Any]) -> Answer:
        scenario = rolled(self.rules, given["dice"])
        parts = parts_of(self.rules, scenario)
        return Answer(
            {
                "deployment": scenario.deployment or None,
                "objective": scenario.objective or None,
                "feature": next(iter(scenario.features), None),
                "rounds": parts.objective.rounds if parts.objective else None,
            },
            {
                "drawing": drawing_of(parts.deployment, parts.objective),
                "parts": parts,
                "faces": {each.part: each.faces for each in scenario.rolls},
            },
        )
