"""Checks every cached figure of a world against its facts."""

from campaigns.front.gazette.issue import ISSUE
from campaigns.front.gazette.views import as_text
from campaigns.frontier.claims.history import STORY
from campaigns.models.frontier import Claim
from campaigns.seasons.honors import RECORD
from campaigns.seasons.legends import LEGENDS
from campaigns.seasons.nights.listing import issues_in, nights_of
from campaigns.seasons.pairings import MEETINGS
from campaigns.seasons.ratings import audit_ratings
from posses.models import World
from trailboss.ops.snapshots import snapshot


def audit_figures(world_id: int) -> list[str]:
    with snapshot():
        world = World.objects.get(pk=world_id)
        nights = [each.number for each in issues_in(nights_of(world))]
        claims = Claim.objects.filter(world=world).values_list("number", flat=True)
        return [
            *audit_ratings(world),
            *MEETINGS.audit(world),
            *RECORD.audit(world),
            *LEGENDS.audit(world),
            *STORY.audit(world, claims),
            *ISSUE.audit(world, nights, lambda issue: (as_text(issue, ""), issue.photos)),
        ]
