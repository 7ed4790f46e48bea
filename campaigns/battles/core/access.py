"""Who may do what with a battle."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.battles.core.lineup import Lineup
from campaigns.models import Battle
from posses.core.seats import Seat, seated
from posses.models import Outing, Status
from trailboss.web.signatures import View

_NOT_THEIRS = "Only a game master can run this battle."


def battle_in(seat: Seat, number: int) -> Battle:
    return get_object_or_404(Battle, world=seat.world, number=number)


def takes_part(seat: Seat, lineup: Lineup) -> bool:
    return seat.is_game_master or any(seat.keeps(posse) for posse in lineup.posses)


def lets_players_start(seat: Seat, battle: Battle) -> bool:
    """Or cancel it. Those who take on opposition need nobody's leave until it is under way."""
    return seat.players_settle or (bool(battle.threat) and battle.status == Status.PLANNED)


def _has_a_posse_in(seat: Seat, battle: int) -> bool:
    return Outing.objects.filter(world=seat.world, battle=battle, posse__owner=seat.user).exists()


def _guard(allows: Callable[[Seat, Battle], bool], refusal: str) -> Callable[[View], View]:
    """For the game masters, and for the battle's own players where `allows` says so."""

    def decorate(view: View) -> View:
        @seated
        @wraps(view)
        def guarded(request: HttpRequest, seat: Seat, battle: int, **parts: Any) -> HttpResponse:
            row = battle_in(seat, battle)
            if not (seat.is_game_master or (allows(seat, row) and _has_a_posse_in(seat, battle))):
                raise PermissionDenied(refusal)
            return view(request, seat, row, **parts)

        return guarded

    return decorate


recorder = _guard(lambda *_: True, "Only its players and the game masters can record a battle.")
# Starts, edits and settles a battle.
organizer = _guard(lambda seat, _: seat.players_settle, _NOT_THEIRS)
starter = _guard(lets_players_start, _NOT_THEIRS)
battle_game_master = _guard(lambda *_: False, "Only a game master can do that.")
