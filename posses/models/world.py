import datetime
import secrets
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.utils import timezone

from rules.engine.calendar import Moment
from rules.engine.rulebook import Rules
from rules.models import Rulebook
from rules.versions import load_rules


def new_revision() -> str:
    return secrets.token_hex(12)


class World(models.Model):
    """What posses share. A campaign has one, and so has a posse that stands alone."""

    rulebook = models.ForeignKey(Rulebook, models.PROTECT, related_name="+")
    date = models.DateField()
    night = models.BooleanField(default=False)
    # Nothing in an archived world changes until it is restored.
    archived = models.BooleanField(default=False)
    # Numbers the world's rows, and goes up with every change, so that polls can watch it.
    sequence = models.PositiveIntegerField(default=0)
    # Seeds what the app rolls unasked, such as the job board, so that a preview rolls the same.
    revision = models.CharField(max_length=32, default=new_revision)
    # Where the game is really played. Blank for the host's own.
    time_zone = models.CharField(max_length=60, blank=True, default="")
    # Hashes of the notes and reports from before Markdown that it would show differently.
    plain_texts = models.JSONField(default=list)

    @property
    def rules(self) -> Rules:
        return load_rules(self.rulebook_id)

    @property
    def now(self) -> Moment:
        return Moment(self.date, self.night)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or settings.TIME_ZONE)

    def real_date(self) -> datetime.date:
        """Today where the players are, as against the game's `date`."""
        return timezone.localdate(timezone=self.zone)


class Row(models.Model):
    """Pages, forms and stored JSON name a row by `number`, which means the same on any server."""

    world = models.ForeignKey(World, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveIntegerField()

    class Meta:
        abstract = True
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["world", "number"], name="%(class)s_number_once")
        ]


class Fact(Row):
    """Something that people did. Taking it back makes it void, and deletes nothing."""

    void = models.BooleanField(default=False)

    class Meta(Row.Meta):
        abstract = True
