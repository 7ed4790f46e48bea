"""Form fields for the game's own kinds of input."""

from datetime import date
from typing import Any

from django import forms

from rules.engine import dice
from rules.engine.calendar import FIRST_YEAR, LAST_YEAR
from rules.engine.refusal import Refusal


class DiceField(forms.CharField):
    """Faces typed from real dice. Left empty, it cleans to no faces."""

    def __init__(self, label: str, **options: Any) -> None:
        attributes = {"autocomplete": "off", "class": "faces", "maxlength": 400}
        options.setdefault("widget", forms.TextInput(attributes))
        super().__init__(label=label, **{"required": False, **options})

    def clean(self, value: Any) -> dice.Faces:
        try:
            return dice.read_faces(super().clean(value))
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


class GameDate(forms.DateField):
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    input_formats = ["%Y-%m-%d", "%d %B %Y", "%d %b %Y", "%B %d, %Y", "%B %d %Y"]
    default_error_messages = dict.fromkeys(
        ["required", "invalid"], "Give a day that is on the calendar, such as 1 April 2285."
    )

    def validate(self, value: date | None) -> None:
        super().validate(value)
        if value and not FIRST_YEAR <= value.year <= LAST_YEAR:
            raise forms.ValidationError(f"Give a year from {FIRST_YEAR} to {LAST_YEAR}.")


def add_refusal(form: forms.BaseForm, refusal: Refusal) -> None:
    field = refusal.field if refusal.field in form.fields else None
    for reason in refusal.reasons:
        form.add_error(field, reason)
