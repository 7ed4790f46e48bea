from django.http import Http404, HttpRequest, HttpResponse

from posses.adjustments.forms import FORMS
from posses.adjustments.services import forgive_debt
from posses.core.pages import card_in, posse_page
from posses.core.seats import Seat, game_master, posse_in
from posses.core.submitting import posted, submit, tap
from posses.core.today import latest_moment


@game_master
def adjust(request: HttpRequest, seat: Seat, posse: int, kind: str) -> HttpResponse:
    if kind not in FORMS:
        raise Http404
    card = card_in(seat, posse)
    today = latest_moment(seat.world).date
    form = FORMS[kind](posted(request), card, today, initial={"member": request.GET.get("member")})
    return submit(
        request,
        seat,
        form,
        lambda _: form.apply(seat),
        home=card.url,
        template="posses/adjustments/adjust.html",
        page=lambda: posse_page(seat, card) | {"kinds": list(FORMS), "kind": kind},
        title="Game master's adjustment",
        verb="Apply",
    )


@game_master
def forgive(request: HttpRequest, seat: Seat, posse: int) -> HttpResponse:
    row = posse_in(seat, posse)
    return tap(request, seat, lambda: forgive_debt(seat, row), row.get_absolute_url())
