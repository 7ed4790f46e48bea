from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from trailboss.backups import back_up
from trailboss.management.base import SiteCommand


class Command(SiteCommand):
    help = "Copy the whole site into one file. It is safe while serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        back_up(file)
        self.stdout.write(f"Backed up to {file}.")
