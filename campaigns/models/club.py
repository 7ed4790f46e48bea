from django.conf import settings
from django.db import models
from django.urls import reverse

from posses.models import World


class Campaign(models.Model):
    world = models.OneToOneField(World, models.CASCADE, primary_key=True, related_name="campaign")
    name = models.CharField(max_length=60)
    # The token in the invitation link. Blank while invitations are off.
    invitation = models.CharField(max_length=40, blank=True, db_index=True)
    # Players may then run their own battles, and settle those that every side has confirmed.
    players_settle = models.BooleanField(default=False)
    is_demo = models.BooleanField(default=False)
    # While one player rides it alone: the world's sequence when their season began.
    solo_since = models.PositiveIntegerField(null=True)

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])


class Membership(models.Model):
    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="memberships", db_index=False
    )
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    game_master = models.BooleanField(default=False)
    # The token in their link to the game nights, for a phone's calendar. Blank without one.
    feed = models.CharField(max_length=40, blank=True, default="", db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="joins_once")]
