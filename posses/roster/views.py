"""The posse as a whole."""

from django.db.models import F, Sum, Window
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from posses.core.flags import flags_of
from posses.core.loading import load_card
from posses.core.pages import card_in, page_of, posse_page
from posses.core.polling import posse_polled
from posses.core.seats import Seat, keeper, seated
from posses.core.submitting import Values, posted, submit
from posses.core.waiting import tasks_of
from posses.models import LedgerEntry, Posse
from posses.roster import services
from posses.roster.forms import PosseForm, RecruitForm


@seated
@posse_polled
def roster(request: HttpRequest, seat: Seat, posse: int) -> HttpResponse:
    card = card_in(seat, posse)
    context = posse_page(seat, card) | {"tab": "roster", "flags": flags_of(card)}
    if context["keeps"]:
        context["tasks"] = list(tasks_of(card, flags=False))
        context["recruit_problems"] = services.recruit_problems(card)
    return render(request, "posses/roster/roster.html", context)


@seated
@posse_polled
def ledger(request: HttpRequest, seat: Seat, posse: int) -> HttpResponse:
    card = card_in(seat, posse)
    lines = (
        LedgerEntry.objects.filter(posse=card.posse)
        .annotate(balance=Window(Sum("amount"), order_by=F("number").asc()))
        .order_by("-number")
    )
    context = {"page": page_of(request, lines, 50), "tab": "ledger"}
    return render(request, "posses/roster/ledger.html", posse_page(seat, card) | context)


@keeper
def edit_posse(request: HttpRequest, seat: Seat, posse: Posse) -> HttpResponse:
    initial = {"name": posse.name, "notes": posse.notes, "colour": posse.colour}
    initial["was"] = services.posse_version(posse)
    return submit(
        request,
        seat,
        PosseForm(posted(request), initial=initial),
        lambda values: services.edit_posse(seat, posse, **values),
        home=posse.get_absolute_url(),
        title=f"Edit {posse.name}",
    )


@keeper
def recruit(request: HttpRequest, seat: Seat, posse: Posse) -> HttpResponse:
    def page() -> Values:
        card = load_card(posse)
        return posse_page(seat, card) | {"problems": services.recruit_problems(card)}

    return submit(
        request,
        seat,
        RecruitForm(posted(request), seat.world.rules),
        lambda values: services.recruit(seat, posse, **values),
        home=posse.get_absolute_url(),
        template="posses/roster/recruit.html",
        page=page,
        title="Recruit a character",
    )
