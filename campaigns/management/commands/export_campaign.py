from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from campaigns.files.archives.exporting import archive_of, as_file
from campaigns.models import Campaign
from trailboss.management.base import SiteCommand
from trailboss.text.typed import fold


class Command(SiteCommand):
    help = "Write a campaign's whole archive to a JSON file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", metavar="NAME_OR_ID", help="The id is in its address.")
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, campaign: str, file: Path, **options: Any) -> None:
        found = _find(campaign)
        try:
            file.write_bytes(as_file(archive_of(found.pk)))
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Exported {found.name} to {file}.")


def _find(typed: str) -> Campaign:
    campaigns = list(Campaign.objects.order_by("pk"))
    found = [each for each in campaigns if str(each.pk) == typed] or [
        each for each in campaigns if fold(each.name) == fold(typed)
    ]
    if len(found) == 1:
        return found[0]
    known = ", ".join(f"{each.name} (id {each.pk})" for each in found or campaigns) or "none"
    if found:
        raise CommandError(f"Several campaigns have that name, so give an id: {known}.")
    raise CommandError(f'No campaign has the name or id "{typed}". This site has: {known}.')
