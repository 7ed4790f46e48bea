"""Charts, and the deadliest and the most scarred."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.seasons.charts import MOST_LINES, charts_of
from campaigns.seasons.legends import legends_of
from campaigns.seasons.standings import standings_of
from campaigns.seasons.timeline import timeline
from posses.core.cards import PosseCard
from posses.core.loading import load_cards
from posses.core.pages import card_in, page_of, posse_page
from posses.core.seats import Seat, seated

_POSSES_A_PAGE = 12


def _drawn(seat: Seat, cards: Sequence[PosseCard]) -> dict[str, Any]:
    points = timeline(seat.world, cards)
    if len(points) == 1:
        return {}
    return {
        "charts": charts_of([(card.name, card.posse.colour) for card in cards], points),
        "since": points[0].date,
        "shown": len(points) - 1,
        "fought": points[-1].place - 1,
    }


@seated
def posse_charts(request: HttpRequest, seat: Seat, posse: int) -> HttpResponse:
    card = card_in(seat, posse)
    return render(
        request,
        "campaigns/seasons/posse_charts.html",
        posse_page(seat, card) | _drawn(seat, [card]),
    )


@seated
def compare(request: HttpRequest, seat: Seat) -> HttpResponse:
    table, asked = standings_of(seat.world), set(request.GET.getlist("posse"))
    picked = [row for row in table if str(row.posse.number) in asked]
    page, drawn = page_of(request, table, _POSSES_A_PAGE), (picked or table)[:MOST_LINES]
    # Those in the charts are on every page, so that they can be compared with any other.
    wanted = {row.posse.pk for row in (*drawn, *page)}
    shown = {row.posse.pk: row for row in table if row.posse.pk in wanted}
    cards = {card.posse.pk: card for card in load_cards(pk__in=list(shown))}
    rows = [(row, cards[pk]) for pk, row in shown.items()]
    chosen = [cards[row.posse.pk] for row in drawn]
    context = {
        "seat": seat,
        "section": "campaign",
        "tab": "charts",
        "rows": rows,
        "page": page,
        "chosen": [card.posse.number for card in chosen],
        "most": MOST_LINES,
        "unknown": len(asked) > len(picked),
        "too_many": len(picked) > MOST_LINES,
    }
    return render(request, "campaigns/seasons/compare.html", context | _drawn(seat, chosen))


@seated
def legends(request: HttpRequest, seat: Seat) -> HttpResponse:
    deadliest, scarred = legends_of(seat.world)
    context = {
        "seat": seat,
        "section": "campaign",
        "tab": "legends",
        "deadliest": deadliest,
        "scarred": scarred,
    }
    return render(request, "campaigns/seasons/legends.html", context)
