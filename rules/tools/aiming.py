"""The question that the attack and odds tools share."""

from fractions import Fraction
from typing import Any

from rules.engine.attacks import Attack, Plan, band_at, bare_hands, plan_attack
from rules.engine.dice import SIDES
from rules.engine.refusal import Refusal
from rules.engine.schema.entries import Statline
from rules.fields import Inches
from rules.tools.fields import Flag, Named
from rules.tools.tool import Tool
from trailboss.web.forms import WholeNumber


class AimingTool(Tool):
    topic = "combat"
    also_reads = ("weapons",)

    weapon = Named(
        "Weapon",
        lambda rules: {"bare-hands": bare_hands(rules), **rules.weapons},
        initial="laser-revolver",
    )
    distance = Inches("Distance (inches)", help_text="Empty in close combat.")
    armor = WholeNumber("The target's AR", 0, SIDES)
    cover = Flag("Cover")
    night = Flag("Night")
    charge = Flag("Charge")

    def plan(self, given: dict[str, Any]) -> Plan:
        weapon, charge = given["weapon"], given["charge"]
        # A Charge with a gun is wrong at any distance, so that refusal comes first.
        band = "" if charge and not weapon.melee else _band(weapon, given["distance"])
        attack = Attack(weapon, band, night=given["night"], charge=charge)
        return plan_attack(self.rules, attack, given["armor"], cover=given["cover"])


def _band(weapon: Statline, distance: Fraction | None) -> str:
    if weapon.melee and distance:
        raise Refusal(
            f"{weapon.name} is for close combat: leave the distance empty.", field="distance"
        )
    if weapon.melee:
        return ""
    if distance is None:
        raise Refusal(f"Give the distance: the {weapon.name} is ranged.", field="distance")
    return band_at(weapon, distance)
