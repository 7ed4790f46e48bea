"""Newcomers, and the end of a season."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from posses.models.world import Fact, Row


class ArrivalRequest(Row):
    """A posse that waits to be let in, as it stood when its owner asked."""

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    name = models.CharField(max_length=60)
    # The original's address, only to notice a repeated request: it may be gone by now.
    source = models.CharField(max_length=60)
    arrival = models.JSONField()
    # The spreadsheet that it came from, with its owner's answers, until it is let in or replaced.
    sheet = models.JSONField(null=True)
    waiting = models.BooleanField(default=True)

    def get_absolute_url(self) -> str:
        return reverse("review_arrival", args=[self.world_id, self.number])


class SeasonEnd(Fact):
    """Final standings and honors, with the names as they then were. Reopening makes it void."""

    date = models.DateField()
    standings = models.JSONField()
    honors = models.JSONField()
