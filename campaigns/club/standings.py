from dataclasses import dataclass
from itertools import pairwise

from django.db.models import Count, Q, Sum

from posses.models import Outing, Posse, Result, Status, World

_TOTALS = (
    Outing.objects.filter(status=Status.SETTLED)
    .order_by()
    .values_list("posse")
    .annotate(
        **{result.value: Count("pk", filter=Q(result=result)) for result in Result},
        kills=Sum("kills_made"),
    )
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


def standings_of(world: World, *, with_archived: bool = False) -> list[Standing]:
    pay = world.rules.pay
    totals = {pk: figures for pk, *figures in _TOTALS.filter(world=world)}
    table = []
    posses = Posse.objects.filter(world=world)
    for posse in (posses if with_archived else posses.filter(archived=False)).select_related(
        "owner"
    ):
        wins, draws, losses, kills = totals.get(posse.pk, (0, 0, 0, 0))
        points = wins * pay.win_points + draws * pay.draw_points + losses * pay.loss_points
        table.append(Standing(posse, wins, draws, losses, kills, points))
    table.sort(key=lambda row: (-row.points, -row.kills))
    for place, (above, row) in enumerate(pairwise(table), start=2):
        level = (above.points, above.kills) == (row.points, row.kills)
        row.place = above.place if level else place
    return table
