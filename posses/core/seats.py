"""Who is looking at a world, and what they may do there."""

from contextlib import nullcontext
from dataclasses import dataclass
from functools import wraps
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.module_loading import import_string

from posses.models import JournalEntry, Posse, World
from trailboss.accounts.access import user_of
from trailboss.models import User
from trailboss.ops.snapshots import snapshot
from trailboss.web.signatures import View


class Link(NamedTuple):
    section: str
    label: str
    icon: str
    url: str


@dataclass(frozen=True, slots=True)
class Seat:
    user: User
    world: World
    title: str
    is_game_master: bool
    # True in the world of a posse that stands alone.
    lone: bool = False
    navigation: tuple[Link, ...] = ()
    players_settle: bool = False
    has_map: bool = False
    # True in a campaign that one player rides alone.
    solo: bool = False

    @property
    def url(self) -> str:
        return self.url_to("campaign")

    def url_to(self, route: str, *parts: int | str) -> str:
        return reverse(route, args=[self.world.pk, *parts])

    @property
    def has_frontier(self) -> bool:
        return any(link.section == "frontier" for link in self.navigation)

    def keeps(self, posse: Posse) -> bool:
        return self.is_game_master or posse.owner_id == self.user.pk

    def runs(self, posse: Posse) -> bool:
        """Whether this posse's choices wait for this person."""
        return posse.owner_id == self.user.pk or (self.is_game_master and not posse.owner_id)

    def may_undo(self, entry: JournalEntry) -> bool:
        own = entry.actor_id == self.user.pk and entry.kind in entry.PLAYERS_UNDO
        return self.is_game_master or (own and not entry.was_rolled)

    @property
    def sets_up_battles(self) -> bool:
        return self.is_game_master or self.players_settle

    def require_keeper(self, posse: Posse) -> None:
        if not self.keeps(posse):
            raise PermissionDenied(f"Only its owner or a game master can change {posse.name}.")

    def require_game_master(self) -> None:
        if not self.is_game_master:
            raise PermissionDenied("Only a game master can do that.")


def find_seat(user: User, world_id: int) -> Seat | None:
    seat: Seat | None = import_string(settings.SEAT_FUNCTION)(user, world_id)
    return seat


def seated(view: View) -> View:
    """For anyone in the world. A stranger cannot tell that it exists."""

    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, world: int, **parts: Any) -> HttpResponse:
        # Readers take no lock, so a write could otherwise land between two of a page's queries.
        with nullcontext() if request.method == "POST" else snapshot():
            seat = find_seat(user_of(request), world)
            if seat is None:
                raise Http404
            return view(request, seat, **parts)

    return guarded


def game_master(view: View) -> View:
    @seated
    @wraps(view)
    def guarded(request: HttpRequest, seat: Seat, **parts: Any) -> HttpResponse:
        seat.require_game_master()
        return view(request, seat, **parts)

    return guarded


def posse_in(seat: Seat, number: int) -> Posse:
    return get_object_or_404(Posse, world=seat.world, number=number)


def keeper(view: View) -> View:
    """For the posse's owner and the game masters."""

    @seated
    @wraps(view)
    def guarded(request: HttpRequest, seat: Seat, posse: int, **parts: Any) -> HttpResponse:
        row = posse_in(seat, posse)
        seat.require_keeper(row)
        return view(request, seat, row, **parts)

    return guarded
