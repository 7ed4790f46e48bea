"""Sorts the rows of a posse's spreadsheet by their Kind, whether a cell or a heading gives it."""

import re

from campaigns.files.spreadsheets.cells import NO, YES, Row, words
from campaigns.files.spreadsheets.headings import lone_cell, passed_over
from campaigns.files.spreadsheets.posse_layout import DETAIL_COLUMNS, GEAR_COLUMNS
from campaigns.files.spreadsheets.tables import Spreadsheet
from rules.engine.refusal import Refusal
from rules.engine.words import listed

_PARTS = words(
    "heading",
    {
        "Leader": "Leader, Leaders",
        "Character": "Characters, Members, Posse members, Cowboys, Gang, Crew, Roster",
        "Dinomount": "Dinomounts, Mounts, Dinosaurs, Dinos, Stable",
        "Stash": "Stash, Spare gear",
        "Former": "Former, Former members, Retired",
    },
)
_ADORNED = re.compile(r".*:|([-=*#~_\u2013\u2014]).*\1")
_KINDS = words(
    "kind of row",
    {
        "Posse": "Posse",
        "Leader": "Leader",
        "Character": "Character, Member",
        "Dinomount": "Dinomount, Mount",
        "Stash": "Stash",
        "Former": "Former",
    },
)
_LEADS = words("answer", {True: f"{YES}, Leader, *, \u2713, \u2714", False: NO})
_FOOTER = re.compile(r"(total( \w+)?|sum|cash|money|stash|rating)s?:?", re.IGNORECASE)
_MEMBER = ("Name", "Breed", "Wounds", "Injuries", "Adjustments", "Paid", "Fought", "Notes")
_CHARACTER = (
    *_MEMBER,
    *GEAR_COLUMNS,
    *DETAIL_COLUMNS.values(),
    "Allegiance",
    "Kills",
    "Level",
    "Picks",
    "Leader",
)
_APPLIES = {
    "Posse": ("Name", "Cash", "Fought", "Notes"),
    "Leader": _CHARACTER,
    "Character": _CHARACTER,
    "Dinomount": (*_MEMBER, "Rider", "Down"),
    "Stash": GEAR_COLUMNS,
    "Former": ("Name",),
}


def _heading(row: Row) -> tuple[str, str] | None:
    """The Kind of the rows below it, and a note. A bare name is a character, not a heading."""
    if not (cell := lone_cell(row)):
        return None
    column, text = cell
    if kind := _PARTS.get(text):
        return kind, f"{passed_over(row, text)} Below it, a row with no Kind is read as {kind}."
    if column == "Kind" or (column == "Name" and _ADORNED.fullmatch(text)):
        return "Character", passed_over(row, text)
    return None


class SortedRows:
    def __init__(self, table: Spreadsheet, faults: list[str]) -> None:
        self.by_kind: dict[str, list[Row]] = {kind: [] for kind in _APPLIES}
        # A spreadsheet with no Kind column has nowhere else to put the posse's cash.
        self.purses: list[Row] = []
        self.notes: list[str] = []
        # The Kind of a row that gives none, which a heading sets.
        self._part = "Character"
        for number, cells in table.rows:
            self._sort(Row(number, cells, faults))
        self._check_repeats()

    def _sort(self, row: Row) -> None:
        if heading := _heading(row):
            self._part, note = heading
            self.notes.append(note)
            return
        kind = self._kind(row)
        footer = _FOOTER.fullmatch(row.value("Name")) or "$" in row.value("Kills")
        if footer and not row.value("Kind"):
            row.fault("Name", "this looks like a row of totals. Delete it, or give it a Kind")
        elif kind:
            self.by_kind[kind].append(row)
            for column in row.cells:
                if column == "Cash" and "Kind" not in row.cells:
                    self.purses += [row] * (row.value(column) not in ("", "0"))
                    continue
                said = row.value(column).casefold() not in ("", *NO.split(", "))
                if said and column not in ("Kind", *_APPLIES[kind]):
                    homes = listed((each for each in _APPLIES if column in _APPLIES[each]), "or")
                    row.fault(column, f"this belongs in a row whose Kind is {homes}, not {kind}")

    def _kind(self, row: Row) -> str | None:
        kind = row.one("Kind", _KINDS) if row.value("Kind") else self._part
        if self._part == "Leader":
            self._part = "Character"
        if kind == "Stash" and not row.value("Kind") and not any(map(row.value, GEAR_COLUMNS)):
            # Under that heading, people list the gear in the first column.
            row.cells = row.cells | {"Gear": row.cells["Name"], "Name": ""}
        return "Leader" if kind == "Character" and row.one("Leader", _LEADS) else kind

    def _check_repeats(self) -> None:
        posses, leaders = self.by_kind["Posse"], self.by_kind["Leader"]
        if len(posses) > 1:
            raise Refusal(
                f"Row {posses[1].number}, Kind: a second posse begins here. Import "
                "one at a time, such as from the download on its own roster."
            )
        for row in leaders[1:]:
            column = "Leader" if _LEADS.get(row.cells.get("Leader", "")) else "Kind"
            row.fault(column, f"row {leaders[0].number} is already the Leader")
        for row in self.purses[1:]:
            row.fault("Cash", f"row {self.purses[0].number} already gives the posse's cash")
