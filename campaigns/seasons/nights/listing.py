"""A campaign's game nights, and the one that matters now."""

from collections.abc import Sequence
from datetime import timedelta

from campaigns.models.nights import GameNight
from posses.core.acts import Act
from posses.models import World
from rules.engine.refusal import Refusal

# A night that runs past midnight is still on.
_GRACE = timedelta(days=1)


def nights_of(world: World) -> list[GameNight]:
    """In the order of their days, with those that are called off."""
    nights = GameNight.objects.filter(world=world).defer("editorial", "headlines", "struck")
    return list(nights.order_by("day", "minute", "number"))


def is_to_come(world: World, night: GameNight) -> bool:
    return not night.ended_at and (night.paired or night.day >= world.real_date() - _GRACE)


def next_night(world: World, nights: Sequence[GameNight]) -> GameNight | None:
    coming = [each for each in nights if not each.void and is_to_come(world, each)]
    return min(coming, key=lambda each: not each.paired, default=None)


def issues_in(nights: Sequence[GameNight]) -> list[GameNight]:
    """Those that have ended, in the order of their gazettes."""
    return sorted((each for each in nights if each.ended_at), key=lambda each: each.ended_at or 0)


def open_night(act: Act, number: int) -> GameNight:
    night = GameNight.objects.filter(world=act.world, number=number).first()
    if night is None or night.void:
        raise Refusal("That game night has been called off.")
    if night.ended_at:
        raise Refusal("That game night has ended.")
    return night
