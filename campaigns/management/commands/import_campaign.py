from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from campaigns.files.archives.importing import import_archive
from campaigns.files.archives.limits import require_size
from campaigns.models import Campaign
from rules.engine.refusal import Refusal
from trailboss.management.base import SiteCommand
from trailboss.models import User


class Command(SiteCommand):
    help = "Make a new campaign from an archive. Its posses have no owner."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--owner", metavar="USER", required=True, help="Its game master.")
        parser.add_argument(
            "--any-size", action="store_true", help="Lift the limits on size, for a file you trust."
        )

    def handle(self, *args: Any, file: Path, owner: str, any_size: bool, **options: Any) -> None:
        try:
            user = User.objects.get_by_natural_key(owner)
            if not any_size:
                require_size(file.stat().st_size)
            # Unlike any other name on the site, so that `export_campaign` can find it.
            taken = Campaign.objects.values_list("name", flat=True)
            campaign = import_archive(file.read_bytes(), user, taken, any_size=any_size)
        except User.DoesNotExist:
            raise CommandError(
                f'There is no account called "{owner}". Serve the site, and sign up there first.'
            ) from None
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None
        self.stdout.write(
            f"Imported {campaign.name} (id {campaign.pk}) at {campaign.get_absolute_url()}"
        )
