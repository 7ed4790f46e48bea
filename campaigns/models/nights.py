"""A club's real evenings. They outlive posses, so they name them by number."""

import datetime
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse

from posses.models.world import Fact

# Short enough for an issue to print on a page.
ACCOUNT_LENGTH, EDITORIAL_LENGTH, HEADLINE_LENGTH = 500, 1200, 100


class OddChoice(models.TextChoices):
    JOB = "job", "Fights a job"
    THIRD = "third", "Joins a battle as a third side"
    POINTS = "points", "Takes a draw's points"


class GameNight(Fact):
    """Calling it off makes it void. Once it has ended, it is also an issue of the gazette."""

    # By the clock where the club plays, so that a weekly night keeps its hour all year.
    day = models.DateField()
    minute = models.PositiveSmallIntegerField()
    place = models.CharField(max_length=100, blank=True)
    # The number of the first of the nights that were set with it.
    series = models.PositiveIntegerField()
    # By the posse's number: whether it is coming, and what the odd one out was given.
    answers = models.JSONField(default=dict)
    odd = models.JSONField(default=dict)
    paired = models.BooleanField(default=False)
    # The world's sequence, and the game's date, when it ended.
    ended_at = models.PositiveIntegerField(null=True)
    ended_on = models.DateField(null=True)
    # Every posse that there then was, by number, and whether it was a villain.
    posses = models.JSONField(default=dict)

    editorial = models.TextField(blank=True)
    # The keys of the gazette's items that are struck, and headlines by an item's version.
    struck = models.JSONField(default=list)
    headlines = models.JSONField(default=dict)

    @property
    def time(self) -> datetime.time:
        return datetime.time(*divmod(self.minute, 60))

    @property
    def when(self) -> str:
        return f"{self.day:%A} {self.day.day} {self.day:%B}, {self.time:%H:%M}"

    def starts(self, zone: ZoneInfo) -> datetime.datetime:
        return datetime.datetime.combine(self.day, self.time, zone)

    @property
    def coming(self) -> set[int]:
        return {int(number) for number, comes in self.answers.items() if comes}

    def get_absolute_url(self) -> str:
        return self.url_to("night")

    def url_to(self, route: str, *parts: int | str) -> str:
        return reverse(route, args=[self.world_id, self.number, *parts])
