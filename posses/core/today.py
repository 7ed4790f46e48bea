from posses.models import FOUGHT, Outing, World
from rules.engine.calendar import Moment

_FOUGHT = Outing.objects.filter(status__in=FOUGHT)
_LATEST_FIRST = _FOUGHT.order_by("-date", "-night").values_list("date", "night")


def latest_moment(world: World) -> Moment:
    """Battles may be dated ahead of the calendar, and what comes next is meant to follow them."""
    last = _LATEST_FIRST.filter(world=world).first()
    return max(world.now, Moment(*last)) if last else world.now
