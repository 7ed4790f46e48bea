"""Jobs, claims and downtime. Jobs and claims outlive posses, so they name them by number."""

from django.db import models
from django.urls import reverse

from posses.models import Posse
from posses.models.world import Fact


class Threat(models.TextChoices):
    EASY = "easy"
    FAIR = "fair"
    DEADLY = "deadly"


class Site(Fact):
    """Something to ride to."""

    name = models.CharField(max_length=100)
    # Its hex, where there is a map.
    cell = models.PositiveIntegerField(null=True)
    # A game master has waived the ride.
    anywhere = models.BooleanField(default=False)
    # Its slug in the rulebook, and that of its opposition.
    kind = models.CharField(max_length=60, blank=True)
    band = models.CharField(max_length=60, blank=True)

    class Meta(Fact.Meta):
        abstract = True


class Job(Site):
    """A fight, or a haul if it has a goal. Its battles say whether a fight is taken or done."""

    notice = models.TextField(blank=True)
    site = models.CharField(max_length=100, blank=True)
    last_day = models.DateField()
    reward = models.PositiveIntegerField()
    threat = models.CharField(max_length=6, choices=Threat, blank=True)
    scenario = models.JSONField(default=dict)
    # One that is done, struck or out of date keeps its place until the board refills.
    on_board = models.BooleanField(default=True)
    struck = models.BooleanField(default=False)
    # Written by a game master or heard in a rumor, and so not one of the board's own.
    extra = models.BooleanField(default=False)
    # The one posse that may take it, or 0.
    only_for = models.PositiveIntegerField(default=0)
    # The world's sequence when it was last taken.
    taken_at = models.PositiveIntegerField(null=True)

    goal = models.PositiveIntegerField(null=True)
    taken_by = models.PositiveIntegerField(default=0)
    delivered_at = models.PositiveIntegerField(null=True)
    # Worked out from the battles since it was taken. 0 if it has been lost.
    carrier = models.PositiveIntegerField(default=0)

    class Meta(Site.Meta):
        indexes = [models.Index(fields=["world", "on_board"], name="jobs_on_the_board")]

    @property
    def is_haul(self) -> bool:
        return self.goal is not None

    def get_absolute_url(self) -> str:
        return reverse(
            "jobs", args=[self.world_id], query={"job": self.number}, fragment=f"job-{self.number}"
        )

    def url_to(self, route: str, *parts: int | str) -> str:
        return reverse(route, args=[self.world_id, self.number, *parts])


class Claim(Site):
    """Its battles, challenges and handovers say who holds it."""

    def get_absolute_url(self) -> str:
        return self.url_to("claim")

    def url_to(self, route: str, *parts: int | str) -> str:
        return reverse(route, args=[self.world_id, self.number, *parts])


class Handover(Fact):
    """A claim changes hands with no battle. A posse of 0 is nobody."""

    claim = models.ForeignKey(Claim, models.CASCADE, related_name="handovers")
    to = models.PositiveIntegerField()
    # The world's sequence when it takes effect.
    at = models.PositiveIntegerField()
    date = models.DateField()
    reason = models.CharField(max_length=200)
    rulebook = models.ForeignKey("rules.Rulebook", models.PROTECT, related_name="+")


class Challenge(Fact):
    """One posse calls another out. Nothing of the defender's changes until it is accepted."""

    class State(models.TextChoices):
        WAITING = "waiting"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    challenger = models.PositiveIntegerField()
    defender = models.PositiveIntegerField()
    claim = models.ForeignKey(Claim, models.SET_NULL, null=True, related_name="challenges")
    # The number of the claim that the challenger gives up, if winning makes one too many.
    gives_up = models.PositiveIntegerField(default=0)
    taunt = models.CharField(max_length=200, blank=True)
    # A stake that the players settle between themselves.
    wager = models.CharField(max_length=100, blank=True)
    # The number of its battle: from the start if a player set that up, or else once accepted.
    battle = models.PositiveIntegerField(default=0)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    # The date, the world's sequence and the rules when it was answered.
    date = models.DateField()
    answered_at = models.PositiveIntegerField(null=True)
    rulebook = models.ForeignKey("rules.Rulebook", models.PROTECT, related_name="+")


class Downtime(Fact):
    """One action. Its money, kills and cures are adjustments."""

    posse = models.ForeignKey(Posse, models.CASCADE, related_name="downtimes")
    # The number of the battle that it follows.
    after = models.PositiveIntegerField()
    action = models.CharField(max_length=60)
    die = models.PositiveSmallIntegerField(null=True)
    by_server = models.BooleanField(default=False)
    text = models.TextField()
    # The engine's `Advantage` for the posse's next battle, if it gives one.
    advantage = models.JSONField(null=True)

    @property
    def faces(self) -> tuple[int, ...]:
        return (self.die,) if self.die else ()
