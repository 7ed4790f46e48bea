from collections.abc import Iterator

from posses.seats import Seat
from posses.waiting import Errand


def season_errands(seat: Seat) -> Iterator[Errand]:
    yield from ()
