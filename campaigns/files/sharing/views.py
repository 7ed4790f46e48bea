"""Text to copy, and the switches for read-only links."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.battles.core.access import battle_in
from campaigns.club.forms import SwitchForm
from campaigns.club.share_links import set_link
from campaigns.files.sharing import documents
from campaigns.files.sharing.formats import FORMATS, Document
from campaigns.models.sharing import ShareLink
from posses.core.pages import card_in
from posses.core.seats import Seat, game_master, keeper, seated
from posses.core.submitting import posted, submit
from posses.models import Posse
from trailboss.web.addresses import site_link


def _page(
    request: HttpRequest, seat: Seat, document: Document, home: str, **more: Any
) -> HttpResponse:
    texts = [(key, each.name, each.write(document)) for key, each in FORMATS.items()]
    context = {"seat": seat, "title": document.title, "texts": texts, "home": home, **more}
    return render(request, "campaigns/files/sharing/share.html", context)


def _link(request: HttpRequest, seat: Seat, posse: Posse | None) -> dict[str, Any]:
    links = {each.posse_id: each for each in ShareLink.objects.filter(world=seat.world, night=None)}
    row = links.get(posse.pk if posse else None)
    link = site_link(reverse("shared", args=[row.token]), request) if row else ""
    return {
        "switch": posse.url_to("posse_link") if posse else seat.url_to("campaign_link"),
        "link": link,
        "whole": posse is None,
        "also": posse and None in links,
    }


@seated
def share_posse(request: HttpRequest, seat: Seat, posse: int) -> HttpResponse:
    card = card_in(seat, posse)
    link = _link(request, seat, card.posse) if seat.keeps(card.posse) else {}
    return _page(request, seat, documents.posse_document(card), card.url, **link)


@seated
def share_battle(request: HttpRequest, seat: Seat, battle: int) -> HttpResponse:
    row = battle_in(seat, battle)
    return _page(request, seat, documents.battle_document(seat.world, row), row.get_absolute_url())


@seated
def share_campaign(request: HttpRequest, seat: Seat) -> HttpResponse:
    link = _link(request, seat, None) if seat.is_game_master else {}
    return _page(
        request, seat, documents.standings_document(seat.world, seat.title), seat.url, **link
    )


def _switch(request: HttpRequest, seat: Seat, posse: Posse | None = None) -> HttpResponse:
    return submit(
        request,
        seat,
        SwitchForm(posted(request)),
        lambda values: set_link(seat, posse, on=values["on"]),
        home=posse.url_to("share_posse") if posse else seat.url_to("share_campaign"),
    )


posse_link = keeper(_switch)
campaign_link = game_master(_switch)
