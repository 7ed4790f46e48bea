"""Points, then kills: the order of a campaign's posses."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from django.db.models import Count, F, FilteredRelation, Q, QuerySet, Sum

from campaigns.models.nights import GameNight, OddChoice
from posses.models import Posse, Result, Status, World
from rules.engine.rulebook import Rules

# A row as the table draws it.
Line = tuple[int, str, str, str, int, int, str]

_RANKED = Q(outings__world=F("world"), outings__status=Status.SETTLED, outings__ranked=True)
# Built once, since that takes longer than running it.
_RECORDS: QuerySet[Any] = (
    Posse.objects.alias(counted=FilteredRelation("outings", condition=_RANKED))
    .annotate(
        **{each.value: Count("counted", filter=Q(counted__result=each)) for each in Result},
        kills=Sum("counted__kills_made", default=0),
    )
    .defer("notes")
    .order_by("number")
)


@dataclass(slots=True)
class Standing:
    posse: Posse
    wins: int
    draws: int
    losses: int
    kills: int
    points: int
    # Shared by posses that are level on points and kills.
    place: int = 1

    @property
    def is_listed(self) -> bool:
        """An archived posse keeps its place once it has fought."""
        return bool(self.wins or self.draws or self.losses or not self.posse.archived)

    @property
    def line(self) -> Line:
        figures = self.wins, self.draws, self.losses, self.kills, self.points
        return line_of(
            self.place, self.posse.get_absolute_url(), self.posse.name, *figures, self.posse.colour
        )


def line_of(
    place: int,
    url: str,
    name: str,
    wins: int,
    draws: int,
    losses: int,
    kills: int,
    points: int,
    colour: str = "",
) -> Line:
    return place, url, name, f"{wins}-{draws}-{losses}", kills, points, colour


def rests_in(nights: Iterable[GameNight]) -> Counter[int]:
    """By the posse's number: how often it took a draw's points, as the odd one out."""
    return Counter(
        int(number)
        for night in nights
        if night.ended_at and not night.void
        for number, given in night.odd.items()
        if given == OddChoice.POINTS
    )


def points_for(rules: Rules, wins: int, draws: int, losses: int) -> int:
    pay = rules.pay
    return wins * pay.win_points + draws * pay.draw_points + losses * pay.loss_points


def in_order(table: list[Standing], villains: Collection[int] | None = None) -> list[Standing]:
    """Leaves out the villains, today's unless their numbers are given, and places the rest."""
    if villains is None:
        villains = {each.posse.number for each in table if each.posse.villain}
    table = sorted(
        (e for e in table if e.posse.number not in villains), key=lambda e: (-e.points, -e.kills)
    )
    for place, (above, row) in enumerate(pairwise(table), start=2):
        level = (above.points, above.kills) == (row.points, row.kills)
        row.place = above.place if level else place
    return table


def standings_of(world: World) -> list[Standing]:
    return in_order([row for row in records_of(world) if row.is_listed])


def records_of(world: World, nights: Iterable[GameNight] | None = None) -> list[Standing]:
    """Of every posse, in the order of their founding."""
    if nights is None:
        nights = (
            GameNight.objects.filter(world=world).exclude(odd={}).only("void", "ended_at", "odd")
        )
    rests = rests_in(nights)
    table = []
    for posse in _RECORDS.filter(world=world):
        wins, draws, losses, kills = posse.win, posse.draw, posse.loss, posse.kills
        points = points_for(world.rules, wins, draws + rests[posse.number], losses)
        table.append(Standing(posse, wins, draws, losses, kills, points))
    return table
