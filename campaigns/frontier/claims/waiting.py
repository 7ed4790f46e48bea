"""The challenges that wait for an answer."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from campaigns.models.frontier import Challenge
from posses.core.seats import Seat
from posses.models import Posse
from rules.engine.claims import has_claims


class WaitingChallenge(NamedTuple):
    row: Challenge
    challenger: Posse
    defender: Posse
    # Whether the reader may answer it, and withdraw it.
    answers: bool
    withdraws: bool


def challenges_for(seat: Seat, posses: Mapping[int, Posse]) -> list[WaitingChallenge]:
    """Those that this person has a say in. `posses` are the campaign's, by number."""
    if seat.lone or seat.world.archived or len(posses) < 2:
        return []
    waiting = Challenge.objects.filter(world=seat.world, state=Challenge.State.WAITING)
    return with_a_say(seat, waiting.select_related("claim"), posses)


def with_a_say(
    seat: Seat, waiting: Iterable[Challenge], posses: Mapping[int, Posse]
) -> list[WaitingChallenge]:
    found = []
    for row in () if seat.world.archived else waiting:
        if row.claim and not has_claims(seat.world.rules):
            continue
        if row.challenger in posses and row.defender in posses:
            challenger, defender = posses[row.challenger], posses[row.defender]
            say = seat.keeps(defender), seat.keeps(challenger)
            found += [WaitingChallenge(row, challenger, defender, *say)] * any(say)
    return found
