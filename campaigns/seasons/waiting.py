from collections.abc import Iterator

from campaigns.models.seasons import ArrivalRequest
from posses.core.seats import Seat
from posses.core.waiting import Errand
from trailboss.web.queries import fetch

_WAITING = ArrivalRequest.objects.filter(waiting=True).defer("arrival")


def season_errands(seat: Seat) -> Iterator[Errand]:
    if seat.is_game_master and not seat.lone:
        for request in fetch(_WAITING, world=seat.world):
            yield Errand(f"{request.name} asks to ride in", request.get_absolute_url(), "icon-hat")
