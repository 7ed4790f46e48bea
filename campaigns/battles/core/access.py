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
from posses.models import Outing
from trailboss.web.signatures import View


def battle_in(seat: Seat, number: int) -> Battle:
    return get_object_or_404(Battle, world=seat.world, number=number)


def takes_part(seat: Seat, lineup: Lineup) -> bool:
    return seat.is_game_master or any(seat.keeps(posse) for posse in lineup.posses)


def _has_a_posse_in(seat: Seat, battle: int) -> bool:
    return Outing.objects.filter(world=seat.world, battle=battle, posse__owner=seat.user).exists()


def _guard(allows: Callable[[Seat], bool], refusal: str) -> Callable[[View], View]:
    """For the game masters, and for the battle's own players where `allows` says so."""

    def decorate(view: View) -> View:
        @seated
        @wraps(view)
        def guarded(request: HttpRequest, seat: Seat, battle: int, **parts: Any) -> HttpResponse:
            row = battle_in(seat, battle)
            if not (seat.is_game_master or (allows(seat) and _has_a_posse_in(seat, battle))):
                raise PermissionDenied(refusal)
            return view(request, seat, row, **parts)

        return guarded

    return decorate


recorder = _guard(lambda _: True, "Only its players and the game masters can record a battle.")
# Starts, edits and settles a battle.
organizer = _guard(lambda seat: seat.players_settle, "Only a game master can run this battle.")
battle_game_master = _guard(lambda _: False, "Only a game master can do that.")
