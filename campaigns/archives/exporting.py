"""A world as an archive, in one query a table."""

import json
from datetime import date
from typing import Any

from django.db import transaction

from campaigns.archives.tables import (
    CAMPAIGN,
    FORMAT,
    TABLES,
    WORLD,
    Archive,
    Record,
    Table,
    digests_in,
)
from posses.models import World
from rules.models import Rulebook


@transaction.atomic
def archive_of(world_id: int) -> Archive:
    # The lock keeps players from changing the world between two tables.
    World.objects.select_for_update().get(pk=world_id)
    keys: dict[str, dict[int, Any]] = {}
    tables = {table.name: _records(table, world_id, keys) for table in TABLES}
    # A posse that stands alone has no campaign, and lends its name.
    campaign = _records(CAMPAIGN, world_id, keys) or [
        {"name": tables["posses"][0]["name"], "players_settle": False}
    ]
    archive = {"format": FORMAT, "campaign": campaign[0]}
    archive |= {"world": _records(WORLD, world_id, keys)[0], "rulebooks": [], **tables}
    books = Rulebook.objects.filter(digest__in=digests_in(archive)).order_by("digest")
    return archive | {"rulebooks": list(books.values("digest", "content"))}


def _records(table: Table, world_id: int, keys: dict[str, dict[int, Any]]) -> list[Record]:
    """Adds the table's own keys to `keys`, for the tables that point into it."""
    rows = table.model.objects.filter(**{table.path: world_id}).order_by("pk")
    records: dict[int, Record] = {
        pk: {
            name: value.isoformat() if isinstance(value, date) else value
            for name, value in zip(table.fields, values, strict=True)
        }
        for pk, *values in rows.values_list("pk", *table.fields)
    }
    # A table that points into itself goes by number, which needs no looking up.
    keys[table.name] = {pk: record.get("number") for pk, record in records.items()}
    for name, to in table.links.items():
        for record in records.values():
            if record[name] is not None:
                record[name] = keys[to.name][record[name]]
    keys[table.name] = {pk: table.key_of(record) for pk, record in records.items()}
    return sorted(records.values(), key=table.key_of)


def as_file(archive: Archive) -> bytes:
    """One row a line, so that two archives can be compared."""

    def written(value: Any) -> str:
        if value and isinstance(value, list):
            rows = ",\n".join(json.dumps(row, ensure_ascii=False) for row in value)
            return f"[\n{rows}\n]"
        return json.dumps(value, ensure_ascii=False)

    parts = ",\n".join(f'"{name}": {written(value)}' for name, value in archive.items())
    return f"{{\n{parts}\n}}\n".encode()
