"""Turns a file, or pasted text, into rows of cells."""

import csv
import io
import json
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from math import inf
from typing import Any, NamedTuple

from rules.engine.refusal import Refusal
from trailboss.processes import run_module

MAX_BYTES = 5 * 1024 * 1024
MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 5000, 1024, 200_000
# How far down a header is looked for.
TOP = 50
TOO_BIG = "A sheet may be 5 MB at most. Copy just the table into a new one."
_TOO_LONG = f"A sheet may have {MAX_ROWS:,} rows at most. Copy just the table into a new one."
_UNREADABLE = (
    "That workbook is damaged, has a password, or has a cell far from the rest. "
    "Copy just the table into a new one."
)
_MAX_BLANK_ROWS, _MAX_TABS, _LONGEST_SECONDS = 100_000, 50, 20
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# The reader gives these as blanks: an error, and a formula that was never worked out.
_NO_RESULT = re.compile(rb' t="e"|value-type="error"|</f>(?:<v ?/>|<v></v>)?</c>')
_AN_EMPTY_TEXT = re.compile(rb' t="str"><f[^>]*>[^<]*</f>')

# A row that holds anything, with the number that a spreadsheet shows beside it.
Line = tuple[int, list[str]]
# How much a row looks like the header.
Score = Callable[[list[str]], int]
# As JSON, for a form to carry: pasted "text", a file's "bytes" in hex, or a workbook's "tabs".
Source = dict[str, Any]


class Tab(NamedTuple):
    name: str
    lines: list[Line]
    # The first and last cell of each merged range, as a row and a column from 0.
    merged: Sequence[Any] = ()
    hidden: bool = False


def source_of(given: bytes | str) -> Source:
    if len(given) > MAX_BYTES:
        raise Refusal(TOO_BIG)
    if isinstance(given, str):
        return {"text": given}
    return _workbook(given) if given.startswith(_WORKBOOKS) else {"bytes": given.hex()}


def _workbook(data: bytes) -> Source:
    broken = False
    try:
        if data.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
                    raise Refusal(f"That workbook is too large once unpacked. {TOO_BIG}")
                parts = (_AN_EMPTY_TEXT.sub(b"", archive.read(e)) for e in archive.infolist())
                broken = any(map(_NO_RESULT.search, parts))
        ran = run_module("campaigns.files.spreadsheets.workbook", _LONGEST_SECONDS, input=data)
    except Refusal:
        raise
    except Exception:  # A damaged zip can raise nearly anything.
        raise Refusal(_UNREADABLE) from None
    if ran.returncode or len(ran.stdout) > 4 * MAX_BYTES:
        raise Refusal(_UNREADABLE)
    if len(tabs := json.loads(ran.stdout)) > _MAX_TABS:
        raise Refusal(f"A workbook may have {_MAX_TABS} tabs at most.")
    return {"tabs": tabs, "broken": broken}


def text_in(source: Source, encodings: list[str]) -> str:
    """In the first of these encodings that fits. Empty if none does."""
    from charset_normalizer import from_bytes  # Slow to import, and seldom needed.

    if "text" in source:
        return str(source["text"])
    data = bytes.fromhex(source["bytes"])
    # Left to judge by looks, it takes a Chinese name in valid UTF-8 for Windows-1252.
    found = from_bytes(data, cp_isolation=encodings, threshold=inf, preemptive_behaviour=False)
    return next(
        (str(e) for name in encodings for e in found if name in e.could_be_from_charset), ""
    )


def within_limits(rows: Iterable[Line]) -> Iterator[Line]:
    count = size = 0
    for number, cells in rows:
        if len(cells) > MAX_COLUMNS:
            raise Refusal(f"Row {number} has more than {MAX_COLUMNS:,} columns.")
        if filled := bool("".join(cells).strip()):
            last = max(place for place, text in enumerate(cells) if text)
            size += last + 1
            yield number, cells[: last + 1]
        count += filled
        if size > MAX_CELLS:
            raise Refusal(f"A sheet may have {MAX_CELLS:,} cells at most. Copy just the table.")
        if count > MAX_ROWS or number > _MAX_BLANK_ROWS:
            raise Refusal(_TOO_LONG)


def best_score(lines: Iterable[Line], score: Score) -> int:
    return max((score(cells) for _, cells in islice(lines, TOP)), default=0)


def split(text: str, score: Score) -> list[Line]:
    text = re.sub(r"\r*\n|\r", "\n", re.sub("\r{2,}", "\r", text)).strip("\ufeff\x1a")

    def rows(delimiter: str, **dialect: Any) -> Iterator[Line]:
        reader = csv.reader(
            io.StringIO(text), delimiter=delimiter, skipinitialspace=True, **dialect
        )
        return within_limits(enumerate(reader, start=1))

    def fit(delimiter: str) -> int:
        with suppress(csv.Error, Refusal):
            lines = list(islice(rows(delimiter), TOP))
            # Where the header runs down the side, only the number of cells tells.
            return 100 * best_score(lines, score) + sum(len(cells) > 1 for _, cells in lines)
        return 0

    delimiter, lines = max(",;\t|", key=fit), list[Line]()
    try:
        for line in rows(delimiter, strict=True):
            lines.append(line)
        return lines
    except csv.Error as error:
        row = lines[-1][0] + 1 if lines else 1
        if "field limit" in str(error):
            raise Refusal(f"Row {row} has a cell that is far too long.") from None
    # Some spreadsheets copy a name such as "Doc" Ames without quoting it.
    if delimiter == "\t" and not re.search(r'""|(^|\t)"[^"\t\n]*(\t|$)', text, re.MULTILINE):
        with suppress(csv.Error):
            return list(rows(delimiter, quoting=csv.QUOTE_NONE))
    raise Refusal(f"Row {row} has a quotation mark that is not closed at the end of its cell.")
