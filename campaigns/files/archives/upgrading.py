"""Gives an older archive the tables and fields that have been added since, as migrating would.

A change that a default cannot cover, such as a rename, raises `FORMAT` and gets a step in
`upgrade`. That runs before anything is checked, so it passes over whatever has the wrong shape.
"""

from collections.abc import Iterator
from importlib import import_module
from pkgutil import iter_modules

from django.db.migrations import AddField, CreateModel

from campaigns.files.archives.tables import CAMPAIGN, FORMAT, TABLES, WORLD, Archive
from posses.core.acts import plain
from trailboss.text.markdown import hashes_to_keep_plain


def _additions() -> Iterator[tuple[str, str]]:
    """The model and the field's name, which is blank for a whole model."""
    for package in ("posses.migrations", "campaigns.migrations"):
        for module in iter_modules(import_module(package).__path__):
            migration = import_module(f"{package}.{module.name}").Migration
            for operation in () if migration.initial else migration.operations:
                if isinstance(operation, AddField):
                    yield operation.model_name.lower(), operation.name
                elif isinstance(operation, CreateModel):
                    yield operation.name.lower(), ""


def _keep_texts_plain(archive: Archive) -> None:
    """Format 1 had no Markdown."""
    fields = {"posses": "notes", "members": "notes", "battles": "report", "places": "text"}
    texts = [
        record.get(name)
        for table, name in fields.items()
        if isinstance(archive.get(table), list)
        for record in archive[table]
        if isinstance(record, dict)
    ]
    if isinstance(archive.get("world"), dict):
        archive["world"]["plain_texts"] = hashes_to_keep_plain(texts)


def upgrade(archive: Archive) -> None:
    if archive["format"] == 1:
        _keep_texts_plain(archive)
    tables = {table.model._meta.model_name: table for table in (CAMPAIGN, WORLD, *TABLES)}
    for model, name in _additions():
        table = tables.get(model)
        if table and not name:
            archive.setdefault(table.name, [])
        elif table and name in table.fields:
            held = archive.get(table.name)
            for record in held if isinstance(held, list) else [held]:
                if isinstance(record, dict):
                    record.setdefault(name, plain(table.fields[name].get_default()))
    archive["format"] = FORMAT
