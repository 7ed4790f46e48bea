"""Stores an archive's rows as a pending world, a few at a time, so that others go on playing."""

from base64 import b64decode
from typing import Any

from campaigns.files.archives.pending import ROWS_AT_ONCE, short_write
from campaigns.files.archives.tables import (
    FILES_AT_ONCE,
    TABLES,
    WORLD,
    Archive,
    ArchiveTable,
    Record,
)
from campaigns.models import PendingImport
from posses.core.bulk import update_rows
from posses.models import World
from rules.models import Rulebook

Ids = dict[str, dict[Any, int]]


def store(archive: Archive) -> World:
    """Empties the archive's tables as it goes, to free their memory."""
    books = {book["digest"]: Rulebook(**book) for book in archive.pop("rulebooks")}
    new = [digest for digest in books if not Rulebook.objects.filter(digest=digest).exists()]
    with short_write():
        Rulebook.objects.bulk_create([books[archive["world"]["rulebook"]]], ignore_conflicts=True)
        world = World.objects.create(**_columns(WORLD, archive["world"], {}))
        PendingImport.objects.create(world=world, rulebooks=new)
    for digest in new:
        with short_write():
            Rulebook.objects.bulk_create([books[digest]], ignore_conflicts=True)
    _store_tables(archive, world)
    world.refresh_from_db()
    return world


def store_copy(archive: Archive) -> World:
    """For an archive made on this server, within the caller's transaction."""
    world = World.objects.create(**_columns(WORLD, archive["world"], {}))
    _store_tables(archive, world)
    return world


def _store_tables(archive: Archive, world: World) -> None:
    ids: Ids = {}
    for table in TABLES:
        _store_table(table, archive.pop(table.name), world, ids)


def _columns(table: ArchiveTable, record: Record, ids: Ids) -> dict[str, Any]:
    """A reference into the row's own table stays null, until that table has its ids."""
    return {
        field.attname: ids.get(table.links[name].name, {}).get(record[name])
        if name in table.links
        else record[name]
        for name, field in table.fields.items()
    } | {name: b64decode(record[name]) for name in table.files}


def _batches(table: ArchiveTable, records: list[Record]) -> list[list[Record]]:
    size = FILES_AT_ONCE if table.files else ROWS_AT_ONCE
    return [records[at : at + size] for at in range(0, len(records), size)]


def _store_table(table: ArchiveTable, records: list[Record], world: World, ids: Ids) -> None:
    home = {"world_id": world.pk} if hasattr(table.model, "world") else {}
    own: dict[Any, int] = {}
    for batch in _batches(table, records):
        rows = [table.model(**home, **_columns(table, record, ids)) for record in batch]
        with short_write():
            table.model.objects.bulk_create(rows)
        own.update(zip(map(table.key_of, batch), (row.pk for row in rows), strict=True))
    ids[table.name] = own
    for name in (name for name, to in table.links.items() if to is table):
        for batch in _batches(table, [record for record in records if record[name] is not None]):
            rows = [
                table.model(pk=own[table.key_of(record)], **{f"{name}_id": own[record[name]]})
                for record in batch
            ]
            with short_write():
                update_rows(rows, [name])
