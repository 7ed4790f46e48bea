import time
from collections.abc import Callable
from typing import NamedTuple

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from campaigns.club.services import start_campaign
from posses.core.seats import Seat
from rules.engine.rulebook import default_rules
from trailboss.models import User

_RUNS = 7


class Timing(NamedTuple):
    milliseconds: float
    queries: int


def game_master(name: str) -> Seat:
    user = User.objects.create_user(name)
    campaign = start_campaign(user, name, default_rules())
    return Seat(user, campaign.world, name, is_game_master=True)


def timed(work: Callable[[], object]) -> Timing:
    """The quickest of several runs, each rolled back. Slower ones measure the machine's noise."""
    runs = []
    for _ in range(_RUNS):
        with transaction.atomic(), CaptureQueriesContext(connection) as queries:
            began = time.perf_counter()
            work()
            runs.append(Timing((time.perf_counter() - began) * 1000, len(queries)))
            transaction.set_rollback(True)
    return min(runs)
