"""What the pages of a posse share."""

from __future__ import annotations

from typing import Any

from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest

from posses.cards import PosseCard
from posses.loading import load_cards
from posses.seats import Seat


def card_in(seat: Seat, posse: int) -> PosseCard:
    for card in load_cards(world=seat.world, number=posse):
        return card
    raise Http404


def posse_page(seat: Seat, card: PosseCard) -> dict[str, Any]:
    return {"seat": seat, "section": "posses", "card": card, "keeps": seat.keeps(card.posse)}


def page_of(request: HttpRequest, rows: Any, size: int = 30) -> Page[Any]:
    return Paginator(rows, size).get_page(request.GET.get("page"))
