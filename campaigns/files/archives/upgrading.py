"""Brings an archive of an earlier format up to this one, a format at a time.

When a table gains a field, raise `FORMAT` and add a step that gives older rows their value. A step
runs before anything is checked, so it passes over whatever is not of the expected shape.
"""

from collections.abc import Callable
from typing import Any

from campaigns.files.archives.tables import FORMAT, Archive


def _add_field(archive: Archive, table: str, name: str, value: Any) -> None:
    held = archive.get(table)
    for record in held if isinstance(held, list) else [held]:
        if isinstance(record, dict):
            record.setdefault(name, value)


def _add_time_zone(archive: Archive) -> None:
    _add_field(archive, "world", "time_zone", "")


# By the format that each starts from.
_STEPS: dict[int, Callable[[Archive], None]] = {1: _add_time_zone}


def upgrade(archive: Archive) -> None:
    for old in range(archive["format"], FORMAT):
        _STEPS[old](archive)
    archive["format"] = FORMAT
