"""Who may do what with a battle."""

from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.battles.lineup import Lineup
from campaigns.models import Battle
from posses.models import Outing
from posses.seats import Seat, View, seated


def battle_in(seat: Seat, number: int) -> Battle:
    return get_object_or_404(Battle, world=seat.world, number=number)


def takes_part(seat: Seat, lineup: Lineup) -> bool:
    return seat.is_game_master or any(seat.keeps(posse) for posse in lineup.posses)


def recorder(view: View) -> View:
    """For the game masters and those who have a posse in the battle."""

    @seated
    @wraps(view)
    def guarded(request: HttpRequest, seat: Seat, battle: int, **parts: Any) -> HttpResponse:
        row = battle_in(seat, battle)
        own = Outing.objects.filter(world=seat.world, battle=battle, posse__owner=seat.user)
        if not (seat.is_game_master or own.exists()):
            raise PermissionDenied("Only its players and the game masters can record a battle.")
        return view(request, seat, row, **parts)

    return guarded


def marshal(view: View) -> View:
    """For those who may start, edit and settle the battle."""

    @seated
    @wraps(view)
    def guarded(request: HttpRequest, seat: Seat, battle: int, **parts: Any) -> HttpResponse:
        seat.require_game_master()
        return view(request, seat, battle_in(seat, battle), **parts)

    return guarded
