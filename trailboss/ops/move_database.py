"""Moves a whole site from SQLite into an empty PostgreSQL, with every id as it was."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import CommandError
from django.db import connection, connections, models
from django.db.models.functions import Collate

_OLD = "old"
# Migrating makes Django's own rows anew, and counts of attempts last an hour at most.
_LEFT_BEHIND = ("auth", "contenttypes", "axes", "trailboss.Attempt")


def tables() -> list[type[models.Model]]:
    return [
        model
        for model in apps.get_models(include_auto_created=True)
        if not {model._meta.app_label, model._meta.label} & {*_LEFT_BEHIND}
    ]


@contextmanager
def opened(source: Path) -> Iterator[None]:
    """Opens a copy that `restore` has checked and migrated. The file itself is only read."""
    folder = connections[_OLD].settings_dict["NAME"].parent
    # A move that was killed leaves its copy behind.
    shutil.rmtree(folder, ignore_errors=True)
    try:
        # In a process of its own, since migrations run on the default database.
        variables = {
            "DATABASE_URL": "",
            "TRAILBOSS_DATA": str(folder),
            "DJANGO_SETTINGS_MODULE": "trailboss.settings",
            "PYTHONPATH": os.pathsep.join(sys.path),
        }
        restore = [sys.executable, "-P", "-m", "django", "restore", str(source.resolve())]
        ran = subprocess.run(restore, env=os.environ | variables, capture_output=True, text=True)
        if ran.returncode:
            reason = ran.stderr.strip().removeprefix("CommandError: ")
            raise CommandError(reason.replace("Cannot restore", "Cannot move", 1))
        yield
    finally:
        connections[_OLD].close()
        shutil.rmtree(folder, ignore_errors=True)


def move_rows() -> int:
    """Call it in a transaction, which is when references are checked. Returns how many moved."""
    names = ", ".join(connection.ops.quote_name(model._meta.db_table) for model in tables())
    with connection.cursor() as cursor:
        # A server that is already running on it must add nothing meanwhile.
        cursor.execute(f"LOCK TABLE {names}")
    if any(model._base_manager.exists() for model in tables()):
        raise CommandError(
            "The database that DATABASE_URL names already holds a site. Name an empty one. "
            "Nothing was changed."
        )
    for model in tables():
        _copy(model)
        _carry_on_numbering(model)
    connection.check_constraints()
    with connection.cursor() as cursor:
        # Until it knows the tables' sizes, PostgreSQL plans its queries badly.
        cursor.execute(f"ANALYZE {names}")
    return sum(_compare(model) for model in tables())


def _rows(model: type[models.Model], alias: str) -> Iterator[tuple[Any, ...]]:
    """In an order that both databases agree on."""
    names = [field.attname for field in model._meta.concrete_fields]
    order: Any = "pk"
    if alias != _OLD and isinstance(model._meta.pk, models.CharField):
        order = Collate("pk", "C")
    # A few at a time, as a row may hold a photo.
    return model._base_manager.using(alias).order_by(order).values_list(*names).iterator(100)


def _copy(model: type[models.Model]) -> None:
    """Not through the models, which would stamp some rows with today's date."""
    fields, quote = model._meta.concrete_fields, connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    into = f"COPY {quote(model._meta.db_table)} ({columns}) FROM STDIN"
    with connection.cursor() as cursor, connection.wrap_database_errors, cursor.copy(into) as copy:
        for row in _rows(model, _OLD):
            pairs = zip(fields, row, strict=True)
            copy.write_row([field.get_db_prep_save(value, connection) for field, value in pairs])


def _carry_on_numbering(model: type[models.Model]) -> None:
    """After the last id ever given, so that no new campaign takes a deleted one's address."""
    if field := model._meta.auto_field:
        table = model._meta.db_table
        with connections[_OLD].cursor() as old, connection.cursor() as new:
            old.execute("SELECT seq FROM sqlite_sequence WHERE name = %s AND seq > 0", [table])
            for (last,) in old.fetchall():
                new.execute(
                    "SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [table, field.column, last]
                )


def _compare(model: type[models.Model]) -> int:
    count = 0
    for old, new in zip_longest(_rows(model, _OLD), _rows(model, connection.alias)):
        if old != new:
            raise CommandError(
                f"A row of {model._meta.db_table} did not arrive as it left. Nothing was changed."
            )
        count += 1
    return count
