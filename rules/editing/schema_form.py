"""A form for any section or entry of a rulebook, made from its schema."""

from dataclasses import dataclass, field
from typing import Any, get_origin

from django import forms
from pydantic import ValidationError
from pydantic.fields import FieldInfo

from rules.editing.faults import Path, faults_in
from rules.editing.lineage import slug_of
from rules.editing.shape import (
    LABELS,
    Data,
    bounds_of,
    choices_of,
    limit_of,
    model_in,
    plain,
    title_of,
)
from rules.engine.schema.base import Part
from rules.engine.schema.effects import Effects
from rules.engine.schema.entries import ReadyCharacter, Trait
from rules.engine.words import capital, sentence
from trailboss.text.labels import distinct
from trailboss.text.sorting import name_key
from trailboss.text.typed import unless_edited
from trailboss.web.forms import Form, Text, WholeNumber, tick

# The fields that hold a slug, and the table that it is from.
_REFERENCES: dict[type[Part], dict[str, str]] = {
    Trait: {"requires": "traits"},
    ReadyCharacter: {
        "allegiance": "allegiances",
        "trait": "traits",
        "weapons": "weapons",
        "armor": "armor",
        "gear": "gear",
        "mount": "breeds",
    },
}
_SPARE = 2
_LONGEST = 300


@dataclass
class Group:
    """Fields that are shown together. One with a title folds away."""

    form: forms.BaseForm
    title: str = ""
    unfolded: bool = False
    names: list[str] = field(default_factory=list)

    @property
    def fields(self) -> list[forms.BoundField]:
        return [self.form[name] for name in self.names]

    @property
    def is_open(self) -> bool:
        return self.unfolded or any(each.errors for each in self.fields)


class SchemaForm(Form):
    """Cleans to `value`, the part as plain data. `book` holds the tables that it may refer to."""

    was = forms.CharField(widget=forms.HiddenInput, max_length=40)

    def __init__(self, data: Any, model: type[Part], value: Data, book: Data, was: str) -> None:
        super().__init__(data, initial={"was": was})
        self._model, self._book = model, book
        self._places: dict[str, int] = {}
        self.groups = [Group(self)]
        self._add_fields(model, value, "", self.groups[0])

    def _add_fields(self, model: type[Part], value: Data, prefix: str, group: Group) -> None:
        for key, info in model.model_fields.items():
            if key in LABELS or (key == "retired" and (prefix or not value.get(key))):
                continue
            name, inner, label = prefix + key, model_in(info), capital(title_of(model, key))
            table = _REFERENCES.get(model, {}).get(key)
            if inner is Effects:
                self._add_effects(value.get(key, {}))
            elif get_origin(info.annotation) is tuple and (inner or table):
                held = value.get(key, [])
                rows = [*held, *[None] * _SPARE][: limit_of(info, "max_length")]
                self._places[name] = len(rows)
                for place, row in enumerate(rows):
                    noun = f"{label.removesuffix('s')} {place + 1}"
                    if inner:
                        self._add_row(inner, row, f"{name}-{place}-", noun, first=place == 0)
                    elif table:
                        self._add(group, f"{name}-{place}", self._choice(noun, table, row), row)
            else:
                initial = value.get(key)
                # A spare row starts blank, which is how it is known to be unused.
                if initial is None and not prefix and not info.is_required() and info.default:
                    initial = info.default
                made = self._choice(label, table, initial) if table else _field(label, info)
                self._add(group, name, made, initial)

    def _add(self, group: Group, name: str, made: forms.Field, initial: Any) -> None:
        self.fields[name], self.initial[name] = made, initial
        group.names.append(name)

    def _add_effects(self, effects: Data) -> None:
        held, others = Group(self, "Effects", True), Group(self, "Add an effect", not effects)
        for key, info in Effects.model_fields.items():
            label = title_of(Effects, key)
            label = f"+/- {label}" if label.startswith(("on ", "to ")) else capital(label)
            group = held if key in effects else others
            self._add(group, f"effects-{key}", _field(label, info), effects.get(key))
        self.groups += [group for group in (held, others) if group.names]

    def _add_row(
        self, model: type[Part], row: Data | None, prefix: str, noun: str, *, first: bool
    ) -> None:
        group = Group(self, f"{noun}: {row['name'] if row else 'add one'}", first)
        self.groups.append(group)
        self._add_fields(model, row or {}, prefix, group)
        if row:
            self._add(group, f"{prefix}drop", tick("Remove this one"), False)

    def _choice(self, label: str, table: str, current: str | None) -> forms.Field:
        names = {
            slug: entry["name"] + " (retired)" * entry.get("retired", False)
            for slug, entry in self._book[table].items()
            if slug == current or not entry.get("retired")
        }
        if current:
            names.setdefault(current, f"{current} (not in these rules)")
        labels = zip(names, distinct(names.values()), strict=True)
        choices = [("", "None"), *sorted(labels, key=lambda pair: name_key(pair[1]))]
        # Django would go through a list three times, and a posse's form has some fifty of these.
        return forms.ChoiceField(label=label, choices=lambda: choices, required=False)

    def clean(self) -> Data:
        sources: dict[Path, str] = {}
        value = self._gather(self._model, "", (), sources)
        try:
            value = plain(self._model.model_validate(value))
        except ValidationError as error:
            for fault in faults_in(error, self._model, value):
                name = sources.get(fault.path)
                if name is None:
                    self.add_error(None, capital(str(fault)))
                elif name not in self.errors:
                    reason = "Fill this in" if fault.reason == "this is missing" else fault.reason
                    self.add_error(name, sentence(capital(reason)))
        return {"was": self.cleaned_data.get("was"), "value": value}

    def _gather(self, model: type[Part], prefix: str, path: Path, sources: dict[Path, str]) -> Data:
        """Blanks are left out, for the schema to fill in or ask for."""
        found: Data = {}
        for key, info in model.model_fields.items():
            name, inner = prefix + key, model_in(info)
            value = self.cleaned_data.get(name)
            if inner is Effects:
                value = self._gather(Effects, f"{name}-", (*path, key), sources)
            elif name in self._places:
                value = []
                for each in (f"{name}-{place}" for place in range(self._places[name])):
                    row = self.cleaned_data.get(each)
                    if inner and not self.cleaned_data.get(f"{each}-drop"):
                        row = self._gather(inner, f"{each}-", (*path, key, len(value)), sources)
                    value += [row] if row else []
            elif name in self.fields:
                sources[*path, key] = name
                if isinstance(value, str) and isinstance(stored := self.initial[name], str):
                    value = unless_edited(value, stored)
            if key == "location" and value:
                value = slug_of(value) or value
            if value not in (None, "", []):
                found[key] = value
        return found


def _field(label: str, info: FieldInfo) -> forms.Field:
    options: Data = {"required": False, "help_text": info.description or ""}
    if bounds := bounds_of(info):
        return WholeNumber(label, *bounds, **options)
    if info.annotation is bool:
        return tick(label, help_text=options["help_text"])
    if values := choices_of(info):
        choices = [(each, each.replace("_", " ").capitalize()) for each in values]
        for each, words in choices:
            options["help_text"] = options["help_text"].replace(f"{each}:", f"{words}:")
        return forms.ChoiceField(label=label, choices=[("", "Choose"), *choices], **options)
    limit = limit_of(info, "max_length") if info.annotation is str else None
    made = Text(label, limit or _LONGEST, **options)
    if limit == _LONGEST or get_origin(info.annotation) is tuple:
        made.widget.attrs["class"] = "long"
    return made
