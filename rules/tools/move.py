from fractions import Fraction
from typing import Any

from rules.engine.checks import move_cost
from rules.engine.refusal import Refusal
from rules.fields import Inches
from rules.tools.fields import Flag
from rules.tools.tool import Answer, Tool
from trailboss.web.forms import WholeNumber

_MOST = 100


class MoveTool(Tool):
    slug = "move"
    title = "Cost of a move"
    about = "The Movement that flat and rough ground take."
    topic = "combat"

    flat = Inches("Flat ground (inches)")
    rough = Inches("Rough ground (inches)")
    turns = WholeNumber("Turns about", 0, _MOST, required=False)
    movement = WholeNumber("Movement, to check it", 0, _MOST, required=False)
    charge = Flag("Charge")

    def answer(self, given: dict[str, Any]) -> Answer:
        if all(given[name] is None for name in ("flat", "rough", "turns")):
            raise Refusal("Give the inches of flat ground, of rough, or of both.", field="flat")
        flat, rough = given["flat"] or Fraction(), given["rough"] or Fraction()
        cost = move_cost(self.rules, flat, rough, given["turns"] or 0)
        reach = given["movement"]
        if reach and given["charge"]:
            reach *= self.rules.combat.charge_multiplier
        return Answer(
            {"cost": float(cost), "allowed": None if reach is None else cost <= reach},
            {"reach": reach},
        )
