from posses.models import FOUGHT, Outing, World
from rules.engine.calendar import Moment


def latest_moment(world: World) -> Moment:
    """Battles may be dated ahead of the calendar, and what comes next is meant to follow them."""
    fought = Outing.objects.filter(world=world, status__in=FOUGHT, date__gte=world.date)
    last = fought.order_by("-date", "-night").values_list("date", "night").first()
    return max(world.now, Moment(*last)) if last else world.now
