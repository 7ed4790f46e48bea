from typing import Any

from django import forms

from rules.engine.checks import PANICS, holds_nerve, panic_of
from rules.engine.dice import SIDES, Faces, roll
from rules.tools.tool import Answer, Tool
from trailboss.web.forms import WholeNumber

_MOST = 30


class BreakTestTool(Tool):
    slug = "break"
    title = "Break Test"
    about = "Does the mount hold, flee, freeze or go berserk?"
    topic = "dinomounts"
    rolls = True

    fear = WholeNumber("The mount's Fear", 1, _MOST)
    courage = WholeNumber("The rider's Courage", -_MOST, _MOST, required=False, initial=0)
    check = WholeNumber("The D12", 1, SIDES)
    panic = WholeNumber("D12, if it fails", 1, SIDES, required=False)

    def clean_fear(self) -> int:
        fear: int = self.cleaned_data["fear"]
        low, high = self.rules.mounts.min_fear, self.rules.mounts.max_fear
        if not low <= fear <= high:
            raise forms.ValidationError(f"Fear stays within {low} to {high}.")
        return fear

    def clean(self) -> None:
        given = self.cleaned_data
        if "check" in given and _holds(given, given["check"]):
            # That die is never read, so nothing can be wrong with it.
            self.errors.pop("panic", None)
            given["panic"] = None

    def roll(self, given: dict[str, Any]) -> dict[str, Faces]:
        check = roll(1)
        return {"check": check, "panic": () if _holds(given, *check) else roll(1)}

    def answer(self, given: dict[str, Any]) -> Answer:
        check, courage, face = given["check"], given["courage"] or 0, given["panic"]
        panic = panic_of(self.rules, face) if face else None
        return Answer(
            {
                "needed": max(given["fear"] - courage, 1),
                "passed": _holds(given, check),
                "outcome": panic,
            },
            {
                "check": [check],
                "courage": courage,
                "score": check + courage,
                "fear": given["fear"],
                "panic": [face],
                "deed": PANICS[panic] if panic else "",
            },
        )


def _holds(given: dict[str, Any], face: int) -> bool:
    return "fear" in given and holds_nerve(face, given.get("courage") or 0, given["fear"])
