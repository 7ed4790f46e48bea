"""Short ways to set, pair and end a game night."""

import random
from datetime import time, timedelta

from campaigns.front.gazette.issue import issue_of
from campaigns.front.gazette.views import as_text
from campaigns.models.nights import GameNight
from campaigns.seasons.nights import pairing, running, scheduling
from campaigns.seasons.nights.draw import draw_for
from campaigns.seasons.nights.screen import tables_of
from tests.club import Fight


class Night:
    def __init__(self, club, *coming, place=""):
        self.club = club
        earlier = GameNight.objects.filter(world=club.world_id).count()
        on = club.world.real_date() + timedelta(weeks=earlier)
        self.number = scheduling.schedule(club.seat(), on, time(19), place).data["night"]
        self.url, self.gazette = (f"{club.url}{e}/{self.number}/" for e in ("nights", "gazette"))
        for band in coming:
            self.answer(band)

    @property
    def row(self):
        return GameNight.objects.get(world=self.club.world_id, number=self.number)

    @property
    def draw(self):
        return draw_for(self.club.world, self.row)

    def answer(self, band, coming=True):
        scheduling.answer(self.club.seat(), band.posse, self.number, coming=coming)

    def pair(self, odd_choice=None):
        plan = self.draw.proposal._replace(odd_choice=odd_choice) if odd_choice else None
        pairing.pair(self.club.seat(), self.number, plan, rng=random.Random(1))
        return self

    @property
    def tables(self):
        return [sorted(posse.name for posse in each.posses) for each in tables_of(self.row)]

    @property
    def fights(self):
        return [Fight(self.club, each.battle.number) for each in tables_of(self.row)]

    def start(self):
        return running.start_all(self.club.seat(), self.number)

    def end(self, days=0):
        running.end(self.club.seat(), self.number, days)
        return self

    @property
    def issue(self):
        return issue_of(self.club.world, "Tar Pits", self.row)

    @property
    def text(self):
        return as_text(self.issue, "")


def posses(club, count):
    """P0, P1 and so on, with no owner."""
    return [club.found(f"P{n}", None, f"Boss {n}") for n in range(count)]
