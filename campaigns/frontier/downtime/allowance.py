"""How many downtime actions a posse has left."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Subquery

from campaigns.frontier.core.fights import rivals
from campaigns.models.frontier import Downtime
from posses.models import Outing, Posse, Result, Status
from rules.engine.downtime import actions_of, allowance
from rules.engine.rulebook import Rules

_LATER = Outing.objects.filter(posse=OuterRef("posse"), started_at__gt=OuterRef("started_at"))
_TAKEN = Downtime.objects.filter(posse=OuterRef("posse"), after=OuterRef("battle"), void=False)
# Built once, since that takes longer than running it.
_LATEST = (
    Outing.objects.filter(~Exists(_LATER), status=Status.SETTLED)
    .annotate(
        beaten=Exists(rivals().filter(result=Result.WIN)),
        taken=Subquery(_TAKEN.order_by().values("posse").annotate(n=Count("pk")).values("n")),
    )
    .order_by()
    .values_list("posse", "battle", "title", "date", "result", "beaten", "taken")
)


class Allowance(NamedTuple):
    # The battle that it follows: its number, title and date.
    after: int
    title: str
    date: date
    actions: int
    taken: int

    @property
    def left(self) -> int:
        return max(self.actions - self.taken, 0)


def allowances(rules: Rules, posses: Sequence[Posse]) -> dict[int, Allowance]:
    """By the id of each posse whose last battle to start is settled."""
    if not actions_of(rules):
        return {}
    outings = _LATEST.filter(posse__in=[each.pk for each in posses if not each.archived])
    return {
        posse: Allowance(
            battle,
            title,
            on,
            allowance(rules, lost_to_a_player=beaten and result == Result.LOSS),
            count or 0,
        )
        for posse, battle, title, on, result, beaten, count in outings
    }
