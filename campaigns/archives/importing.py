"""Makes a new campaign from an archive, whole or not at all."""

from collections.abc import Iterable
from itertools import count
from typing import Any

from django.db import transaction

from campaigns.archives.consistency import first_fault
from campaigns.archives.proving import prove
from campaigns.archives.reading import Damaged, read_archive
from campaigns.archives.tables import CAMPAIGN, TABLES, WORLD, Archive, Record, Table
from campaigns.club.services import new_token
from campaigns.models import Campaign, Membership
from posses.bulk import update_rows
from posses.models import World
from posses.seats import Seat
from rules.models import Rulebook
from trailboss.models import User
from trailboss.typed import fold

Ids = dict[str, dict[Any, int]]


def import_archive(content: bytes, owner: User, taken: Iterable[str] = ()) -> Campaign:
    """It writes no journal entry, so that an export gives the same archive back.

    The campaign keeps its name unless that is `taken`.
    """
    archive = read_archive(content)
    if fault := first_fault(archive):
        raise Damaged(fault)
    details = archive["campaign"] | {"name": _free_name(archive["campaign"]["name"], taken)}
    with transaction.atomic():
        world = _store(archive)
        campaign = Campaign.objects.create(world=world, invitation=new_token(), **details)
        Membership.objects.create(campaign=campaign, user=owner, game_master=True)
        prove(Seat(owner, world, campaign.name, is_game_master=True))
    return campaign


def _free_name(name: str, taken: Iterable[str]) -> str:
    used, longest = set(map(fold, taken)), CAMPAIGN.fields["name"].max_length
    marks = (f" ({number})" if number > 1 else "" for number in count(1))
    names = (name[: longest - len(mark)] + mark for mark in marks)
    return next(each for each in names if fold(each) not in used)


def _store(archive: Archive) -> World:
    books = [Rulebook(**book) for book in archive["rulebooks"]]
    Rulebook.objects.bulk_create(books, ignore_conflicts=True)
    ids: Ids = {}
    world = World.objects.create(**_columns(WORLD, archive["world"], ids))
    for table in TABLES:
        _store_table(table, archive[table.name], world, ids)
    world.refresh_from_db()
    return world


def _columns(table: Table, record: Record, ids: Ids) -> dict[str, Any]:
    """A reference into the row's own table stays null, until that table has its ids."""
    return {
        field.attname: ids.get(table.links[name].name, {}).get(record[name])
        if name in table.links
        else record[name]
        for name, field in table.fields.items()
    }


def _store_table(table: Table, records: list[Record], world: World, ids: Ids) -> None:
    home = {"world_id": world.pk} if hasattr(table.model, "world") else {}
    rows = [table.model(**home, **_columns(table, record, ids)) for record in records]
    table.model.objects.bulk_create(rows, batch_size=2000)
    pairs = list(zip(records, rows, strict=True))
    ids[table.name] = {table.key_of(record): row.pk for record, row in pairs}
    for name in (name for name, to in table.links.items() if to is table):
        linked = [(record, row) for record, row in pairs if record[name] is not None]
        for record, row in linked:
            setattr(row, f"{name}_id", ids[table.name][record[name]])
        update_rows([row for _, row in linked], [name])
