"""Game nights for a phone's own calendar."""

import secrets
from collections.abc import Iterable
from datetime import UTC, timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.views.decorators.http import require_safe

from campaigns.club.forms import SwitchForm
from campaigns.club.seats import campaign_of
from campaigns.models import Campaign, Membership
from campaigns.models.nights import GameNight
from campaigns.seasons.nights.listing import nights_of
from posses.core.acts import Act, service, version_hash
from posses.core.seats import Seat, seated
from posses.core.submitting import posted, submit
from trailboss.web.addresses import site_link
from trailboss.web.downloads import download
from trailboss.web.idempotency import Done

_TYPE = "text/calendar; charset=utf-8"
_LENGTH = timedelta(hours=3)
_TOKEN_BYTES = 18


def _calendar(request: HttpRequest, campaign: Campaign, nights: Iterable[GameNight]) -> bytes:
    # Here, so that start-up does not wait for it.
    from icalendar import Calendar, Event

    calendar, world = Calendar(), campaign.world
    calendar.add("prodid", "-//Trailboss//Game nights//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", campaign.name)
    for night in nights:
        starts, event = night.starts(world.zone).astimezone(UTC), Event()
        event.add("uid", f"{version_hash(world.revision, night.number)}@trailboss")
        event.add("dtstamp", timezone.now())
        # A calendar keeps whichever copy of an event has the higher one.
        event.add("sequence", world.sequence)
        event.add("dtstart", starts)
        event.add("dtend", starts + _LENGTH)
        event.add("summary", f"{campaign.name}: game night")
        event.add("location", night.place)
        event.add("url", site_link(night.get_absolute_url(), request))
        event.add("status", "CANCELLED" if night.void else "CONFIRMED")
        calendar.add_component(event)
    return bytes(calendar.to_ical())


@seated
def one(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    night = get_object_or_404(GameNight, world=seat.world, number=number)
    content = _calendar(request, campaign_of(seat), [night])
    return download(content, _TYPE, f"{seat.title} {night.day}", ".ics")


@require_safe
def feed(request: HttpRequest, token: str) -> HttpResponse:
    campaign = get_object_or_404(
        Membership.objects.select_related("campaign__world"), feed=token
    ).campaign
    content = _calendar(request, campaign, nights_of(campaign.world))
    return HttpResponse(content, _TYPE, headers={"X-Robots-Tag": "noindex"})


@service(allow_archived=True)
def set_feed(act: Act, *, on: bool) -> Done:
    """The link is one player's own and no part of the game, so the journal does not tell of it."""
    own = Membership.objects.filter(campaign=act.world.pk, user=act.seat.user)
    if on:
        own.filter(feed="").update(feed=secrets.token_urlsafe(_TOKEN_BYTES))
        return Done("Your link is ready.")
    own.update(feed="")
    return Done("That link no longer works.")


@seated
def switch(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign_of(seat)
    form, home = SwitchForm(posted(request)), seat.url_to("nights")
    return submit(request, seat, form, lambda values: set_feed(seat, **values), home=home)
