from typing import Any

from django import forms

from rules.engine.checks import still_to_roll, turn_order
from rules.engine.dice import Faces, require_count, roll
from rules.engine.refusal import Refusal
from rules.engine.schema.scenarios import MAX_SIDES
from rules.engine.words import counted, parted
from rules.fields import DiceField
from rules.tools.fields import Word
from rules.tools.tool import Answer, Tool
from trailboss.web.forms import Text, WholeNumber

_MODIFIER = WholeNumber("", -30, 30)
_COUNTS = {str(count): str(count) for count in range(2, MAX_SIDES + 1)}


class SurpriseTool(Tool):
    slug = "surprise"
    title = "Surprise"
    about = "Which side goes first, with modifiers and ties."
    topic = "combat"
    rolls = True

    sides = Word("Sides", _COUNTS, initial="2", required=False)
    modifiers = Text("Modifiers", 100, required=False, help_text="One for each side, as in 1 0 -2.")
    dice = DiceField("The dice", help_text="One for each side, then one for each side that ties.")

    def clean_sides(self) -> int:
        return int(self.cleaned_data["sides"] or 2)

    def clean_modifiers(self) -> list[int]:
        modifiers = [_MODIFIER.clean(each) for each in parted(self.cleaned_data["modifiers"])]
        sides = self.cleaned_data.get("sides", len(modifiers))
        if modifiers and len(modifiers) != sides:
            raise forms.ValidationError(f"Give one for each of the {sides} sides, or none.")
        return modifiers or [0] * sides

    def roll(self, given: dict[str, Any]) -> dict[str, Faces]:
        if "sides" not in given or "modifiers" not in given:
            return {}
        faces = roll(given["sides"])
        while tied := still_to_roll(_totals(given["modifiers"], faces)):
            faces += roll(len(tied))
        return {"dice": faces}

    def answer(self, given: dict[str, Any]) -> Answer:
        modifiers = given["modifiers"]
        totals = _totals(modifiers, given["dice"])
        tied, order = still_to_roll(totals), turn_order(totals)
        rows = [
            (side, [total - modifiers[side - 1] for total in totals[side]], totals[side])
            for side in order
        ]
        return Answer(
            {"totals": list(totals.values()), "tied": tied, "order": [] if tied else order},
            {"rows": rows},
        )


def _totals(modifiers: list[int], faces: Faces) -> dict[int, list[int]]:
    """Deals the faces to the sides, counted from 1: one each, then one each to those tied."""
    totals: dict[int, list[int]] = {side + 1: [] for side in range(len(modifiers))}
    used = 0
    while (rolling := still_to_roll(totals)) and (used < len(faces) or not used):
        if used and len(faces) < used + len(rolling):
            more = counted(len(rolling), "more die", "more dice")
            raise Refusal(f"The tie takes {more}, and you gave {len(faces) - used}.", field="dice")
        for side, face in zip(rolling, faces[used:], strict=False):
            totals[side].append(face + modifiers[side - 1])
        used += len(rolling)
    require_count(faces, used)
    return totals
