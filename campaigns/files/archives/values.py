"""Checks one value against its field. A ValueError ends a sentence that the field's name begins."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import Any

from django.db import models

from campaigns.files.archives.shapes import require_shape
from campaigns.files.archives.tables import ArchiveTable
from campaigns.files.photos.pictures import require_stored_copy
from trailboss.text.typed import all_visible

# PostgreSQL stores no NUL, and UTF-8 no half of a surrogate pair.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_CONTROL = re.compile("[\x00-\x1f\x7f]")
_LARGEST = 2**31 - 1
_DEEPEST = 20
# The narrower of the two databases' ranges, so that an archive opens on either.
_RANGES = {
    "PositiveSmallIntegerField": (0, 2**15 - 1),
    "PositiveIntegerField": (0, _LARGEST),
    "IntegerField": (-_LARGEST, _LARGEST),
}


def read_value(table: ArchiveTable, name: str, value: Any) -> Any:
    field = table.fields[name]
    if value is None:
        if not field.null:
            raise ValueError("cannot be null")
        return None
    if name in table.links:
        return _reference(table.links[name], value)
    if name in table.files:
        require_stored_copy(name, value)
        return value
    _require_storable(value, name)
    # A rulebook is known by the digest of its text.
    value = value if table.name == "rulebooks" else all_visible(value)
    if isinstance(field, models.DateTimeField):
        return _time(value)
    _require_type(field, value)
    require_shape(f"{table.name}.{name}", value)
    return value


def _reference(to: ArchiveTable, value: Any) -> Any:
    parts = value if isinstance(value, list) and len(to.key) > 1 else [value]
    if len(parts) != len(to.key) or any(type(part) is not int for part in parts):
        raise ValueError(f"must name a row of {to.name} by its {' and '.join(to.key)}")
    return tuple(parts) if len(parts) > 1 else value


def _require_storable(value: Any, name: str, depth: int = 0) -> None:
    if isinstance(value, str):
        if _UNSTORABLE.search(value):
            raise ValueError("holds a character that cannot be stored")
        if name == "name" and _CONTROL.search(value):
            raise ValueError("holds a line break or a control character in a name")
    elif isinstance(value, int | float):
        if not abs(value) <= _LARGEST:
            raise ValueError("holds a number that is out of range")
    elif depth > _DEEPEST:
        raise ValueError("is nested too deeply")
    elif isinstance(value, dict):
        for key, each in value.items():
            _require_storable(key, "", depth + 1)
            _require_storable(each, key, depth + 1)
    elif value:
        for each in value:
            _require_storable(each, "", depth + 1)


def _time(value: Any) -> str:
    """Other programs respell times. One with no offset is in UTC, as the format says."""
    with suppress(ValueError, OverflowError):
        if isinstance(value, str) and ":" in value:
            moment = datetime.fromisoformat(value.upper().replace(" UTC", "Z"))
            moment = moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
            if date.min.year < moment.year < date.max.year:
                return moment.isoformat()
    raise ValueError("must be a time such as 2026-04-01T19:30:00+00:00")


def _require_type(field: Any, value: Any) -> None:
    if isinstance(field, models.BooleanField):
        if not isinstance(value, bool):
            raise ValueError("must be true or false")
    elif isinstance(field, models.IntegerField):
        low, high = _RANGES[field.get_internal_type()]
        if type(value) is not int or not low <= value <= high:
            raise ValueError(f"must be a whole number from {low} to {high}")
    elif isinstance(field, models.DateField):
        if not _is_date(value):
            raise ValueError("must be a date such as 2285-04-01")
    elif not isinstance(field, models.JSONField):
        _require_text(field, value)


def _is_date(value: Any) -> bool:
    try:
        moment = date.fromisoformat(value)
    except (TypeError, ValueError):
        return False
    # The calendar looks a year to either side.
    return bool(moment.isoformat() == value and date.min.year < moment.year < date.max.year)


def _require_text(field: Any, value: Any) -> None:
    if not isinstance(value, str):
        raise ValueError("must be text")
    if field.max_length and len(value) > field.max_length:
        raise ValueError(f"is longer than {field.max_length} characters")
    choices = [choice for choice, _ in field.choices or ()]
    if choices and value not in choices and (value or not field.blank):
        raise ValueError(f"must be one of {', '.join(choices)}")
