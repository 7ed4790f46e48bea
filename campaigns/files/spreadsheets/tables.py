"""Finds the header in a spreadsheet, and names each cell by its column."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from difflib import get_close_matches
from typing import NamedTuple

from campaigns.files.spreadsheets.escaping import NOTHING, unguarded
from campaigns.files.spreadsheets.grids import TOP, Line, grid_of
from rules.editing.faults import short
from rules.engine.refusal import Refusal
from rules.engine.words import listed
from trailboss.text.typed import fold, visible

MOST_TOLD = 30
_MAX_CELL = 10_000

# A row to be written.
Cells = Sequence[str | int | date]


class Layout(NamedTuple):
    # Each column's title, and the others that people give it.
    columns: Mapping[str, Sequence[str]]
    required: Sequence[str]
    # Those that hold several things, and so may come as "Weapon 1" and "Weapon 2".
    lists: Sequence[str] = ()


class Spreadsheet(NamedTuple):
    rows: list[tuple[int, dict[str, str]]]
    # All that was left out or assumed.
    notes: list[str]


def key_of(text: str) -> str:
    """The same for names that differ only in case, spaces and punctuation."""
    text = fold(text)
    # Marks count, since the vowels of Hindi and Thai are marks.
    return "".join(each for each in text if unicodedata.category(each)[0] in "LMN") or text


def suggestion(text: str, names: Iterable[str]) -> str:
    known = {key_of(name): name for name in names}
    close = get_close_matches(key_of(text[:60]), known, 1, 0.7)
    return f' Did you mean "{known[close[0]]}"?' if close else ""


def refuse_with(faults: Sequence[str]) -> None:
    if faults:
        more = ["There are more faults: mend these first."] * (len(faults) > MOST_TOLD)
        raise Refusal(*faults[:MOST_TOLD], *more)


def read_table(source: bytes | str, layout: Layout) -> Spreadsheet:
    titles = {key_of(name): own for own, more in layout.columns.items() for name in (own, *more)}

    def title_of(key: str) -> str:
        numbered = titles.get(key.rstrip("0123456789"), "")
        return titles.get(key) or (numbered if numbered in layout.lists else "")

    def named(cells: list[str]) -> dict[int, str]:
        # A unit may follow, as in "Price ($)".
        keys = (key_of(cell[:60].partition("(")[0]) if cell else "" for cell in cells)
        return {place: title for place, key in enumerate(keys) if (title := title_of(key))}

    def score(cells: list[str]) -> int:
        return len(set(named(cells).values()))

    lines, notes = grid_of(source, score)
    if not lines:
        raise Refusal("That sheet is empty.")
    at = max(range(min(len(lines), TOP)), key=lambda place: score(lines[place][1]))
    (top, header), body = lines[at], lines[at + 1 :]
    columns = named(header)
    if not columns:
        raise Refusal(
            f"No header was found. One row must name the columns, with {listed(layout.required)} "
            "among them, as the template does."
        )
    refuse_with(_header_faults(lines[at], columns, layout))
    for number, cells in lines[:at]:
        text = short(" ".join(cells).strip())
        notes.append(f'Row {number} is above the header, and was not read: "{text}".')
    used = {p for _, cells in (lines[at], *body) for p, cell in enumerate(cells) if cell.strip()}
    for place in sorted(used - set(columns))[:MOST_TOLD]:
        title = header[place].strip() if place < len(header) else ""
        notes.append(
            f'The column "{short(title)}" was not read.{suggestion(title, layout.columns)}'
            if title
            else f"Column {place + 1} has no title, and was not read."
        )
    if len(used - set(columns)) > MOST_TOLD:
        notes.append(f"Only these columns were read: {listed(columns.values())}.")
    rows = []
    for number, cells in body:
        if named(cells) == columns:
            notes.append(f"Row {number} repeats the header, and was not read.")
        elif "".join(cells[len(header) :]).strip():
            raise Refusal(
                f"Row {number} has more cells than the header in row {top}. Give every column a "
                "title, and put quotes around a cell that holds a comma."
            )
        else:
            rows.append((number, _row(number, cells, columns)))
    if not rows:
        raise Refusal(f"There is nothing under the header in row {top}.")
    return Spreadsheet(rows, notes)


def _row(number: int, cells: list[str], columns: dict[int, str]) -> dict[str, str]:
    parts: dict[str, list[str]] = {}
    for place, title in columns.items():
        parts.setdefault(title, []).append(_cell(number, title, cells, place))
    return {
        title: own[0] if len(own) == 1 else "\n".join(t for t in own if t.lower() not in NOTHING)
        for title, own in parts.items()
    }


def _cell(number: int, title: str, cells: list[str], place: int) -> str:
    text = cells[place].strip() if place < len(cells) else ""
    if len(text) > _MAX_CELL:
        raise Refusal(f"Row {number}, {title}: keep it to {_MAX_CELL:,} characters.")
    return visible(unguarded(text))


def _header_faults(header: Line, columns: dict[int, str], layout: Layout) -> list[str]:
    (number, cells), found = header, list(columns.values())
    unknown = [cell[:60] for place, cell in enumerate(cells) if place not in columns]
    return [
        *(
            f"Row {number}: there is no {title} column.{suggestion(title, unknown)}".replace(
                "Did you mean", "Is it"
            )
            for title in layout.required
            if title not in found
        ),
        *(
            f"Row {number}: more than one column stands for {title}. Keep one."
            for title in layout.columns
            if found.count(title) > 1 and title not in layout.lists
        ),
    ]
