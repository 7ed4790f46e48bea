"""Importing a posse or a weapon list."""

from functools import partial

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.club.seats import campaign_of
from campaigns.files.spreadsheets import plans, posse_layout, weapon_list
from campaigns.files.spreadsheets.previewing import Sheet, submit_spreadsheet
from campaigns.models.seasons import ArrivalRequest
from posses.core.seats import Seat, game_master, seated
from trailboss.accounts.access import user_of

_POSSE = "Bring the sheet that you have. You will see how it was read, and can put that right."


@seated
def posse(request: HttpRequest, seat: Seat, number: int = 0) -> HttpResponse:
    """With the `number` of one's own request, it goes on from that sheet and its answers."""
    campaign_of(seat)
    sheets, resumed = ArrivalRequest.objects.filter(world=seat.world, sheet__isnull=False), None
    if number:
        asked = get_object_or_404(sheets, number=number)
        if asked.owner_id != seat.user.pk:
            raise PermissionDenied("Only whoever sent a sheet can go on with it.")
        resumed = Sheet(*asked.sheet or ())
    return submit_spreadsheet(
        request,
        seat,
        posse_layout.LAYOUT,
        partial(plans.for_campaign, seat, only_opened=request.method != "POST"),
        resumed,
        home=seat.url_to("posses"),
        title="Import a posse",
        lead=_POSSE + " The game master lets it in." * (not seat.is_game_master),
        blank=reverse("posse_template"),
        confirm="Let it in" if seat.is_game_master else "Ask the game master",
        section="posses",
    )


@login_required
def lone_posse(request: HttpRequest) -> HttpResponse:
    return submit_spreadsheet(
        request,
        None,
        posse_layout.LAYOUT,
        partial(plans.for_lone_posse, user_of(request)),
        home=reverse("found_alone"),
        title="Import a posse",
        lead=f"{_POSSE} It will stand alone, under the standard rules.",
        blank=reverse("posse_template"),
        confirm="Import it",
    )


@game_master
def weapons(request: HttpRequest, seat: Seat) -> HttpResponse:
    return submit_spreadsheet(
        request,
        seat,
        weapon_list.LAYOUT,
        partial(plans.for_weapons, seat),
        home=seat.url_to("house_rules"),
        title="Import a weapon list",
        lead="New weapons, or just the figures that change. They go into the house rules' draft.",
        blank=reverse("weapons_template"),
        confirm="Put them in the draft",
        section="rules",
    )
