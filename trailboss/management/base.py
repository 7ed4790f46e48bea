from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from trailboss.backups import back_up_and_prune


def migrate() -> None:
    try:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if executor.loader.applied_migrations:
                back_up_and_prune("before-upgrade")
            call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        raise CommandError(f"Cannot use the database in {settings.DATA_FOLDER}: {error}.") from None


class SiteCommand(BaseCommand):
    """A command that works on a new data folder too, with no step by hand."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> Any:
        migrate()
        return super().execute(*args, **options)
