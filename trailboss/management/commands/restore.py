from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from trailboss.management.base import migrate
from trailboss.ops.backups import restore


class Command(BaseCommand):
    help = "Replace the whole site with a backup. The server must be stopped."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        kept = restore(file)
        self.stdout.write(f"Restored {file}.")
        if kept:
            self.stdout.write(f"The database that it replaced is kept as {kept}.")
        migrate()
