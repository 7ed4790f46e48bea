"""A solo season: so many jobs, to earn so much in rewards."""

from dataclasses import dataclass

from campaigns.models import Battle, Campaign
from posses.core.seats import Seat
from posses.models import Outing, Result, Status


@dataclass(frozen=True, slots=True)
class SoloSeason:
    # Its settled jobs, in order.
    fought: list[Outing]
    length: int
    goal: int

    @property
    def earned(self) -> int:
        return sum(each.reward for each in self.fought if each.result == Result.WIN)

    @property
    def owed(self) -> int:
        return max(self.goal - self.earned, 0)

    @property
    def to_come(self) -> range:
        return range(self.length - len(self.fought))

    @property
    def is_over(self) -> bool:
        return not self.to_come

    @property
    def ending(self) -> str:
        if self.owed:
            return "near" if self.earned * 2 >= self.goal else "ruin"
        return "rich" if self.earned * 2 >= self.goal * 3 else "paid"


def season_of(seat: Seat) -> SoloSeason | None:
    if not seat.solo:
        return None
    since = Campaign.objects.filter(pk=seat.world.pk).values("solo_since")
    jobs = Battle.objects.filter(world=seat.world, job__isnull=False, settled_at__gt=since)
    outings = Outing.objects.filter(world=seat.world, status=Status.SETTLED)
    fought = outings.filter(battle__in=jobs.values("number")).order_by("settled_at")
    rules = seat.world.rules.frontier
    return SoloSeason(list(fought[: rules.solo_jobs]), rules.solo_jobs, rules.solo_goal)
