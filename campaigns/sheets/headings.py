"""Rows that only divide a sheet into parts."""

import re

from campaigns.sheets.cells import Row, words
from rules.editing.faults import short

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


def lone_cell(row: Row) -> tuple[str, str] | None:
    """Its column and its text, for a row that holds nothing else."""
    filled = [(column, text) for column in row.cells if (text := row.value(column))]
    return filled[0] if len(filled) == 1 else None


def passed_over(row: Row, text: str) -> str:
    return f'Row {row.number} holds only "{short(text)}", and was taken for a heading.'


def posse_heading(row: Row) -> tuple[str, str] | None:
    """The Kind of the rows below it, and a note. A bare name is a character, not a heading."""
    if not (cell := lone_cell(row)):
        return None
    column, text = cell
    if kind := _PARTS.get(text):
        return kind, f"{passed_over(row, text)} Below it, a row with no Kind is read as {kind}."
    if column == "Kind" or (column == "Name" and _ADORNED.fullmatch(text)):
        return "Character", passed_over(row, text)
    return None
