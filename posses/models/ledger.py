from django.db import models

from posses.models.outings import Casualty, Outing
from posses.models.roster import Item, Member, Posse
from posses.models.world import Fact, Row
from rules.models import Rulebook


class Purchase(Fact):
    """Everything that a posse has came by one of these. A gift has a price of 0."""

    class Kind(models.TextChoices):
        MEMBER = "member"
        ITEM = "item"
        UPGRADE = "upgrade"
        REVIVAL = "revival"

    class State(models.TextChoices):
        HELD = "held"
        REFUNDED = "refunded"
        SOLD = "sold"

    posse = models.ForeignKey(Posse, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=200)
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    item = models.ForeignKey(Item, models.CASCADE, null=True, related_name="+")
    upgrade = models.CharField(max_length=10, blank=True)
    casualty = models.ForeignKey(Casualty, models.CASCADE, null=True, related_name="revivals")
    price = models.PositiveIntegerField()
    state = models.CharField(max_length=10, choices=State, default=State.HELD)
    proceeds = models.PositiveIntegerField(default=0)
    date = models.DateField()
    # It had been in a battle before its posse was brought here.
    used = models.BooleanField(default=False)
    fielded_in = models.ManyToManyField(Outing, related_name="purchases")

    @property
    def balance(self) -> int:
        """What it has added to the posse's cash."""
        return 0 if self.void else self.proceeds - self.price


class Adjustment(Fact):
    """A game master's ruling. With an outing it is a reward, which counts while that is settled."""

    class Kind(models.TextChoices):
        MONEY = "money"
        KILLS = "kills"
        STAT = "stat"
        WOUND = "wound"
        INJURY = "injury"
        CURE = "cure"
        GEAR = "gear"

    posse = models.ForeignKey(Posse, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    outing = models.ForeignKey(Outing, models.CASCADE, null=True, related_name="rewards")
    item = models.ForeignKey(Item, models.CASCADE, null=True, related_name="+")
    amount = models.IntegerField(default=0)
    # The stat, the injury row's slug, or the gear as "kind:slug".
    subject = models.CharField(max_length=70, blank=True)
    # For a cure: the number of the casualty or adjustment behind the Wound.
    source = models.PositiveIntegerField(null=True)
    date = models.DateField()
    reason = models.CharField(max_length=200)
    # What made it where no game master did, as the ledger words it: "Downtime".
    cause = models.CharField(max_length=20, blank=True, default="")
    rulebook = models.ForeignKey(Rulebook, models.PROTECT, related_name="+")


class LedgerEntry(Row):
    """Never changed or deleted. Cash is the sum of these."""

    TEXT_LENGTH = 400

    posse = models.ForeignKey(Posse, models.CASCADE, related_name="ledger")
    amount = models.IntegerField()
    text = models.CharField(max_length=TEXT_LENGTH)
    date = models.DateField()
    # The number of the purchase, outing or adjustment behind it, or the posse's for its start.
    source = models.PositiveIntegerField()
    part = models.CharField(max_length=10, blank=True)
