from datetime import date

from django.db import models

from posses.models.roster import Member, Posse
from posses.models.world import Fact, Row
from rules.engine.advantages import read_advantages, total_for
from rules.engine.calendar import Moment
from rules.engine.rulebook import Rules
from rules.engine.words import day
from rules.models import Rulebook
from rules.versions import load_rules


class Status(models.TextChoices):
    PLANNED = "planned"
    STARTED = "started"
    SETTLED = "settled"
    CANCELLED = "cancelled"
    # Settled once, and then struck from the record.
    VOID = "void"


FOUGHT = (Status.STARTED, Status.SETTLED)
Place = tuple[date, bool, int, date, int]


class Result(models.TextChoices):
    WIN = "win", "Won"
    DRAW = "draw", "Drew"
    LOSS = "loss", "Lost"


class Occasion(Row):
    """When a battle is fought, and how far it has come. A battle and its outings agree on these."""

    ORDER = ("date", "night", "rank", "played_on", "recorded_at")

    title = models.CharField(max_length=200)
    status = models.CharField(max_length=10, choices=Status, default=Status.PLANNED)
    date = models.DateField()
    night = models.BooleanField(default=False)
    # Below 0 where the game master has put the battles of one date in order.
    rank = models.IntegerField(default=0)
    played_on = models.DateField()
    rulebook = models.ForeignKey(Rulebook, models.PROTECT, related_name="+")
    # The world's sequence at those moments. Starting a planned battle records it anew.
    recorded_at = models.PositiveIntegerField()
    started_at = models.PositiveIntegerField(null=True)
    settled_at = models.PositiveIntegerField(null=True)

    class Meta(Row.Meta):
        abstract = True

    @property
    def rules(self) -> Rules:
        return load_rules(self.rulebook_id)

    @property
    def moment(self) -> Moment:
        return Moment(self.date, self.night)

    @property
    def dated(self) -> str:
        """Rematches share a title."""
        return f"{self.title} ({day(self.date)})"

    @property
    def place(self) -> Place:
        return self.date, self.night, self.rank, self.played_on, self.recorded_at


class Outing(Occasion):
    """One posse's part in one battle."""

    posse = models.ForeignKey(Posse, models.CASCADE, related_name="outings")
    # The battle's number and the side's place in it: `posses` knows no more of battles.
    battle = models.PositiveIntegerField()
    side = models.PositiveSmallIntegerField()
    rating = models.IntegerField(default=0)
    steps = models.PositiveSmallIntegerField(default=0)
    result = models.CharField(max_length=4, choices=Result, blank=True)
    # The posse's penalty as the battle started, and how much of it the start took off the posse.
    march_penalty = models.PositiveSmallIntegerField(null=True)
    march_cleared = models.PositiveSmallIntegerField(default=0)
    # A slug, dealt when the battle first starts. It is secret until the aftermath.
    private_objective = models.CharField(max_length=60, blank=True)
    # Once settled: the number of the character who met it, if anyone did.
    private_met_by = models.PositiveIntegerField(null=True)
    # Once settled: the slug of an Objective that keeps score, and its side's tallies.
    objective = models.CharField(max_length=60, blank=True)
    tallies = models.JSONField(default=dict)
    # Whether it counts in the standings, as the battle says.
    ranked = models.BooleanField(default=True)
    # Its share of a job's reward, which a win pays.
    reward = models.PositiveIntegerField(default=0)
    # The engine's `Advantage`s as it started. A claim's pay follows later corrections.
    advantages = models.JSONField(default=list)
    # Its player's side of the story.
    account = models.TextField(blank=True)

    # Written by the recalculation.
    kills_made = models.PositiveIntegerField(default=0)

    class Meta(Occasion.Meta):
        indexes = [
            models.Index(fields=["world", "battle"], name="outings_of_a_battle"),
            models.Index(fields=["world", "date", "night"], name="outings_by_date"),
            # Holds all that the standings add up.
            models.Index(
                fields=["world", "status", "posse", "result", "kills_made", "ranked"],
                name="outings_by_status",
            ),
        ]

    @property
    def injury_bonus(self) -> int:
        return total_for(read_advantages(self.advantages), "injury")


class Appearance(models.Model):
    """One member's part in an outing, fielded or not."""

    outing = models.ForeignKey(Outing, models.CASCADE, related_name="appearances", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="appearances")
    fielded = models.BooleanField(default=True)
    leader = models.BooleanField(default=False)
    # The member's gear, rider, kills, picks and Wounds as the battle started.
    facts = models.JSONField(null=True)

    # Written by the recalculation.
    earned_kills = models.IntegerField(default=0)
    healed = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["outing", "member"], name="appears_once")]
        # Holds all that a card adds up, without the bulky facts.
        indexes = [
            models.Index(
                fields=["member", "outing", "fielded", "earned_kills"], name="appearances_by_member"
            )
        ]


class Kill(Fact):
    """One named victim, or a plain count."""

    appearance = models.ForeignKey(Appearance, models.CASCADE, related_name="kills")
    count = models.PositiveIntegerField(default=1)
    # A member's number, or a creature as "side:slug". The name outlives another player's posse.
    victim = models.CharField(max_length=70, blank=True)
    victim_name = models.CharField(max_length=60, blank=True)


class Casualty(Fact):
    """A member Taken Out of Action, with the dice rolled for it. The journal says who rolled."""

    appearance = models.OneToOneField(Appearance, models.CASCADE, related_name="casualty")
    check_die = models.PositiveSmallIntegerField(null=True)
    dice = models.JSONField(default=list)
    # "new" or "existing", once the owner has chosen between two rows.
    choice = models.CharField(max_length=8, blank=True)

    # Written by the recalculation.
    outcome = models.CharField(max_length=8, blank=True)
    result = models.CharField(max_length=60, blank=True)
    existing = models.CharField(max_length=60, blank=True)


class Wound(models.Model):
    """A Wound or Injury held now. The recalculation writes these, and nothing points at them."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    source = models.PositiveIntegerField()
    slug = models.CharField(max_length=60)
    location = models.CharField(max_length=60)
    permanent = models.BooleanField()
    lingers = models.PositiveSmallIntegerField()
    alternative = models.CharField(max_length=60, blank=True)
