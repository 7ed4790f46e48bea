"""Points, then kills: the order of a campaign's posses."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from django.db.models import Count, FilteredRelation, Q, QuerySet, Sum

from posses.models import Posse, Result, Status, World

# A row as the table draws it.
Line = tuple[int, str, str, str, int, int, str]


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


def standings_of(world: World, *, with_archived: bool = False) -> list[Standing]:
    """An archived posse keeps its place once it has fought. `with_archived` adds the others."""
    pay = world.rules.pay
    ranked = Q(outings__world=world, outings__status=Status.SETTLED, outings__ranked=True)
    counts = {each.value: Count("counted", filter=Q(counted__result=each)) for each in Result}
    posses: QuerySet[Any] = (
        Posse.objects.filter(world=world)
        .alias(counted=FilteredRelation("outings", condition=ranked))
        .annotate(**counts, kills=Sum("counted__kills_made", default=0))
    )
    table = []
    for posse in posses.defer("notes").order_by("number"):
        wins, draws, losses, kills = posse.win, posse.draw, posse.loss, posse.kills
        if posse.archived and not (wins or draws or losses or with_archived):
            continue
        points = wins * pay.win_points + draws * pay.draw_points + losses * pay.loss_points
        table.append(Standing(posse, wins, draws, losses, kills, points))
    table.sort(key=lambda row: (-row.points, -row.kills))
    for place, (above, row) in enumerate(pairwise(table), start=2):
        level = (above.points, above.kills) == (row.points, row.kills)
        row.place = above.place if level else place
    return table
