"""Keeps a campaign in jobs and claims, so that its game master need not."""

from campaigns.frontier.claims.stocking import stock_claims
from campaigns.frontier.jobs.board import stock_board
from campaigns.map.hex_map import load_map, posses_on
from campaigns.models import Campaign
from campaigns.models.frontier import Job
from posses.core.acts import Act
from rules.engine.claims import has_claims
from rules.engine.jobs import has_jobs


def stock(act: Act, *, refill: bool = False) -> list[Job]:
    """A refill first takes down the jobs that are over. Returns the new jobs."""
    jobs, claims = has_jobs(act.rules), has_claims(act.rules) and not refill
    if not (jobs or claims) or not Campaign.objects.filter(pk=act.world.pk).exists():
        return []
    hex_map, posses = load_map(act.world), posses_on(act.world)
    if claims:
        stock_claims(act, hex_map, posses)
    return stock_board(act, hex_map, posses, refill=refill) if jobs else []
