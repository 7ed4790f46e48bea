from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse

from posses.models.world import Fact, Row
from rules.engine.claims import Holding
from rules.engine.refusal import Refusal


class Colour(models.TextChoices):
    RED = "red"
    BLUE = "blue"
    GREEN = "green"
    GOLD = "gold"
    PURPLE = "purple"
    TEAL = "teal"
    PINK = "pink"
    ORANGE = "orange"
    SLATE = "slate"
    BROWN = "brown"


class Posse(Row):
    name = models.CharField(max_length=60)
    # Without an owner, the game masters run it.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="posses"
    )
    notes = models.TextField(blank=True)
    starting_cash = models.PositiveIntegerField()
    # What Forced Marches have cost its next surprise roll.
    march_penalty = models.PositiveSmallIntegerField(default=0)
    # It had fought before it was brought here.
    veteran = models.BooleanField(default=False)
    # Left out of medians and suggestions.
    away = models.BooleanField(default=False)
    # A game master's posse that is left out of standings, medians, pairings and honors.
    villain = models.BooleanField(default=False)
    archived = models.BooleanField(default=False)
    # Blank for one from an archive that had no colours.
    chosen_colour = models.CharField(max_length=10, choices=Colour, blank=True, default="")
    # Worked out from the campaign's facts: the number, name and kind of each claim that it holds.
    claims = models.JSONField(default=list)
    # The number of its photo, or 0. It is kept here so that showing it costs no query.
    photo = models.PositiveIntegerField(default=0)

    @property
    def colour(self) -> str:
        return self.chosen_colour or Colour.values[self.number % len(Colour)]

    @property
    def holdings(self) -> list[Holding]:
        return [Holding(*each) for each in self.claims]

    def require_active(self) -> None:
        if self.archived:
            raise Refusal(f"{self.name} is archived. Restore it first.")

    def get_absolute_url(self) -> str:
        return self.url_to("roster")

    def url_to(self, route: str, *parts: int | str) -> str:
        return reverse(route, args=[self.world_id, self.number, *parts])


class Member(Fact):
    """A character, or a dinomount if it has a breed."""

    posse = models.ForeignKey(Posse, models.CASCADE, related_name="members")
    name = models.CharField(max_length=60)
    notes = models.TextField(blank=True)
    left_on = models.DateField(null=True)

    gender = models.CharField(max_length=30, blank=True)
    allegiance = models.CharField(max_length=60, blank=True)
    leader = models.BooleanField(default=False)

    breed = models.CharField(max_length=60, blank=True)
    rider = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    # The number of its photo, or 0. It is kept here so that showing it costs no query.
    photo = models.PositiveIntegerField(default=0)

    @property
    def is_mount(self) -> bool:
        return bool(self.breed)

    @property
    def details(self) -> dict[str, str]:
        return {name: getattr(self, name) for name in DETAILS}


# A character's optional lines of text, such as gender, which no rule reads. Forms, undo, moves
# between campaigns and spreadsheets follow this, so they take up a new `CharField` by themselves.
DETAILS: dict[str, Any] = {
    field.name: field
    for field in Member._meta.fields
    if isinstance(field, models.CharField) and field.name not in ("name", "allegiance", "breed")
}


class Item(Fact):
    """A weapon, armor or gear. Its purchases say what upgrades it has and whether it was sold."""

    posse = models.ForeignKey(Posse, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10)
    slug = models.CharField(max_length=60)
    # Without a holder, it lies in the stash.
    holder = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")


class LevelUp(Fact):
    """One pick: a trait, or Courage or Movement."""

    posse = models.ForeignKey(Posse, models.CASCADE, related_name="+")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10)
    choice = models.CharField(max_length=60)
