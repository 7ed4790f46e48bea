import random
import secrets
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core.management import CommandError
from django.db import transaction

from campaigns.front.demo.season import Season
from campaigns.models import Campaign
from trailboss.management.base import SiteCommand
from trailboss.models import User

_GAME_MASTER = "sheriff"


class Command(SiteCommand):
    help = "Play a demo campaign through the real services, unless it is already there."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--password", help="For all its accounts. The default is made up.")
        parser.add_argument("--posses", type=int, default=6, help="The default is 6.")
        parser.add_argument(
            "--battles", type=int, default=19, help="The default is 19. The last is not settled."
        )
        parser.add_argument("--seed", type=int, default=2285, help="For the dice and the choices.")

    def handle(
        self, *args: Any, password: str | None, posses: int, battles: int, seed: int, **options: Any
    ) -> None:
        if not (1 <= posses <= 500 and 0 <= battles <= 20_000):
            raise CommandError("The demo takes 1 to 500 posses and 0 to 20000 battles.")
        # A made-up password is kept, so that later starts can print it again. A given one is not.
        note: Path = settings.DATA_FOLDER / "demo-password"
        missing = not Campaign.objects.filter(is_demo=True).exists()
        made_up = secrets.token_hex(5) if missing and not password else ""
        if missing:
            self.stdout.write("Playing the demo season ...")
            self.stdout.flush()
        if new_password := password or made_up:
            hashed = make_password(new_password)
            with transaction.atomic():
                if missing:
                    sheriff, *players = _accounts(posses)
                    Season(sheriff, players, random.Random(seed)).play(battles)
                User.objects.filter(is_demo=True).update(password=hashed)
            note.write_text(made_up)
        known = new_password or (note.read_text() if note.exists() else "")
        count = User.objects.filter(is_demo=True).exclude(username=_GAME_MASTER).count()
        self.stdout.write(f"The campaign Demo is {'ready' if missing else 'already there'}.")
        self.stdout.write(f"  Game master: {_GAME_MASTER}")
        self.stdout.write(f"  Players: player1{f' to player{count}' if count > 1 else ''}")
        self.stdout.write(f"  Password: {known or 'the one given to `demo --password`'}")


def _accounts(players: int) -> list[User]:
    names = [_GAME_MASTER, *(f"player{number}" for number in range(1, players + 1))]
    existing = {user.folded_name: user for user in User.objects.filter(folded_name__in=names)}
    if real := [user.username for user in existing.values() if not user.is_demo]:
        raise CommandError(
            f"The demo needs the name {real[0]}, which someone here has. "
            "Set TRAILBOSS_DATA to another folder to try it."
        )
    return [
        existing.get(name) or User.objects.create(username=name, folded_name=name, is_demo=True)
        for name in names
    ]
