from collections.abc import Iterator

from campaigns.models.seasons import ArrivalRequest
from posses.core.seats import Seat
from posses.core.waiting import Task

_WAITING = ArrivalRequest.objects.filter(waiting=True).defer("arrival")


def season_tasks(seat: Seat) -> Iterator[Task]:
    if seat.is_game_master and not seat.lone:
        for request in _WAITING.filter(world=seat.world):
            yield Task(f"{request.name} asks to ride in", request.get_absolute_url(), "icon-hat")
