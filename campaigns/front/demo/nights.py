"""The demo's game nights: a weekly one up to last week, and those to come."""

import random
from datetime import time, timedelta
from itertools import cycle

from campaigns.front.demo.player import Player
from campaigns.front.gazette import services as gazette
from campaigns.models import Battle
from campaigns.models.nights import GameNight
from campaigns.seasons.nights import running, scheduling
from posses.core.seats import Seat
from posses.models import Outing, Result

_PLACE, _TIME = "The back room at the Tar Pit", time(19, 30)
_MOST_PAST, _TO_COME, _DAYS_AHEAD = 52, 4, 3
_EXCUSES = (
    "The sun was in our eyes. *Both* suns. We had been drinking.",
    "We withdrew in good order, and most of us in the same direction.",
    "I wish it known that we were winning until the shooting started.",
    "Our dice have been taken out behind the barn.",
    "This was a **feint**. You will see. Next week, or the week after.",
)
_EDITORIAL = (
    "It has been put to this office that the season is getting out of hand. It is.\n\n"
    "Players are reminded that:\n"
    "- a die on the floor is **rolled again**;\n"
    "- the landlord's cat is not terrain."
)


class Nights:
    def __init__(self, sheriff: Seat, players: list[Player], battles: int) -> None:
        self._sheriff, self._players, self._excuses = sheriff, players, cycle(_EXCUSES)
        self.size = max(len(players) // 2, 2, -(-battles // _MOST_PAST))
        self._next = sheriff.world.real_date() + timedelta(_DAYS_AHEAD)
        past = -(-battles // self.size)
        if past:
            scheduling.schedule(
                sheriff, self._next - timedelta(weeks=past), _TIME, _PLACE, "weekly", past
            )
        self._left = list(GameNight.objects.filter(world=sheriff.world))

    def end_one(self, rng: random.Random) -> None:
        """It takes in the battles since the last."""
        night = self._left.pop(0)
        battles = Battle.objects.filter(world=night.world_id, game_night=None, threat="")
        lost = Outing.objects.filter(world=night.world_id, battle__in=battles.values("number"))
        losers = list(lost.filter(result=Result.LOSS).select_related("posse__owner"))
        battles.update(game_night=night)
        if losers and (len(self._left) % 2 == 0):
            outing = rng.choice(losers)
            [player] = [each for each in self._players if each.posse == outing.posse]
            gazette.tell(player.seat, player.posse, outing.battle, next(self._excuses))
        running.end(self._sheriff, night.number)
        if not self._left:
            gazette.edit(self._sheriff, night.number, _EDITORIAL)

    def set_the_next(self) -> None:
        """The first player has yet to answer."""
        entry = scheduling.schedule(self._sheriff, self._next, _TIME, _PLACE, "weekly", _TO_COME)
        for player in self._players[1:]:
            scheduling.answer(player.seat, player.posse, entry.data["night"], coming=True)
