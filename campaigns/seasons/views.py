"""Catching up, pairings and the end of a season."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.club.forms import SwitchForm
from campaigns.club.seats import campaign_of
from campaigns.seasons import catching_up, ending
from campaigns.seasons.forms import AwayForm, CatchUpForm
from campaigns.seasons.honors import RECORD, Record
from campaigns.seasons.pairings import pairings_of
from posses.core.seats import Seat, game_master, keeper, posse_in, seated
from posses.core.submitting import posted, submit, submit_previewed, tap
from posses.models import Posse
from trailboss.web.forms import Form


@keeper
def away(request: HttpRequest, seat: Seat, posse: Posse) -> HttpResponse:
    campaign_of(seat)
    return submit(
        request,
        seat,
        AwayForm(posted(request)),
        lambda values: catching_up.set_away(seat, posse, away=values["state"] == "away"),
        home=posse.get_absolute_url(),
    )


@game_master
def villain(request: HttpRequest, seat: Seat, posse: int) -> HttpResponse:
    campaign_of(seat)
    row = posse_in(seat, posse)
    return submit(
        request,
        seat,
        SwitchForm(posted(request)),
        lambda values: catching_up.set_villain(seat, row, villain=values["on"]),
        home=row.get_absolute_url(),
    )


@game_master
def catch_up(request: HttpRequest, seat: Seat, posse: int) -> HttpResponse:
    campaign_of(seat)
    row = posse_in(seat, posse)
    return submit_previewed(
        request,
        seat,
        CatchUpForm(posted(request)),
        lambda values: catching_up.catch_up(
            seat, row, cash=values["grant"] != "kills", kills=values["grant"] != "money"
        ),
        home=row.get_absolute_url(),
        title=f"Catch {row.name} up",
        lead="For a posse that comes late or comes back. It is measured against the other posses "
        "that are not away, and nothing is taken from it.",
        confirm="Grant it",
        section="posses",
    )


@seated
def pairings(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign_of(seat)
    suggested, left_over = pairings_of(seat.world)
    context = {
        "seat": seat,
        "section": "battles",
        "pairings": suggested,
        "left_over": left_over,
        "absent": Posse.objects.filter(world=seat.world, away=True, archived=False),
        "end": ending.end_of(seat.world),
    }
    return render(request, "campaigns/seasons/pairings.html", context)


@seated
def season(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign_of(seat)
    end, now = ending.end_of(seat.world), RECORD.of(seat.world)
    record = Record(end.standings, end.honors) if end else now
    context = {"seat": seat, "section": "campaign", "tab": "season", "end": end, "record": record}
    return render(request, "campaigns/seasons/season.html", context | {"outdated": record != now})


@game_master
def end(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign_of(seat)
    return submit_previewed(
        request,
        seat,
        Form(posted(request)),
        lambda _: ending.end_season(seat),
        home=seat.url_to("season"),
        title="End the season",
        confirm="End the season",
        section="campaign",
    )


@game_master
def reopen(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign_of(seat)
    return tap(request, seat, lambda: ending.reopen(seat), seat.url_to("season"))
