"""A world as an archive, in one query a table."""

import json
from base64 import b64encode
from collections.abc import Callable, Iterator
from datetime import date
from io import BytesIO
from typing import IO, Any

from django.db.models import QuerySet

from campaigns.files.archives.tables import (
    CAMPAIGN,
    FILES_AT_ONCE,
    FORMAT,
    TABLES,
    WORLD,
    Archive,
    ArchiveTable,
    Record,
    digests_in,
)
from rules.models import Rulebook
from trailboss.ops.snapshots import snapshot


def archive_of(world_id: int, *, lazy: bool = False) -> Archive:
    """With `lazy`, photos are read only as it is written: do that once, in the same snapshot."""

    def rows_of(table: ArchiveTable) -> QuerySet[Any]:
        rows = _rows_of(table, world_id)
        return rows.none() if lazy and table.files else rows

    with snapshot():
        tables = tables_of(rows_of)
        tables |= {each.name: _one_by_one(each, world_id) for each in TABLES if lazy and each.files}
        campaigns = _records(CAMPAIGN, _rows_of(CAMPAIGN, world_id), {})
        return assembled(world_id, tables, campaigns[0] if campaigns else None)


def _one_by_one(table: ArchiveTable, world_id: int) -> Iterator[Record]:
    assert not table.links
    rows = _rows_of(table, world_id).order_by(*table.key).values(*table.fields)
    for row in rows.iterator(FILES_AT_ONCE):
        yield {name: _plain(value) for name, value in row.items()}


def tables_of(rows_of: Callable[[ArchiveTable], QuerySet[Any]]) -> Archive:
    """A reference to a row that is not among those chosen becomes null."""
    keys: dict[str, dict[int, Any]] = {}
    return {table.name: _records(table, rows_of(table), keys) for table in TABLES}


def lone_campaign(name: str) -> Record:
    return {"name": name, "players_settle": False, "solo_since": None}


def assembled(world_id: int, tables: Archive, campaign: Record | None = None) -> Archive:
    # A posse that stands alone has no campaign, and lends its name.
    campaign = campaign or lone_campaign(tables["posses"][0]["name"])
    [world] = _records(WORLD, _rows_of(WORLD, world_id), {})
    archive = {"format": FORMAT, "campaign": campaign, "world": world, "rulebooks": [], **tables}
    books = Rulebook.objects.filter(digest__in=digests_in(archive)).order_by("digest")
    return archive | {"rulebooks": list(books.values("digest", "content"))}


def _rows_of(table: ArchiveTable, world_id: int) -> QuerySet[Any]:
    rows: QuerySet[Any] = table.model.objects.filter(**{table.path: world_id})
    return rows


def _plain(value: Any) -> Any:
    if isinstance(value, bytes):
        return b64encode(value).decode()
    return value.isoformat() if isinstance(value, date) else value


def _records(
    table: ArchiveTable, rows: QuerySet[Any], keys: dict[str, dict[int, Any]]
) -> list[Record]:
    """Adds the table's own keys to `keys`, for the tables that point into it."""
    found = rows.order_by().values_list("pk", *table.fields)
    records: dict[int, Record] = {
        pk: {name: _plain(value) for name, value in zip(table.fields, values, strict=True)}
        for pk, *values in (found.iterator(FILES_AT_ONCE) if table.files else found)
    }
    # A table that points into itself goes by number, which needs no looking up.
    keys[table.name] = {pk: record.get("number") for pk, record in records.items()}
    for name, to in table.links.items():
        for record in records.values():
            record[name] = keys[to.name].get(record[name])
    keys[table.name] = {pk: table.key_of(record) for pk, record in records.items()}
    return sorted(records.values(), key=table.key_of)


def as_file(archive: Archive) -> bytes:
    file = BytesIO()
    write_archive(archive, file)
    return file.getvalue()


def write_archive(archive: Archive, file: IO[bytes]) -> None:
    """One row a line, so that two archives can be compared."""
    for place, (name, value) in enumerate(archive.items()):
        file.write(b'%s\n"%s": ' % (b"," if place else b"{", name.encode()))
        if isinstance(value, list | Iterator):
            empty = True
            for row in value:
                file.write((b"[\n" if empty else b",\n") + _json(row))
                empty = False
            file.write(b"[]" if empty else b"\n]")
        else:
            file.write(_json(value))
    file.write(b"\n}\n")


def _json(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode()
