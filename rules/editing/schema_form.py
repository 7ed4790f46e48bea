"""A form for any section or entry of a rulebook, made from its schema."""

from dataclasses import dataclass, field
from typing import Any, get_origin

from django import forms
from pydantic import ValidationError
from pydantic.fields import FieldInfo

from rules.editing.differences import summary
from rules.editing.faults import Path, faults_in
from rules.editing.lineage import free_slug, slug_of
from rules.editing.references import REFERENCES, named_by
from rules.editing.shape import (
    LABELS,
    Data,
    bounds_of,
    choices_of,
    item_limit_of,
    limit_of,
    model_in,
    plain,
    singular,
    title_of,
)
from rules.engine.schema.base import Part
from rules.engine.schema.effects import Effects
from rules.engine.words import capital, sentence
from trailboss.text.labels import distinct
from trailboss.text.sorting import name_key
from trailboss.text.typed import unless_edited
from trailboss.web.forms import Form, Text, WholeNumber, tick

_SPARE = 2
_LONGEST = 300
# About the characters in a line of a text box.
_LINE = 45
# What stored facts know a row by. It is made from the row's first name, and never shown.
_KEY = "key"


@dataclass
class Group:
    """Fields that are shown together. One with a title folds away."""

    form: forms.BaseForm
    title: str = ""
    unfolded: bool = False
    about: str = ""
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
        self._keys: dict[str, str] = {}
        self.groups = [Group(self)]
        self._add_fields(model, value, "", self.groups[0])

    @property
    def has_spare_rows(self) -> bool:
        return bool(self._places)

    def _add_fields(self, model: type[Part], value: Data, prefix: str, group: Group) -> None:
        for key, info in model.model_fields.items():
            if key in LABELS or (key == "retired" and (prefix or not value.get(key))):
                continue
            name, inner, label = prefix + key, model_in(info), capital(title_of(model, key))
            table = REFERENCES.get(model, {}).get(key)
            if key == _KEY:
                self._keys[prefix] = value.get(key, "")
            elif inner is Effects:
                self._add_effects(value.get(key, {}))
            elif get_origin(info.annotation) is tuple and (inner or table or item_limit_of(info)):
                self._add_list(name, label, info, table, value.get(key, []), group)
            else:
                initial = value.get(key)
                if table:
                    made = self._choice(label, table, initial, needed=info.is_required())
                else:
                    made = _field(label, info)
                if isinstance(made, WholeNumber) and not info.is_required() and info.default:
                    # A spare row starts blank, which is how it is known to be unused.
                    if prefix:
                        made.widget.attrs["placeholder"] = info.default
                    elif initial is None:
                        initial = info.default
                if isinstance(made.widget, forms.Textarea):
                    made.widget.attrs["rows"] = 3 + len(initial or "") // _LINE
                self._add(group, name, made, initial)

    def _add_list(
        self, name: str, label: str, info: FieldInfo, table: str | None, held: Any, group: Group
    ) -> None:
        """What it holds, and then spare rows."""
        rows = [*held, *[None] * _SPARE][: limit_of(info, "max_length")]
        self._places[name] = len(rows)
        for place, row in enumerate(rows):
            noun, about = f"{singular(label)} {place + 1}", (info.description or "") * (not place)
            if inner := model_in(info):
                title = f"{noun}: {self._title_of(inner, row) if row else 'add one'}"
                # The first list is what the entry is about.
                own = Group(self, title, not place and len(self.groups) == 1, about=about)
                self._add_row(inner, row, f"{name}-{place}-", own)
            elif table:
                self._add(group, f"{name}-{place}", self._choice(noun, table, row), row)
            else:
                made = Text(noun, item_limit_of(info) or _LONGEST, required=False, help_text=about)
                self._add(group, f"{name}-{place}", made, row)

    def _title_of(self, model: type[Part], row: Data) -> str:
        named = (self._book[table].get(slug) for table, slug in named_by(model, row))
        found = row if "name" in row else next(named, None)
        return str(found["name"]) if found else summary(model, dict(list(row.items())[:1]))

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

    def _add_row(self, model: type[Part], row: Data | None, prefix: str, group: Group) -> None:
        self.groups.append(group)
        self._add_fields(model, row or {}, prefix, group)
        if row:
            self._add(group, f"{prefix}drop", tick("Remove this one"), False)

    def _choice(
        self, label: str, table: str, current: str | None, *, needed: bool = False
    ) -> forms.Field:
        names = {
            slug: entry["name"] + " (retired)" * entry.get("retired", False)
            for slug, entry in self._book[table].items()
            if slug == current or not entry.get("retired")
        }
        if current:
            names.setdefault(current, f"{current} (not in these rules)")
        labels = zip(names, distinct(names.values()), strict=True)
        choices = [("", "Choose" if needed else "None")]
        choices += sorted(labels, key=lambda pair: name_key(pair[1]))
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
                value = self._gather_list(inner, name, (*path, key), sources)
            elif name in self.fields:
                sources[*path, key] = name
                if isinstance(value, str) and isinstance(stored := self.initial[name], str):
                    value = unless_edited(value, stored)
            if key == "location" and value:
                value = slug_of(value) or value
            if value not in (None, "", []):
                found[key] = value
        return found

    def _gather_list(
        self, model: type[Part] | None, name: str, path: Path, sources: dict[Path, str]
    ) -> list[Any]:
        rows: list[Any] = []
        for each in (f"{name}-{place}" for place in range(self._places[name])):
            if model is None:
                if typed := self.cleaned_data.get(each):
                    sources[*path, len(rows)] = each
                    rows.append(unless_edited(typed, self.initial[each] or ""))
            elif not self.cleaned_data.get(f"{each}-drop"):
                row = self._gather(model, f"{each}-", (*path, len(rows)), sources)
                if all(value is False for value in row.values()):
                    continue
                if _KEY in model.model_fields:
                    taken = {*self._keys.values(), *(other[_KEY] for other in rows)}
                    row[_KEY] = self._keys[f"{each}-"] or free_slug(row.get("name", ""), taken)
                rows.append(row)
        return rows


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
        # A default is sent as a blank, so that a spare row can show it and still be unused.
        blank = dict(choices).get(info.default, "Choose")
        choices = [("", blank), *(pair for pair in choices if pair[0] != info.default)]
        return forms.ChoiceField(label=label, choices=choices, **options)
    limit = limit_of(info, "max_length") if info.annotation is str else None
    if limit and limit > _LONGEST:
        options["widget"] = forms.Textarea
    made = Text(label, limit or _LONGEST, **options)
    if (limit or 0) >= _LONGEST or get_origin(info.annotation) is tuple:
        made.widget.attrs["class"] = "long"
    return made
