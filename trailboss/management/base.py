import pkgutil
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection

from trailboss.ops.backups import back_up_and_prune
from trailboss.ops.locks import database_lock
from trailboss.web.db_errors.causes import Cause, cause_of


def migrate() -> None:
    """Of the servers that start together, one does it and the others wait."""
    on_sqlite = connection.vendor == "sqlite"
    try:
        with database_lock("migrate"):
            applied = _applied()
            if _shipped() - applied:
                if applied and on_sqlite:
                    back_up_and_prune("before-upgrade")
                call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        where = f"in {settings.DATA_FOLDER}" if on_sqlite else "that DATABASE_URL names"
        why = " ".join(str(error).split()).rstrip(".?")
        if cause_of(error) is Cause.FULL:
            why = "the disk is full. Make room, and start again"
        raise CommandError(f"Cannot use the database {where}: {why}.") from None


def _shipped() -> set[tuple[str, str]]:
    """By their names alone, since importing every migration would slow each start."""
    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path, "migrations"))])
    }


def _applied() -> set[tuple[str, str]]:
    with connection.cursor() as cursor:
        if "django_migrations" not in connection.introspection.table_names(cursor):
            return set()
        cursor.execute("SELECT app, name FROM django_migrations")
        return set(cursor.fetchall())


class SiteCommand(BaseCommand):
    """A command that works on a new data folder too, with no step by hand."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> Any:
        migrate()
        return super().execute(*args, **options)
