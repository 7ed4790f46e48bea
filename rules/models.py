from django.db import models


class Rulebook(models.Model):
    """One version of the rules. It is named by its content, so it never changes."""

    digest = models.CharField(max_length=64, primary_key=True)
    # Text rather than a JSON column, since PostgreSQL would reorder the tables' entries.
    content = models.TextField()
