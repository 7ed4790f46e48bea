"""The jobs and claims that lie on the map."""

from collections.abc import Collection, Sequence

from django.db.models import Exists, OuterRef

from campaigns.models import Battle
from campaigns.models.frontier import Claim, Job
from posses.models import Posse, Result, Status, World
from rules.engine.claims import has_claims
from rules.engine.jobs import TAKERS, has_jobs


def jobs_on(world: World, posses: Collection[int]) -> list[Job]:
    """Those that are not done yet, and that are for everyone or for one of these posses."""
    if not has_jobs(world.rules):
        return []
    won = Battle.objects.filter(
        job=OuterRef("pk"), status=Status.SETTLED, sides__position=TAKERS, sides__result=Result.WIN
    )
    posted = Job.objects.filter(world=world, on_board=True, void=False, struck=False, taken_by=0)
    due = posted.filter(last_day__gte=world.date, only_for__in=[0, *posses], cell__isnull=False)
    return list(due.filter(~Exists(won)).defer("notice"))


def claims_on(world: World, posses: Sequence[Posse]) -> list[tuple[Claim, Posse | None]]:
    """Each with its holder."""
    if not has_claims(world.rules):
        return []
    holders = {held.number: posse for posse in posses for held in posse.holdings}
    placed = Claim.objects.filter(world=world, cell__isnull=False)
    return [(claim, holders.get(claim.number)) for claim in placed]
