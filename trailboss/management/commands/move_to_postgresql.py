from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection, transaction

from trailboss.management.base import migrate
from trailboss.ops import move_database as moving
from trailboss.ops.databases import SQLITE_NAME
from trailboss.ops.locks import site_lock


class Command(BaseCommand):
    help = "Copy a whole SQLite site into the empty PostgreSQL that DATABASE_URL names."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", type=Path, help="A backup. The default is the data folder's site."
        )

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the empty PostgreSQL database first.")
        source = file or settings.DATA_FOLDER / SQLITE_NAME
        running = "Trailboss is running on this data folder. Stop it, then move."
        with site_lock(alone=True, refusal=running), moving.opened(source):
            migrate()
            try:
                with transaction.atomic():
                    count = moving.move_rows()
                    self._audit()
            except DatabaseError as error:
                why = str(error).partition("\n")[0]
                raise CommandError(f"Cannot move {source}: {why}. Nothing was changed.") from None
        self.stdout.write(f"Moved {count:,} rows, and compared each. {source} is as it was.")

    def _audit(self) -> None:
        try:
            call_command("audit", stdout=self.stdout)
        except CommandError as error:
            raise CommandError(f"{error} Mend the SQLite site first. Nothing was moved.") from None
