"""Points, then kills: the order of a campaign's posses."""

from dataclasses import dataclass
from itertools import pairwise

from django.db.models import Count, Q, Sum

from posses.models import Outing, Posse, Result, Status, World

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
    settled = Outing.objects.filter(world=world, status=Status.SETTLED, ranked=True).order_by()
    counts = {result.value: Count("pk", filter=Q(result=result)) for result in Result}
    rows = settled.values_list("posse").annotate(**counts, kills=Sum("kills_made"))
    totals = {pk: figures for pk, *figures in rows}
    table = []
    for posse in Posse.objects.filter(world=world).defer("notes"):
        if posse.archived and posse.pk not in totals and not with_archived:
            continue
        wins, draws, losses, kills = totals.get(posse.pk, (0, 0, 0, 0))
        points = wins * pay.win_points + draws * pay.draw_points + losses * pay.loss_points
        table.append(Standing(posse, wins, draws, losses, kills, points))
    table.sort(key=lambda row: (-row.points, -row.kills))
    for place, (above, row) in enumerate(pairwise(table), start=2):
        level = (above.points, above.kills) == (row.points, row.kills)
        row.place = above.place if level else place
    return table
