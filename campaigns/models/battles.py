from django.conf import settings
from django.db import models
from django.urls import reverse

from campaigns.models.frontier import Claim, Job, Threat
from campaigns.models.nights import GameNight
from posses.models import Result, Row
from posses.models.outings import Occasion
from posses.models.world import Fact


class Battle(Occasion):
    # As typed. `title` falls back on the sides' names.
    name = models.CharField(max_length=100, blank=True)
    report = models.TextField(blank=True)
    # Where it was fought, if the campaign has a map, and that hex's name at the time.
    cell = models.PositiveIntegerField(null=True)
    where = models.CharField(max_length=100, blank=True)
    # The aftermath as it is being filled in. Settling turns it into the outings' own rows;
    # after that, a sheet is a correction that is not applied yet.
    sheet = models.JSONField(null=True)
    # The engine's `Scenario`, without its defaults. Empty for a plain shootout.
    scenario = models.JSONField(default=dict)
    # Whether its private objectives have been shown to everyone. Nothing takes that back.
    revealed = models.BooleanField(default=False)
    ranked = models.BooleanField(default=True)
    # The numbers of its photos, oldest first. They are kept here so that showing costs no query.
    photos = models.JSONField(default=list)

    # Against opposition, for a job or a guarded claim: who, how hard, and what a win pays.
    band = models.CharField(max_length=60, blank=True, default="")
    threat = models.CharField(max_length=6, choices=Threat, blank=True, default="")
    reward = models.PositiveIntegerField(default=0)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="battles")
    # The number of a posse that is asked along, and has not answered.
    ally_asked = models.PositiveIntegerField(default=0)

    # What is at stake, between which posses by number. A guarded claim's defender is 0.
    claim = models.ForeignKey(Claim, models.SET_NULL, null=True, related_name="battles")
    challenger = models.PositiveIntegerField(default=0)
    defender = models.PositiveIntegerField(default=0)
    # The number of the claim that the challenger gives up, if winning makes one too many.
    gives_up = models.PositiveIntegerField(default=0)

    game_night = models.ForeignKey(GameNight, models.SET_NULL, null=True, related_name="battles")
    # Worked out from a game night's live table, for the screen that shows every table at once.
    progress = models.JSONField(default=dict)

    class Meta(Occasion.Meta):
        indexes = [models.Index(fields=["world", *Occasion.ORDER], name="battles_in_order")]

    def get_absolute_url(self) -> str:
        return self.url_to("battle")

    def url_to(self, route: str, *parts: int | str) -> str:
        return reverse(route, args=[self.world_id, self.number, *parts])


class Side(models.Model):
    """Its posses are those of the battle's outings that name its position."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="sides", db_index=False)
    position = models.PositiveSmallIntegerField()
    # How many of each, by slug.
    creatures = models.JSONField(default=dict)
    # An opponent that is just a name and a rating.
    outsider = models.CharField(max_length=200, blank=True)
    outsider_rating = models.IntegerField(default=0)
    steps_override = models.PositiveSmallIntegerField(null=True)
    override_reason = models.CharField(max_length=200, blank=True)
    result = models.CharField(max_length=4, choices=Result, blank=True)
    # Once settled: how many of each of the Objective's tallies, by key.
    tallies = models.JSONField(default=dict)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["battle", "position"], name="one_side_there")
        ]


class CorrectionRequest(Row):
    battle = models.ForeignKey(Battle, models.CASCADE, related_name="requests")
    asker = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    note = models.TextField()
    waiting = models.BooleanField(default=True)


class BattleEvent(Fact):
    """One line of a live battle's log."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="events")
    data = models.JSONField()
    by_server = models.BooleanField(default=False)
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    undone_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    at = models.DateTimeField()
    # As it read when it happened, for the log once it is undone.
    text = models.TextField()
    faces = models.JSONField(default=list)
