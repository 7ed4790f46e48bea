from django.db import models

from posses.models import World


class PendingImport(models.Model):
    """Marks a world whose archive is still being stored. It has no campaign, so nobody sees it."""

    world = models.OneToOneField(
        World, models.CASCADE, primary_key=True, related_name="pending_import"
    )
    # The digests of the rulebooks that the site lacked, which go too if the import fails.
    rulebooks = models.JSONField(default=list)
