from django.db.models import Exists, OuterRef

from campaigns.models import Membership
from campaigns.models.map import Map
from posses.core.seats import Link, Seat
from posses.models import Posse
from trailboss.models import User

_MAPS = Map.objects.all()
_MEMBERSHIPS = Membership.objects.select_related("campaign__world").annotate(
    has_map=Exists(_MAPS.filter(world=OuterRef("campaign")))
)
_LONE_POSSES = (
    Posse.objects.filter(world__campaign=None)
    .select_related("world")
    .annotate(has_map=Exists(_MAPS.filter(world=OuterRef("world"))))
)


def seat_for(user: User, world_id: int) -> Seat | None:
    """The owner of a posse that stands alone is the game master of its world."""
    for member in _MEMBERSHIPS.filter(user=user, campaign=world_id):
        campaign = member.campaign
        navigation = _navigation(
            world_id, "Campaign", "Posses", f"{campaign.get_absolute_url()}posses/"
        )
        return Seat(
            user,
            campaign.world,
            campaign.name,
            member.game_master,
            navigation=navigation,
            players_settle=campaign.players_settle,
            has_map=member.has_map,
        )
    for posse in _LONE_POSSES.filter(world=world_id, owner=user):
        navigation = _navigation(world_id, "Camp", "Posse", posse.get_absolute_url())
        return Seat(
            user,
            posse.world,
            posse.name,
            True,
            lone=True,
            navigation=navigation,
            has_map=posse.has_map,
        )
    return None


def _navigation(world_id: int, home: str, posses: str, posses_url: str) -> tuple[Link, ...]:
    root = f"/play/{world_id}/"
    return (
        Link("campaign", home, "icon-flag", root),
        Link("posses", posses, "icon-hat", posses_url),
        Link("battles", "Battles", "icon-battle", f"{root}battles/"),
        Link("calendar", "Calendar", "icon-calendar", f"{root}calendar/"),
        Link("map", "Map", "icon-map", f"{root}map/"),
        Link("rules", "Rules", "icon-book", f"{root}rules/"),
    )
