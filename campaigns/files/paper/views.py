"""Each address is a print view or, with a paper size, its PDF. Any member may print."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from campaigns.battles.core.access import battle_in
from campaigns.battles.core.loading import load_lineup, load_lineups
from campaigns.files.paper.document import Printout
from campaigns.files.paper.font_coverage import has_gaps
from campaigns.files.paper.pack import briefing_alone, pack_of
from campaigns.files.paper.posse_sheets import blank_posse_sheet, posse_sheet
from campaigns.files.paper.reference import rules_reference
from campaigns.files.paper.slip import blank_slip
from campaigns.models.nights import GameNight
from posses.core.pages import card_in
from posses.core.seats import Seat, seated
from posses.models import Photo, Status
from rules.engine.words import day
from trailboss.web.addresses import site_link
from trailboss.web.downloads import download

_SIZES = ("a4", "letter")


def _answer(
    request: HttpRequest, seat: Seat, document: Printout, size: str, title: str, back: str
) -> HttpResponse:
    match: Any = request.resolver_match
    paper = match.url_name.partition("_")[2]
    numbers = {name: value for name, value in match.kwargs.items() if name != "size"}
    if not size:
        pdfs = {each: reverse(f"pdf_{paper}", kwargs=numbers | {"size": each}) for each in _SIZES}
        context = {"seat": seat, "title": title, "document": document, "back": back, "pdfs": pdfs}
        context["gaps"] = has_gaps(document)
        return render(request, "campaigns/files/paper/print.html", context)
    if size not in _SIZES:
        raise Http404
    # Here, so that start-up does not wait for reportlab.
    from campaigns.files.paper.pdf import pdf_of

    print_view = site_link(reverse(f"print_{paper}", kwargs=numbers), request)
    photos = Photo.objects.filter(world=seat.world, number__in=document.photos)
    thumbnails = {n: bytes(jpeg) for n, jpeg in photos.values_list("number", "thumbnail")}
    content = pdf_of(document, size, print_view, thumbnails)
    return download(content, "application/pdf", document.title, f"-{size}.pdf")


@seated
def posse(request: HttpRequest, seat: Seat, posse: int, size: str = "") -> HttpResponse:
    card = card_in(seat, posse)
    handout = posse_sheet(card, "" if seat.lone else seat.title, day(seat.world.date))
    return _answer(request, seat, Printout(card.name, [handout]), size, "Posse sheet", card.url)


@seated
def pack(request: HttpRequest, seat: Seat, battle: int, size: str = "") -> HttpResponse:
    row = battle_in(seat, battle)
    link = site_link(row.url_to("aftermath"), request)
    document = pack_of(
        seat.world, row.title, seat.title, [(row, load_lineup(seat.world, row), link)]
    )
    return _answer(request, seat, document, size, "The battle's pack", row.get_absolute_url())


@seated
def night(request: HttpRequest, seat: Seat, number: int, size: str = "") -> HttpResponse:
    row = get_object_or_404(GameNight, world=seat.world, number=number)
    open_battles = row.battles.filter(status__in=(Status.PLANNED, Status.STARTED))
    battles = list(open_battles.select_related("job", "claim"))
    tables = [
        (each, lineup, site_link(each.url_to("aftermath"), request))
        for each, lineup in zip(battles, load_lineups(seat.world, battles), strict=True)
    ]
    document = pack_of(seat.world, f"Game night, {day(row.day)}", seat.title, tables)
    return _answer(request, seat, document, size, "The night's pack", row.get_absolute_url())


@seated
def briefing(request: HttpRequest, seat: Seat, battle: int, size: str = "") -> HttpResponse:
    row = battle_in(seat, battle)
    document = briefing_alone(row, load_lineup(seat.world, row))
    return _answer(request, seat, document, size, "Briefing", row.get_absolute_url())


@seated
def blanks(request: HttpRequest, seat: Seat, size: str = "") -> HttpResponse:
    document = Printout(
        "Blank sheets", [blank_posse_sheet(seat.world.rules), blank_slip(seat.world.rules)]
    )
    return _answer(request, seat, document, size, document.title, seat.url)


@seated
def reference(request: HttpRequest, seat: Seat, size: str = "") -> HttpResponse:
    document = Printout("Rules reference", [rules_reference(seat.world.rules, seat.title)])
    return _answer(request, seat, document, size, document.title, seat.url)
