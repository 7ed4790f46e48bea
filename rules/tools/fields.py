"""The tools' parameters, in any letter case."""

from collections.abc import Callable, Mapping
from typing import Any

from django import forms

from rules.engine.rulebook import Rules
from rules.engine.schema.base import Entry
from rules.engine.words import listed, parted
from trailboss.text.labels import distinct
from trailboss.text.sorting import name_key

_MOST_SLUGS = 50
_ON, _OFF = ("1", "on", "true"), ("", "0", "off", "false")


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


class Named(forms.ChoiceField):
    """One entry of a rulebook table, by its slug. It cleans to the entry."""

    def __init__(
        self, label: str, table_of: Callable[[Rules], Mapping[str, Entry]], **options: Any
    ) -> None:
        super().__init__(label=label, **options)
        self.noun, self.table_of = label.lower(), table_of

    def offer(self, rules: Rules) -> None:
        """A retired entry stays, since somebody may still own one."""
        self.table = table = self.table_of(rules)
        names = zip(table, distinct(entry.name for entry in table.values()), strict=True)
        self.choices = sorted(names, key=lambda row: name_key(row[1]))

    def prepare_value(self, value: Any) -> str:
        return str(value or "").strip().lower()

    def clean(self, value: Any) -> Entry:
        if not (slug := self.prepare_value(value)):
            raise forms.ValidationError(f"Choose a {self.noun}.")
        if slug not in self.table:
            raise forms.ValidationError(f"{quoted(slug)} is not a {self.noun} in these rules.")
        return self.table[slug]


class CheckboxInput(forms.CheckboxInput):
    """Templates tell a tick box by this class's name."""

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> str:
        # Django's own would read "0" as ticked.
        return str(data.get(name, "")).strip().lower()

    def format_value(self, value: Any) -> str:
        return "1"


class Flag(forms.Field):
    """`1` or absent."""

    def __init__(self, label: str) -> None:
        widget = CheckboxInput(check_test=lambda value: value in _ON)
        super().__init__(label=label, required=False, widget=widget)

    def to_python(self, value: Any) -> bool:
        if value not in (*_ON, *_OFF):
            raise forms.ValidationError("Give 1, or leave it out.")
        return value in _ON


class Slugs(forms.Field):
    """A list: separated by commas or spaces from a script, repeated from a page's checkboxes."""

    widget = forms.MultipleHiddenInput

    def __init__(self, label: str) -> None:
        super().__init__(label=label, required=False)

    def to_python(self, value: Any) -> list[str]:
        return parted(" ".join(value or []).lower())

    def prepare_value(self, value: Any) -> list[str]:
        return self.to_python(value)[:_MOST_SLUGS]

    def validate(self, value: list[str]) -> None:
        if len(value) > _MOST_SLUGS:
            raise forms.ValidationError(f"Give at most {_MOST_SLUGS}; this is {len(value):,}.")
