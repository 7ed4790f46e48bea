"""Turns a file, however it was saved, into rows of text."""

import codecs
import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from datetime import date
from itertools import islice
from typing import Any, NamedTuple

from rules.engine.refusal import Refusal

MAX_BYTES = 5 * 1024 * 1024
MAX_ROWS = 5000
MAX_COLUMNS = 1024
# How far down a header is looked for.
TOP = 50
TOO_BIG = "A sheet may be 5 MB at most. Copy just the table into a new one."
UNCALCULATED = "#FORMULA!"
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_TOO_LONG = f"A sheet may have {MAX_ROWS:,} rows at most. Copy just the table into a new one."
_MAX_BLANK_ROWS = 100_000
_MAX_TABS = 50

# How much a row looks like the header.
Score = Callable[[list[str]], int]
Line = tuple[int, list[str]]


class CellGrid(NamedTuple):
    # Those that hold anything, each with the number that a spreadsheet shows beside it.
    lines: list[Line]
    notes: list[str]


def grid_of(source: bytes | str, score: Score) -> CellGrid:
    if len(source) > MAX_BYTES:
        raise Refusal(TOO_BIG)
    if isinstance(source, str):
        return CellGrid(_split(source, score), [])
    if source.startswith(b"PK\x03\x04"):
        return _workbook(source, score)
    if source.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("That is an old .xls file, or has a password. Save it as .xlsx or CSV.")
    text, notes = _decoded(source)
    return CellGrid(_split(text, score), notes)


def _decoded(data: bytes) -> tuple[str, list[str]]:
    head = data[:200]
    try:
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return data.decode("utf-16"), []
        if head.count(0) > len(head) // 4:
            little = head[1::2].count(0) > head[::2].count(0)
            return data.decode("utf-16-le" if little else "utf-16-be"), []
        if data.startswith(codecs.BOM_UTF8):
            return data.decode(), []
        with suppress(UnicodeDecodeError):
            return data.decode(), []
        return data.decode("cp1252"), ["It was read as Windows-1252. Check any accented names."]
    except UnicodeDecodeError:
        raise Refusal("That file is damaged, or is not text. Save it as CSV UTF-8.") from None


def _filled(rows: Iterable[list[str]]) -> Iterator[Line]:
    count = 0
    for number, cells in enumerate(rows, start=1):
        if len(cells) > MAX_COLUMNS:
            raise Refusal(f"Row {number} has more than {MAX_COLUMNS:,} columns.")
        if filled := bool("".join(cells).strip()):
            yield number, cells
        count += filled
        if count > MAX_ROWS or number > _MAX_BLANK_ROWS:
            raise Refusal(_TOO_LONG)


def _best(lines: Iterable[Line], score: Score) -> int:
    return max((score(cells) for _, cells in islice(lines, TOP)), default=0)


def _split(text: str, score: Score) -> list[Line]:
    if "\x00" in text:
        raise Refusal("That is not a spreadsheet. Give a CSV or .xlsx file, or paste the cells.")
    text = re.sub(r"\r*\n|\r", "\n", re.sub("\r{2,}", "\r", text)).strip("\ufeff\x1a")

    def rows(delimiter: str, **dialect: Any) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, **dialect)

    def fit(delimiter: str) -> int:
        try:
            return _best(_filled(rows(delimiter)), score)
        except (csv.Error, Refusal):
            return 0

    delimiter = max(",;\t|", key=fit)
    read = 0

    def counted() -> Iterator[list[str]]:
        nonlocal read
        for cells in rows(delimiter, strict=True):
            read += 1
            yield cells

    try:
        return list(_filled(counted()))
    except csv.Error as error:
        if "field limit" in str(error):
            raise Refusal(f"Row {read + 1} has a cell that is far too long.") from None
    # Some spreadsheets copy a name such as "Doc" Ames without quoting it.
    if delimiter == "\t" and not re.search(r'""|(^|\t)"[^"\t\n]*(\t|$)', text, re.MULTILINE):
        with suppress(csv.Error):
            return list(_filled(rows(delimiter, quoting=csv.QUOTE_NONE)))
    raise Refusal(f"Row {read + 1} has a quotation mark that is not closed at the end of its cell.")


def _workbook(data: bytes, score: Score) -> CellGrid:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # A part is never unpacked past the size that it declares.
            if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
                raise Refusal(f"That workbook is too large once unpacked. {TOO_BIG}")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return _best_tab(data, score)
    except Refusal:
        raise
    except Exception:  # A damaged workbook can make openpyxl raise nearly anything.
        raise Refusal("That is not a readable .xlsx file. Save it again as .xlsx or CSV.") from None


def _best_tab(data: bytes, score: Score) -> CellGrid:
    from openpyxl import load_workbook  # Slow to import, and seldom needed.

    with (
        closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as values,
        closing(load_workbook(io.BytesIO(data), read_only=True)) as formulas,
    ):
        if len(values.sheetnames) > _MAX_TABS:
            raise Refusal(f"A workbook may have {_MAX_TABS} tabs at most.")
        tabs = list(zip(values.worksheets, formulas.worksheets, strict=True))
        chosen = max(tabs, key=lambda tab: _best(_filled(islice(_cells(*tab), 4 * TOP)), score))
        notes = [
            f'The tab "{tab[0].title}" was not read, only "{chosen[0].title}".'
            for tab in tabs
            if tab is not chosen
        ]
        return CellGrid(list(_filled(_cells(*chosen))), notes)


def _cells(values: Any, formulas: Any) -> Iterator[list[str]]:
    # Some programs state a wrong size, which would cut the table short.
    values.reset_dimensions()
    formulas.reset_dimensions()
    for row, sources in zip(values.iter_rows(), formulas.iter_rows(), strict=True):
        yield [_shown(cell, source) for cell, source in zip(row, sources, strict=True)]


def _shown(cell: Any, source: Any) -> str:
    value = cell.value
    if value is None:
        return UNCALCULATED if source.data_type == "f" and cell.data_type == "n" else ""
    if not isinstance(value, date):
        return str(value)
    # The format tells which two numbers were typed, if this was a range.
    style, month = cell.number_format.lower(), MONTHS[value.month - 1].title()
    if "y" not in style:
        return f"{value.day}-{month}"
    return f"{value:%Y-%m-%d}" if "d" in style else f"{month}-{value:%y}"
