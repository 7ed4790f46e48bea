"""What the pages of a posse share."""

from __future__ import annotations

from typing import Any

from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest

from posses.core.cards import PosseCard
from posses.core.loading import load_cards
from posses.core.seats import Seat


def card_in(seat: Seat, posse: int) -> PosseCard:
    for card in load_cards(world=seat.world, number=posse):
        return card
    raise Http404


def kept_card(seat: Seat, posse: int) -> PosseCard:
    """For a page that is only for the posse's owner and the game masters."""
    card = card_in(seat, posse)
    seat.require_keeper(card.posse)
    return card


def posse_page(seat: Seat, card: PosseCard) -> dict[str, Any]:
    owns = seat.keeps(card.posse) and not seat.world.archived
    keeps = owns and not card.posse.archived
    return {"seat": seat, "section": "posses", "card": card, "owns": owns, "keeps": keeps}


def page_of(request: HttpRequest, rows: Any, size: int = 30, count: int | None = None) -> Page[Any]:
    """A `count` that is already known saves a query."""
    paginator = Paginator(rows, size)
    if count is not None:
        paginator.count = count
    return paginator.get_page(request.GET.get("page"))
