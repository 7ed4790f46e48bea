"""Each address is a print view or, with a paper size, its PDF. Any member may print."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.battles.core.access import battle_in
from campaigns.battles.core.loading import load_lineup
from campaigns.files.paper.document import Document
from campaigns.files.paper.font_coverage import has_gaps
from campaigns.files.paper.pack import game_night_pack
from campaigns.files.paper.posse_sheets import blank_sheet, posse_sheet
from campaigns.files.paper.reference import reference_sheet
from campaigns.files.paper.slip import blank_slip
from posses.core.pages import card_in
from posses.core.seats import Seat, seated
from rules.engine.words import day
from trailboss.web.addresses import site_link
from trailboss.web.downloads import download

_SIZES = ("a4", "letter")


def _answer(
    request: HttpRequest, seat: Seat, document: Document, size: str, title: str, back: str
) -> HttpResponse:
    if not size:
        context = {"seat": seat, "title": title, "document": document, "back": back}
        return render(
            request, "campaigns/files/paper/print.html", context | {"gaps": has_gaps(document)}
        )
    if size not in _SIZES:
        raise Http404
    # Here, so that start-up does not wait for reportlab.
    from campaigns.files.paper.pdf import pdf_of

    print_view = site_link(request.path.removesuffix(f"{size}.pdf"), request)
    content = pdf_of(document, size, print_view)
    return download(content, "application/pdf", document.title, f"-{size}.pdf")


@seated
def posse(request: HttpRequest, seat: Seat, posse: int, size: str = "") -> HttpResponse:
    card = card_in(seat, posse)
    sheet = posse_sheet(card, "" if seat.lone else seat.title, day(seat.world.date))
    return _answer(request, seat, Document(card.name, [sheet]), size, "Posse sheet", card.url)


@seated
def pack(request: HttpRequest, seat: Seat, battle: int, size: str = "") -> HttpResponse:
    row = battle_in(seat, battle)
    link = site_link(reverse("aftermath", args=[seat.world.pk, battle]), request)
    document = game_night_pack(row, load_lineup(seat.world, row), seat.title, link)
    return _answer(request, seat, document, size, "Game-night pack", row.get_absolute_url())


@seated
def blanks(request: HttpRequest, seat: Seat, size: str = "") -> HttpResponse:
    document = Document(
        "Blank sheets", [blank_sheet(seat.world.rules), blank_slip(seat.world.rules)]
    )
    return _answer(request, seat, document, size, document.title, seat.url)


@seated
def reference(request: HttpRequest, seat: Seat, size: str = "") -> HttpResponse:
    document = Document("Rules reference", [reference_sheet(seat.world.rules, seat.title)])
    return _answer(request, seat, document, size, document.title, seat.url)
