"""Form fields for the game's own kinds of input."""

import re
import unicodedata
from datetime import date
from fractions import Fraction
from typing import Any

from django import forms

from rules.engine import dice
from rules.engine.calendar import FIRST_YEAR, LAST_YEAR
from rules.engine.refusal import Refusal
from trailboss.web.forms import TOO_LONG

# Phones curl the inch mark.
_INCHES = re.compile(
    r"([0-9]{1,3}(?:[.,][0-9]{0,20})?|[.,][0-9]{1,20})"
    r"\s*(?:[\"\u201c\u201d]|['\u2019\u2032]{2}|in|inch|inches)?"
)


class DiceField(forms.CharField):
    """Faces typed from real dice. Left empty, it cleans to no faces."""

    def __init__(self, label: str, **options: Any) -> None:
        attributes = {"autocomplete": "off", "class": "faces", "inputmode": "decimal"}
        options.setdefault("widget", forms.TextInput(attributes))
        super().__init__(label=label, max_length=400, **{"required": False, **options})
        self.error_messages["max_length"] = TOO_LONG

    def clean(self, value: Any) -> dice.Faces:
        # An iPhone's number pad has no space bar, only its language's decimal mark.
        text = re.sub("[.\u066b]", " ", super().clean(value))
        try:
            return dice.read_faces(text)
        except Refusal as refusal:
            hint = " Put a point or a space between faces." if re.search(r"\d{3}", text) else ""
            raise forms.ValidationError(f"{refusal}{hint}") from None


class Inches(forms.Field):
    """A tape's reading, kept exact: `4`, `3.5`, `3,5`, `4"` or `4 in`. Left empty, it is None."""

    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})

    def __init__(self, label: str, **options: Any) -> None:
        super().__init__(label=label, **{"required": False, **options})

    def to_python(self, value: Any) -> Fraction | None:
        if not (text := unicodedata.normalize("NFKC", str(value or "")).strip().lower()):
            return None
        if not (found := _INCHES.fullmatch(text)):
            raise forms.ValidationError("Give inches from 0 to 999, such as 4 or 3.5.")
        return Fraction(found[1].replace(",", "."))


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
