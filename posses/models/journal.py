from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse

from posses.models.world import Row, World


class JournalEntry(Row):
    """One act, worded when it happened. Accounts are named by reference, never in the text."""

    class Kind(models.TextChoices):
        CAMPAIGN = "campaign", "Campaign"
        CALENDAR = "calendar", "Calendar"
        POSSE = "posse", "Posses"
        ROSTER = "roster", "Roster"
        SHOP = "shop", "Shop"
        PICK = "pick", "Level-ups"
        WOUND = "wound", "Injury choices"
        ADJUSTMENT = "adjustment", "Adjustments"
        BATTLE = "battle", "Battles"
        CORRECTION = "correction", "Corrections"
        UNDO = "undo", "Undoings"
        TRAIL = "trail", "Journeys"
        MAP = "map", "The map"
        RULES = "rules", "House rules"
        RECORD = "record", "Battle records"
        ROLL = "roll", "Dice"
        FRONTIER = "frontier", "Jobs and claims"
        DOWNTIME = "downtime", "Downtime"
        NIGHT = "night", "Game nights"
        GAZETTE = "gazette", "The gazette"
        PHOTO = "photo", "Photos"

    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # The account that it was done to, such as a player who was handed a posse.
    person = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    at = models.DateTimeField()
    date = models.DateField()
    kind = models.CharField(max_length=12, choices=Kind)
    text = models.TextField()
    data = models.JSONField(default=dict)
    undoes = models.OneToOneField("self", models.SET_NULL, null=True, related_name="undoing")

    PLAYERS_UNDO = (Kind.ROSTER, Kind.SHOP, Kind.PICK, Kind.WOUND, Kind.TRAIL, Kind.DOWNTIME)
    MASTERS_UNDO = (*PLAYERS_UNDO, Kind.ADJUSTMENT, Kind.CALENDAR)

    # Not stored: the act that has just written it put a breach right, so it cannot be undone.
    mends = False

    @property
    def notes(self) -> list[dict[str, Any]]:
        """The rows that it made and changed."""
        return list(self.data.get("rows", ()))

    @property
    def edits_map(self) -> bool:
        return self.kind == self.Kind.MAP and "map" in self.data

    @property
    def is_reversible(self) -> bool:
        """Whether it is the kind of act that can be undone."""
        noted = self.kind in self.MASTERS_UNDO or "event" in self.data
        return self.edits_map or (noted and bool(self.notes))

    @property
    def was_rolled(self) -> bool:
        """Only a game master undoes such an act, since a die has been seen."""
        return "die" in self.data

    @property
    def is_about_a_posse(self) -> bool:
        return self.kind in self.MASTERS_UNDO and self.kind != self.Kind.CALENDAR

    @property
    def can_be_undone(self) -> bool:
        return self.is_reversible and not self.is_undone

    @property
    def is_undone(self) -> bool:
        return hasattr(self, "undoing")

    @property
    def undo_url(self) -> str:
        return reverse("undo", args=[self.world_id, self.number])


class Mention(models.Model):
    """Files an entry under a posse, a member or a battle, by its number."""

    world = models.ForeignKey(World, models.CASCADE, related_name="+", db_index=False)
    subject = models.PositiveIntegerField()
    entry = models.ForeignKey(JournalEntry, models.CASCADE, related_name="mentions")

    class Meta:
        indexes = [models.Index(fields=["world", "subject"], name="mentions_of_a_subject")]
