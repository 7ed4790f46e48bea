"""Who a user is in a campaign, or in the world of their lone posse."""

from django.db.models import Exists
from django.http import Http404
from django.urls import reverse

from campaigns.models import Campaign, Membership
from campaigns.models.map import Map
from posses.core.seats import Link, Seat
from posses.models import Posse
from trailboss.models import User


def campaign_of(seat: Seat) -> Campaign:
    """For a page that a lone posse does not have."""
    if seat.lone:
        raise Http404
    return seat.world.campaign


def seat_for(user: User, world_id: int) -> Seat | None:
    """The owner of a posse that stands alone is the game master of its world."""
    has_map = Exists(Map.objects.filter(world=world_id))
    memberships = Membership.objects.filter(user=user, campaign=world_id)
    for member in memberships.select_related("campaign__world").annotate(has_map=has_map):
        campaign = member.campaign
        return Seat(
            user,
            campaign.world,
            campaign.name,
            member.game_master,
            navigation=_bar(world_id, "Campaign", "Posses", reverse("posses", args=[world_id])),
            players_settle=campaign.players_settle,
            has_map=member.has_map,
        )
    lone = Posse.objects.filter(world=world_id, world__campaign=None, owner=user)
    for posse in lone.select_related("world").annotate(has_map=has_map):
        bar = _bar(world_id, "Camp", "Posse", posse.get_absolute_url())
        return Seat(
            user, posse.world, posse.name, True, lone=True, navigation=bar, has_map=posse.has_map
        )
    return None


def _bar(world_id: int, home: str, posses: str, posses_url: str) -> tuple[Link, ...]:
    return (
        Link("campaign", home, "icon-flag", reverse("campaign", args=[world_id])),
        Link("posses", posses, "icon-hat", posses_url),
        Link("battles", "Battles", "icon-battle", reverse("battles", args=[world_id])),
        Link("calendar", "Calendar", "icon-calendar", reverse("calendar", args=[world_id])),
        Link("map", "Map", "icon-map", reverse("map", args=[world_id])),
        Link("rules", "Rules", "icon-book", reverse("campaign_rules", args=[world_id])),
    )
