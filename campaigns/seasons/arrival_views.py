"""Bringing a posse in from elsewhere."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaigns.club.seats import campaign_of
from campaigns.models.seasons import ArrivalRequest
from campaigns.seasons import arrivals
from campaigns.seasons.forms import AdmitForm
from posses.arrivals.fitting import fit
from posses.arrivals.packing import arrival_of, unpacked
from posses.core.loading import load_card
from posses.core.pages import page_of
from posses.core.seats import Seat, game_master, seated
from posses.core.submitting import posted, submit, submit_previewed, tap
from posses.models import Posse
from trailboss.text.labels import distinct
from trailboss.web.forms import Form


def _source(seat: Seat, origin: int, posse: int) -> Posse:
    """The refusal is the same for a posse that does not exist, so nobody can probe for one."""
    campaign_of(seat)
    for row in arrivals.bringable(seat).filter(world=origin, number=posse):
        return row
    raise PermissionDenied("You can only bring a posse of your own, from somewhere else.")


@seated
def overview(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign_of(seat)
    waiting = arrivals.waiting_in(seat).select_related("owner").defer("arrival", "sheet")
    sheets = ArrivalRequest.objects.filter(world=seat.world, owner=seat.user, sheet__isnull=False)
    page = page_of(request, arrivals.bringable(seat))
    context = {
        "seat": seat,
        "section": "posses",
        "waiting": waiting if seat.is_game_master else waiting.filter(owner=seat.user),
        "sheets": sheets.only("number", "name", "waiting"),
        "page": page,
        "posses": zip(distinct(posse.name for posse in page), page, strict=True),
    }
    return render(request, "campaigns/seasons/arrivals.html", context)


@seated
def ask(request: HttpRequest, seat: Seat, origin: int, posse: int) -> HttpResponse:
    source = _source(seat, origin, posse)

    def page() -> dict[str, object]:
        arrival = arrival_of(load_card(source))
        return {"arrival": arrival, "notes": fit(seat.world.rules, arrival)[1]}

    return submit(
        request,
        seat,
        Form(posted(request)),
        lambda _: arrivals.ask(seat, source),
        home=seat.url_to("arrivals"),
        template="campaigns/seasons/arrival.html",
        page=page,
        title=f"Bring {source.name}",
        lead="The game master sees the posse as it is now, and lets a copy in or declines. "
        "The original stays where it is.",
        verb="Ask the game master",
        section="posses",
    )


@game_master
def bring(request: HttpRequest, seat: Seat, origin: int, posse: int) -> HttpResponse:
    source = _source(seat, origin, posse)
    return submit_previewed(
        request,
        seat,
        AdmitForm(posted(request), initial={"name": source.name}),
        lambda values: arrivals.bring(seat, source, values["name"]),
        home=seat.url_to("arrivals"),
        onward=seat.url_to("posses"),
        title=f"Bring {source.name}",
        lead="A copy comes, and the original stays where it is. "
        "The preview shows how it differs from a new posse.",
        confirm="Let it in",
        section="posses",
    )


@game_master
def review(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    asked = get_object_or_404(ArrivalRequest, world=seat.world, number=number)
    arrival = unpacked(asked.arrival)
    return submit_previewed(
        request,
        seat,
        AdmitForm(posted(request), initial={"name": asked.name}),
        lambda values: arrivals.approve(seat, number, values["name"]),
        home=seat.url_to("arrivals"),
        onward=seat.url_to("posses"),
        template="campaigns/seasons/arrival.html",
        page=lambda: {"arrival": arrival, "notes": fit(seat.world.rules, arrival)[1]},
        title=f"{asked.name} asks to ride in",
        lead="The preview shows how it differs from a new posse, before you let a copy in.",
        confirm="Let it in",
        section="posses",
        asked=asked,
    )


@seated
def decline(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    asked = get_object_or_404(ArrivalRequest, world=seat.world, number=number)
    if asked.owner_id != seat.user.pk:
        seat.require_game_master()
    home = seat.url_to("arrivals")
    return tap(request, seat, lambda: arrivals.decline(seat, number), home, home)
