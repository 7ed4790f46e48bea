"""One campaign, whose posses are paired off at tables for the night."""

import secrets
from dataclasses import dataclass
from datetime import time

from django.conf import settings
from django.test import Client

from benchmarks.harness import game_master
from campaigns.club.services import join
from campaigns.models import Campaign, Membership
from campaigns.seasons.nights.scheduling import schedule
from posses.adjustments.services import adjust_money
from posses.core.loading import load_card
from posses.core.seats import Seat
from posses.roster.founding import found_posse
from trailboss.models import User

# Little enough that phones come to race for a posse's last dollars.
_PURSE = 60


@dataclass(frozen=True)
class Owner:
    """A player and their posse."""

    user: User
    posse: int
    name: str
    url: str
    characters: dict[int, str]

    def cookies(self) -> dict[str, str]:
        """Signed in from here, since hashing forty passwords would take longer than the rest."""
        client, name = Client(), settings.SESSION_COOKIE_NAME
        client.force_login(self.user)
        return {name: client.cookies[name].value}


@dataclass
class SharedBattle:
    """What the people around one table know. The host is a game master."""

    host: Owner
    guest: Owner
    battle: str = ""
    title: str = ""
    # Since the last battle began or ended.
    turns: int = 0


def lay_tables(count: int) -> tuple[Seat, list[SharedBattle]]:
    """All in one campaign, so that every write wants the same lock."""
    tag = secrets.token_hex(3)
    master = game_master(f"Night {tag}")
    campaign = Campaign.objects.get(world=master.world)

    def owner(place: int, *, hosts: bool) -> Owner:
        user = User.objects.create_user(f"Player {place} {tag}")
        join(Seat(user, master.world, campaign.name, is_game_master=False), campaign.invitation)
        Membership.objects.filter(campaign=campaign, user=user).update(game_master=hosts)
        posse = found_posse(master, f"Posse {place}", user, ready="dry-gulch-regulars")
        adjust_money(master, posse, _PURSE, "the night's purse")
        characters = {each.number: each.name for each in load_card(posse).characters}
        return Owner(user, posse.number, posse.name, posse.get_absolute_url(), characters)

    schedule(master, master.world.real_date(), time(19), "")
    tables = [
        SharedBattle(owner(2 * n + 1, hosts=True), owner(2 * n + 2, hosts=False))
        for n in range(count)
    ]
    return master, tables
