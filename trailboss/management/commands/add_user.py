from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from trailboss.accounts.forms import SignUpForm
from trailboss.accounts.resets import reset_link
from trailboss.management.base import SiteCommand
from trailboss.models import User


class Command(SiteCommand):
    help = "Make an account, and print a one-use link that sets its password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="The name that they will sign in with.")
        parser.add_argument("--email", default="", help="For resetting a forgotten password.")

    def handle(self, *args: Any, name: str, email: str, **options: Any) -> None:
        form = SignUpForm({"username": name, "email": email}, asks_email=True)
        del form.fields["password"]
        if form.has_error("username", "taken"):
            raise CommandError(f'Someone here is called "{name}". For a link, use reset_link.')
        for field in form:
            for error in field.errors:
                raise CommandError(f"{field.label}: {error}")
        self.stdout.write(reset_link(User.objects.create_user(**form.cleaned_data)))
