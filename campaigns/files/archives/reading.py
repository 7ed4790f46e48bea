"""From a file to an archive whose every value is of its field's kind."""

import json
from typing import Any

from campaigns.files.archives.limits import require_small, require_within_limits
from campaigns.files.archives.tables import (
    CAMPAIGN,
    FORMAT,
    LEFT_OUT,
    RULEBOOKS,
    TABLES,
    WORLD,
    Archive,
    ArchiveTable,
    Record,
)
from campaigns.files.archives.upgrading import upgrade
from campaigns.files.archives.values import read_value
from rules.engine.refusal import Refusal

_NOT_ONE = "This file is not a Trailboss archive."


class Damaged(Refusal):
    def __init__(self, fault: str) -> None:
        super().__init__(f"This archive is damaged, so nothing was imported: {fault.rstrip('.')}.")


def read_archive(content: bytes, *, any_size: bool = False) -> Archive:
    if not any_size:
        require_within_limits(content)
    data = _parsed(content)
    if not isinstance(data, dict) or type(data.get("format")) is not int or data["format"] < 1:
        raise Refusal(f"{_NOT_ONE} It has no format number.")
    if data["format"] > FORMAT:
        raise Refusal(
            f"This archive is of format {data['format']}, from a newer Trailboss. "
            f"This one reads up to format {FORMAT}: upgrade it first."
        )
    upgrade(data)
    data.pop(LEFT_OUT, None)
    singles, lists = (CAMPAIGN, WORLD), (RULEBOOKS, *TABLES)
    _require_names("it", data, ["format", *(table.name for table in (*singles, *lists))])
    for table in singles:
        _read(table, table.name, data[table.name], any_size)
    for table in lists:
        if not isinstance(data[table.name], list):
            raise Damaged(f"{table.name} must be a list")
        for place, record in enumerate(data[table.name], start=1):
            _read(table, f"{table.name}, row {place}", record, any_size)
    return data


def _parsed(content: bytes) -> Any:
    try:
        # Given bytes, this sees past a byte order mark, and reads UTF-16 too.
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        if b"{" not in content[:16]:
            raise Refusal(f"{_NOT_ONE} An archive is a .json file.") from None
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise Refusal(
            f"This file is cut short or damaged: its JSON breaks{where}. Export or copy it again."
        ) from None


def _require_names(where: str, record: Any, names: list[str]) -> None:
    if not isinstance(record, dict):
        raise Damaged(f"{where} must be an object")
    if missing := [name for name in names if name not in record]:
        raise Damaged(f"{where} lacks {missing[0]}")
    if len(record) > len(names):
        unknown = next(name for name in record if name not in names)
        raise Damaged(f"{where} has {unknown[:40]!a}, which its format does not know")


def _read(table: ArchiveTable, where: str, record: Record, any_size: bool) -> None:
    _require_names(where, record, list(table.fields))
    for name in table.fields:
        if not any_size:
            require_small(record[name])
        try:
            record[name] = read_value(table, name, record[name])
        except ValueError as error:
            raise Damaged(f"{where}: {name} {error}") from None
