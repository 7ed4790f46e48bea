from django.db import models

from posses.models import Posse, World


class ShareLink(models.Model):
    """Lets anyone who has its token read a posse, or without one the campaign."""

    world = models.ForeignKey(World, models.CASCADE, related_name="+")
    posse = models.OneToOneField(Posse, models.CASCADE, null=True, related_name="+")
    token = models.CharField(max_length=40, unique=True)
