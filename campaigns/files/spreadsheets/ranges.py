"""Reads range bands, which spreadsheets like to turn into dates."""

import re

from campaigns.files.spreadsheets.cells import Row
from rules.editing.faults import short
from rules.engine.schema.entries import Span
from trailboss.text.typed import straight

BANDS = ("Short", "Medium", "Long")
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_CLOSE_COMBAT = ("cc", "c/c", "closecombat", "melee", "close")
_MONTH = rf"({'|'.join(MONTHS)})[a-z]*\.?"
_MEND = "Type one such as 1-3, or none."


def bands_in(row: Row) -> dict[str, Span]:
    bands: dict[str, Span] = {}
    # From the far end, since where the next band starts can rule out a reading.
    beyond = None
    for column in reversed(BANDS):
        if band := _band(row, column, beyond):
            bands[column], beyond = band, band.low
    reached = 0
    for column in (each for each in BANDS if each in bands):
        # A lone figure is how far the band reaches, and must not become a minimum range.
        if re.fullmatch(r"[0-9]+(\.0)?\W*", row.value(column)) and bands[column].high > reached:
            bands[column] = Span(reached + 1, bands[column].high)
            row.notes.append(f"{column}: {row.value(column)} was read as {bands[column]}.")
        reached = bands[column].high
    return bands


def _band(row: Row, column: str, beyond: int | None) -> Span | None:
    given = row.value(column)
    if not given or given.lower().replace(" ", "") in _CLOSE_COMBAT:
        return None
    text = re.sub(r"\bto\b", "-", straight(given).lower())
    text = re.sub(""" ?("|'')""", "", text).strip()
    if found := re.fullmatch(r"([0-9]{1,3})(?:\.0)?(?: ?- ?([0-9]{1,3}))?", text):
        band = Span(int(found[1]), int(found[2] or found[1]))
        if band.low <= band.high:
            return band
        row.fault(column, f'"{given}" runs backwards')
        return None
    readings = _typed_as(text)
    if len(readings) > 1 and beyond is not None:
        readings = [each for each in readings if each.high <= beyond] or readings
    if len(readings) > 1 and column != BANDS[0] and row.value(BANDS[0]):
        # A reading from 1 inch would leave no room for the Short band.
        readings = [each for each in readings if each.low > 1]
    if len(readings) == 1:
        row.notes.append(f'{column}: the date "{given}" was read as the range {readings[0]}.')
        return readings[0]
    if readings:
        cause = f"is a date that a spreadsheet made of {readings[0]} or {readings[1]}"
    elif re.fullmatch(r"[0-9]{5}(\.0)?", text):
        cause = "looks like a range that a spreadsheet turned into a date, and then a number"
    elif re.fullmatch(r"[0-9]{1,2}[./] ?\w{1,9}\.?", text):
        cause = "is not a range, and may be one that a spreadsheet turned into a date"
    else:
        cause = "is not a range"
    row.fault(column, f'"{short(given)}" {cause}. {_MEND}', list(map(str, readings)))
    return None


def _typed_as(text: str) -> list[Span]:
    """The ranges that could have become this date.

    Whether the day or the month came first does not matter, since a range runs upwards.
    """
    text = re.sub(r"[ t]0?0:00(:00)?$", "", text)
    if found := re.fullmatch(rf"([0-9]{{1,2}})[-./ ]+{_MONTH}", text):
        return _readings(int(found[1]), MONTHS.index(found[2]) + 1)
    if found := re.fullmatch(rf"{_MONTH}[-./ ]+([0-9]{{1,2}})", text):
        return _readings(int(found[2]), MONTHS.index(found[1]) + 1)
    if found := re.fullmatch(rf"([0-9]{{1,2}})[-./ ]+{_MONTH}[-./ ]+([0-9]{{2,4}})", text):
        return _readings(int(found[1]), MONTHS.index(found[2]) + 1, int(found[3]))
    if found := re.fullmatch(r"([0-9]{4})[-./]([0-9]{1,2})[-./]([0-9]{1,2})", text):
        return _readings(int(found[3]), int(found[2]), int(found[1]))
    if found := re.fullmatch(r"([0-9]{1,2})[./]([0-9]{1,2})[./]([0-9]{4}|[0-9]{2})", text):
        low, high = sorted((int(found[1]), int(found[2])))
        return _readings(low, high, int(found[3]))
    return []


def _readings(day: int, month: int, year: int = 0) -> list[Span]:
    low, high = sorted((day, month))
    if not 1 <= low <= 12:
        return []
    # 12-24 may have been taken for December 2024, which is stored as its first day.
    as_year = day == 1 and month <= 12 and month < year % 100
    return [Span(low, high), *[Span(month, year % 100)] * as_year]
