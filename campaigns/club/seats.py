"""Who a user is in a campaign, or in the world of their lone posse."""

from django.db.models import Exists, OuterRef
from django.http import Http404
from django.urls import reverse

from campaigns.models import Campaign, Membership
from campaigns.models.map import Map
from posses.core.seats import Link, Seat
from posses.models import Posse, World
from rules.engine.claims import has_claims
from rules.engine.jobs import has_jobs
from trailboss.models import User

# Built once, since that takes longer than running it.
_MEMBERSHIPS = Membership.objects.select_related("campaign__world").annotate(
    has_map=Exists(Map.objects.filter(world=OuterRef("campaign")))
)


def campaign_of(seat: Seat) -> Campaign:
    """For a page that a lone posse does not have."""
    if seat.lone:
        raise Http404
    return seat.world.campaign


def seat_for(user: User, world_id: int) -> Seat | None:
    """The owner of a posse that stands alone is the game master of its world."""
    for member in _MEMBERSHIPS.filter(user=user, campaign=world_id):
        campaign = member.campaign
        return Seat(
            user,
            campaign.world,
            campaign.name,
            member.game_master,
            navigation=_without_a_map(_campaign_bar(campaign.world), member.has_map),
            players_settle=campaign.players_settle,
            has_map=member.has_map,
            solo=campaign.solo_since is not None,
        )
    has_map = Exists(Map.objects.filter(world=world_id))
    lone = Posse.objects.filter(world=world_id, world__campaign=None, owner=user)
    for posse in lone.select_related("world").annotate(has_map=has_map):
        bar = _bar(world_id, "Camp", "Posse", posse.get_absolute_url())
        return Seat(
            user,
            posse.world,
            posse.name,
            True,
            lone=True,
            navigation=_without_a_map(bar, posse.has_map),
            has_map=posse.has_map,
        )
    return None


def _without_a_map(bar: tuple[Link, ...], has_map: bool) -> tuple[Link, ...]:
    return tuple(each for each in bar if has_map or each.section != "map")


def _campaign_bar(world: World) -> tuple[Link, ...]:
    """The calendar is a tab of the frontier where there is one, which keeps the bar to six."""
    bar = _bar(world.pk, "Campaign", "Posses", reverse("posses", args=[world.pk]))
    if not (has_jobs(world.rules) or has_claims(world.rules)):
        return bar
    url = reverse("jobs" if has_jobs(world.rules) else "claims", args=[world.pk])
    frontier = Link("frontier", "Frontier", "icon-star", url)
    return tuple(frontier if each.section == "calendar" else each for each in bar)


def _bar(world_id: int, home: str, posses: str, posses_url: str) -> tuple[Link, ...]:
    return (
        Link("campaign", home, "icon-flag", reverse("campaign", args=[world_id])),
        Link("posses", posses, "icon-hat", posses_url),
        Link("battles", "Battles", "icon-battle", reverse("battles", args=[world_id])),
        Link("calendar", "Calendar", "icon-calendar", reverse("calendar", args=[world_id])),
        Link("map", "Map", "icon-map", reverse("map", args=[world_id])),
        Link("rules", "Rules", "icon-book", reverse("campaign_rules", args=[world_id])),
    )
