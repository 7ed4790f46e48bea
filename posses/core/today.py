from posses.models import FOUGHT, Outing, World
from rules.engine.calendar import Moment


def latest_moment(world: World) -> Moment:
    """The calendar's moment, or that of a battle dated after it, which what comes next follows."""
    fought = Outing.objects.filter(world=world, status__in=FOUGHT).order_by("date", "night")
    last = fought.values_list("date", "night").last()
    return max(world.now, Moment(*last)) if last else world.now
