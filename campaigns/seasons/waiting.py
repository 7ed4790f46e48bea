from collections.abc import Iterator

from campaigns.seasons.newcomers import waiting_in
from posses.seats import Seat
from posses.waiting import Errand


def season_errands(seat: Seat) -> Iterator[Errand]:
    if seat.is_game_master and not seat.lone:
        for request in waiting_in(seat).defer("arrival"):
            yield Errand(f"{request.name} asks to ride in", request.get_absolute_url(), "icon-hat")
