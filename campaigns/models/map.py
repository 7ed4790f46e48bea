"""The map, and who is where on it."""

from fractions import Fraction
from typing import Any

from django.db import models

from campaigns.models.battles import Battle
from posses.models import Posse, Row, World
from posses.models.world import Fact
from rules.engine.words import listed


class Map(models.Model):
    """A copy of a region, so that upgrading Trailboss never changes a campaign's map."""

    world = models.OneToOneField(World, models.CASCADE, primary_key=True, related_name="map")
    region = models.CharField(max_length=60)
    columns = models.PositiveSmallIntegerField()
    rows = models.PositiveSmallIntegerField()
    hex_miles = models.PositiveSmallIntegerField()
    # One character for each hex, row by row, and the terrain slug of each character.
    # One that the legend lacks is off the map.
    hexes = models.TextField()
    legend = models.JSONField()
    # Where a posse is until it first moves.
    start = models.PositiveIntegerField()


class Place(Fact):
    class Kind(models.TextChoices):
        TOWN = "town"
        NOTE = "note"

    kind = models.CharField(max_length=4, choices=Kind)
    name = models.CharField(max_length=60)
    text = models.TextField(blank=True)
    cell = models.PositiveIntegerField()
    # Only game masters know of it, until a posse enters its hex or hears of it.
    hidden = models.BooleanField(default=False)
    # What the first to come finds. Gear is "kind:slug".
    money = models.PositiveIntegerField(default=0)
    gear = models.CharField(max_length=70, blank=True, default="")


class Traveller(Row):
    """A posse's place and plans. Its march penalty is on the posse, where battles find it."""

    posse = models.OneToOneField(Posse, models.CASCADE, related_name="traveller")
    cell = models.PositiveIntegerField()
    # The hexes still to enter, and the waypoints among them, ending with the destination.
    route = models.JSONField(default=list)
    stops = models.JSONField(default=list)
    # An exact fraction, as "7/3".
    carried = models.CharField(max_length=40, default="0")
    extra_hours = models.PositiveSmallIntegerField(default=0)
    march_days = models.PositiveSmallIntegerField(default=0)


class Leg(Fact):
    """One day on the trail, or a placing by the game master. No correction moves it."""

    posse = models.ForeignKey(Posse, models.CASCADE, related_name="legs")
    date = models.DateField()
    # From where the day began, through each hex entered.
    cells = models.JSONField()
    # Exact fractions: on the ground, and as miles of open ground.
    miles = models.CharField(max_length=40, default="0")
    spent = models.CharField(max_length=40, default="0")
    extra_hours = models.PositiveSmallIntegerField(default=0)
    arrived = models.BooleanField(default=False)
    # The name that its last hex had that day.
    place = models.CharField(max_length=100)
    # Only a placing has one.
    reason = models.CharField(max_length=200, blank=True)

    @property
    def whole_miles(self) -> int:
        return int(Fraction(self.miles))


class Meeting(Fact):
    """Posses that newly came into one hex, as Day turned to Night."""

    date = models.DateField()
    cell = models.PositiveIntegerField()
    place = models.CharField(max_length=100)
    # Each posse's number, name and march penalty, and whether it has `declined`.
    posses = models.JSONField()
    waiting = models.BooleanField(default=True)
    battle = models.ForeignKey(Battle, models.SET_NULL, null=True, related_name="+")

    @property
    def numbers(self) -> list[int]:
        return [each["number"] for each in self.posses]

    @property
    def willing(self) -> list[dict[str, Any]]:
        """The posses that have not declined."""
        return [each for each in self.posses if not each.get("declined")]

    @property
    def names(self) -> str:
        return listed(each["name"] for each in self.willing)

    @property
    def all_names(self) -> str:
        return listed(each["name"] for each in self.posses)


class Happening(Fact):
    """The game master's own entry in the calendar."""

    date = models.DateField()
    text = models.CharField(max_length=200)
