"""Rows that only divide a spreadsheet into parts."""

from campaigns.files.spreadsheets.cells import Row
from rules.editing.faults import short


def lone_cell(row: Row) -> tuple[str, str] | None:
    """Its column and its text, for a row that holds nothing else."""
    filled = [(column, text) for column in row.cells if (text := row.value(column))]
    return filled[0] if len(filled) == 1 else None


def passed_over(row: Row, text: str) -> str:
    return f'Row {row.number} holds only "{short(text)}", and was taken for a heading.'
