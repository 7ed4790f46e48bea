from django.db import models

from campaigns.models.nights import GameNight
from posses.models import Posse, World


class ShareLink(models.Model):
    """Lets anyone who has its token read a posse, a gazette, or with neither the campaign."""

    world = models.ForeignKey(World, models.CASCADE, related_name="+")
    posse = models.OneToOneField(Posse, models.CASCADE, null=True, related_name="+")
    night = models.OneToOneField(GameNight, models.CASCADE, null=True, related_name="link")
    token = models.CharField(max_length=40, unique=True)
