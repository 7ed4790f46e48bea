"""Parameters that name things, in any letter case."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms

from rules.engine.words import listed

_MOST_SLUGS = 50


def quoted(typed: str) -> str:
    return f'"{typed[:60]}"'


class Word(forms.ChoiceField):
    """One of a few fixed words, shown as chips."""

    widget = forms.RadioSelect

    def __init__(self, label: str, choices: Mapping[Any, str], **options: Any) -> None:
        super().__init__(label=label, choices=list(choices.items()), **options)
        for code in ("required", "invalid_choice"):
            self.error_messages[code] = f"Choose {listed(choices, 'or')}."

    def to_python(self, value: Any) -> str:
        return str(value or "").strip().lower()

    def prepare_value(self, value: Any) -> str:
        return self.to_python(value)


class Slugs(forms.Field):
    """A list: separated by commas or spaces from a script, repeated from a page's checkboxes."""

    widget = forms.MultipleHiddenInput

    def __init__(self, label: str) -> None:
        super().__init__(label=label, required=False)

    def to_python(self, value: Any) -> list[str]:
        return re.findall(r"[^\s,]+", " ".join(value or []).lower())

    def prepare_value(self, value: Any) -> list[str]:
        return self.to_python(value)[:_MOST_SLUGS]

    def validate(self, value: list[str]) -> None:
        if len(value) > _MOST_SLUGS:
            raise forms.ValidationError(f"Give at most {_MOST_SLUGS}; this is {len(value):,}.")
