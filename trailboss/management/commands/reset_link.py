from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from trailboss.accounts.resets import reset_link
from trailboss.management.base import SiteCommand
from trailboss.models import User


class Command(SiteCommand):
    help = "Print a one-use link that sets a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user", help="The name that they sign in with.")

    def handle(self, *args: Any, user: str, **options: Any) -> None:
        try:
            self.stdout.write(reset_link(User.objects.get_by_natural_key(user)))
        except User.DoesNotExist:
            raise CommandError(f'Nobody here is called "{user}".') from None
