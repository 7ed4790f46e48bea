"""An injury table edited as a whole: in a grid, or typed a row to a line."""

import re
from typing import Any

from django import forms
from pydantic import ValidationError

from rules.editing.faults import faults_in
from rules.editing.lineage import free_slug, slug_of
from rules.editing.quoting import QUOTED, quoted, unquoted
from rules.editing.shape import Data, live, plain, title_of
from rules.editing.typed_effects import effects_text, read_effects
from rules.engine.refusal import Refusal
from rules.engine.rulebook import INJURY_TOTALS
from rules.engine.schema.entries import InjuryRow
from rules.engine.words import capital, sentence
from trailboss.text.typed import fold, one_line, unless_edited
from trailboss.web.forms import Form, Prose, Text

COLUMNS = {"roll": 20, "location": 60, "name": 60, "effects": 2500}
_SPARE = 3
_MOST_ROWS = 2 * len(INJURY_TOTALS)


def in_order(table: Data) -> Data:
    return dict(sorted(live(table).items(), key=lambda row: int(row[1]["roll"].split("-")[0])))


def _cells(row: Data) -> list[str]:
    effects = [effects_text(row.get("effects", {})), "lingers" * row.get("lingers", False)]
    location = row["location"].replace("-", " ").capitalize()
    return [row["roll"], location, row["name"], "; ".join(filter(None, effects))]


def _line(row: Data) -> str:
    roll, location, name, effects = _cells(row)
    return ", ".join(filter(None, [roll, location, quoted(one_line(name), ",|") or '""', effects]))


def _split(line: str) -> list[str]:
    """At whichever separator comes first. The effects take the rest of the line."""
    found = re.search(r"[,|\t]", line)
    separator, cells = found[0] if found else ",", []
    for _ in range(len(COLUMNS) - 1):
        whole = re.match(rf" *+{QUOTED} *+(?={re.escape(separator)}|$)", line)
        cell = whole[0] if whole else line.partition(separator)[0]
        cells.append(unquoted(cell.strip()))
        line = line[len(cell) + 1 :]
    return [one_line(each) for each in (*cells, line)]


class _TableForm(Form):
    """Cleans to `rows`, by slug."""

    was = forms.CharField(widget=forms.HiddenInput, max_length=40)

    def __init__(self, data: Any, table: Data, was: str) -> None:
        super().__init__(data, initial={"was": was})
        self._table = table
        self._rows: Data = {}

    def _take(self, cells: list[str]) -> dict[str, str]:
        """Adds a row, or returns its faults by column."""
        roll, location, name, effects = cells
        # A row is known by its name, so typing over one never changes a Wound that someone has.
        same_name = [
            slug
            for slug, each in (in_order(self._table) | self._table).items()
            if fold(each["name"]) == fold(name) and slug not in self._rows
        ]
        slug = same_name[0] if same_name else free_slug(name, self._table | self._rows)
        old, faults = self._table.get(slug), {}
        name = unless_edited(name, old["name"]) if old else name
        row: Data = {"roll": roll, "location": slug_of(location) or location, "name": name}
        row = {key: value for key, value in row.items() if value}
        if old and effects == one_line(_cells(old)[-1]):
            row |= {key: old[key] for key in ("effects", "lingers") if key in old}
        else:
            try:
                row["effects"], row["lingers"] = read_effects(effects)
            except Refusal as refusal:
                faults["effects"] = str(refusal)
        try:
            self._rows[slug] = plain(InjuryRow.model_validate(row))
        except ValidationError as error:
            for fault in faults_in(error, InjuryRow, row):
                faults[str(fault.path[0])] = sentence(capital(fault.reason))
        return faults

    def _cleaned(self) -> Data:
        if not self._rows and not self.errors:
            self.add_error(None, "A table needs at least one row.")
        return {"was": self.cleaned_data.get("was"), "rows": self._rows}


class GridForm(_TableForm):
    def __init__(self, data: Any, table: Data, was: str) -> None:
        super().__init__(data, table, was)
        rows = [_cells(row) for row in in_order(table).values()]
        # The table may have had more rows when the page was opened.
        sent = sum(f"name-{place}" in (data or ()) for place in range(_MOST_ROWS + _SPARE))
        self._count = max(len(rows) + _SPARE, sent)
        for place in range(self._count):
            for column, (key, limit) in enumerate(COLUMNS.items()):
                title = title_of(InjuryRow, key)
                made = self.fields[f"{key}-{place}"] = Text(title, limit, required=False)
                made.initial = rows[place][column] if place < len(rows) else ""
                made.widget.attrs |= {"aria-label": f"{title}, row {place + 1}"}
                made.widget.attrs |= {"placeholder": title, "autocomplete": "off"}

    def grid(self) -> list[list[forms.BoundField]]:
        return [[self[f"{key}-{place}"] for key in COLUMNS] for place in range(self._count)]

    def clean(self) -> Data:
        for place in range(self._count):
            cells = [self.cleaned_data.get(f"{key}-{place}", "") for key in COLUMNS]
            for key, fault in (self._take(cells) if any(cells) else {}).items():
                if f"{key}-{place}" not in self.errors:
                    self.add_error(f"{key}-{place}", fault)
        return self._cleaned()


class LinesForm(_TableForm):
    lines = Prose(
        "One row to a line",
        100_000,
        widget=forms.Textarea({"rows": 18, "spellcheck": "false"}),
        help_text="Totals, Location, name, effects. Put commas, bars (|) or tabs between them, "
        "and quotes round a name that holds one.",
    )

    def __init__(self, data: Any, table: Data, was: str) -> None:
        super().__init__(data, table, was)
        self.initial["lines"] = "\n".join(map(_line, in_order(table).values()))

    def clean(self) -> Data:
        lines = self.cleaned_data.get("lines", "").split("\n")
        if len(lines) > 2 * _MOST_ROWS:
            raise forms.ValidationError("That is more lines than 3D12 has totals.")
        for number, line in enumerate(lines, 1):
            cells = _split(line.strip(" |"))
            # Blank lines, and the heading and rule of a table that was pasted whole.
            if not line.strip("-|:, \t") or cells[0].upper() in ("3D12", "ROLL", "TOTALS"):
                continue
            for key, fault in self._take(cells).items():
                self.add_error("lines", f"Line {number}, {title_of(InjuryRow, key)}: {fault}")
        return self._cleaned()
