from django.conf import settings
from django.db import models

from posses.models.world import Row


class Photo(Row):
    """Never changed, so its address can be cached. Removing one deletes it for good."""

    # The number of a posse, a member or a battle, whose own row names this photo in turn.
    subject = models.PositiveIntegerField()
    uploader = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # Both are JPEG files. A query that needs neither should leave them out.
    thumbnail = models.BinaryField()
    picture = models.BinaryField()
