"""A world's own versions of the rules."""

from django.db import models

from posses.models import Row, World
from rules.models import Rulebook


class RulesVersion(Row):
    """A world that has never published has none: its rules are version 1."""

    version = models.PositiveIntegerField()
    rulebook = models.ForeignKey(Rulebook, models.PROTECT, related_name="+")
    # The game's date when it was published. The first version has none.
    date = models.DateField(null=True)
    summary = models.CharField(max_length=300)


class RulesDraft(models.Model):
    """The whole rulebook as it is being edited. It exists only while it differs."""

    world = models.OneToOneField(World, models.CASCADE, primary_key=True, related_name="+")
    # JSON, kept as text so that the tables keep their order.
    content = models.TextField()
