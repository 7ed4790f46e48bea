import calendar
from datetime import date, timedelta
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.battles.core.stale import StepForm
from campaigns.frontier.calendar import services
from campaigns.frontier.calendar.month import items_between
from campaigns.frontier.travel.meetings import meetings_for
from posses.core.seats import Seat, game_master, seated
from posses.core.submitting import posted, submit, submit_previewed, tap
from posses.core.today import latest_moment
from rules.engine.calendar import FIRST_YEAR, LAST_YEAR, MAX_JUMP_DAYS
from rules.fields import GameDate
from trailboss.grouping import grouped
from trailboss.web.forms import Form, Text, WholeNumber, tick


class DaysForm(StepForm):
    days = WholeNumber("Days", 1, MAX_JUMP_DAYS, initial=1)
    days.error_messages["max_value"] = (
        f"That is more than ten years. Move on by {MAX_JUMP_DAYS:,} days at most."
    )


class DateForm(StepForm):
    to = GameDate(label="Date")
    night = tick("At Night")


# Each way to move the calendar: its form, and what else `services.advance` is given.
_MOVES: dict[str, tuple[type[StepForm], dict[str, Any]]] = {
    "half": (StepForm, {"halves": 1}),
    "news": (StepForm, {"until_news": True}),
    "days": (DaysForm, {}),
    "date": (DateForm, {}),
}


class EventForm(Form):
    text = Text("What happens", 200)
    on = GameDate(label="On")


def _first_of_month(request: HttpRequest, today: date) -> date:
    try:
        asked: date = forms.DateField(input_formats=["%Y-%m"]).clean(request.GET.get("month"))
    except forms.ValidationError:
        return today.replace(day=1)
    return asked if FIRST_YEAR <= asked.year <= LAST_YEAR else today.replace(day=1)


@seated
def month(request: HttpRequest, seat: Seat) -> HttpResponse:
    first = _first_of_month(request, seat.world.date)
    weeks = calendar.Calendar().monthdatescalendar(first.year, first.month)
    following = (first + timedelta(days=31)).replace(day=1)
    items = items_between(seat.world, first, following - timedelta(days=1))
    by_day = grouped(items, lambda item: item.on)
    latest = latest_moment(seat.world).date
    suggested = latest if latest > seat.world.date else latest + timedelta(days=7)
    context = {
        "seat": seat,
        "section": "calendar",
        "first": first,
        "previous": first - timedelta(days=1),
        "following": following,
        "weeks": [[(when, by_day[when]) for when in week] for week in weeks],
        "items": items,
        "meetings": meetings_for(seat),
        "days_form": DaysForm(initial={"was": seat.world.now.halves}, auto_id="days-%s"),
        "date_form": DateForm(initial={"to": suggested, "was": seat.world.now.halves}),
    }
    return render(request, "campaigns/frontier/calendar/calendar.html", context)


@game_master
def advance(request: HttpRequest, seat: Seat, by: str) -> HttpResponse:
    if by not in _MOVES:
        raise Http404
    form_class, fixed = _MOVES[by]
    return submit_previewed(
        request,
        seat,
        form_class(posted(request)),
        lambda values: services.advance(seat, **fixed, **values),
        home=seat.url_to("calendar"),
        title="Move the calendar on",
        confirm="Move it on",
        section="calendar",
    )


@game_master
def add_event(request: HttpRequest, seat: Seat) -> HttpResponse:
    return submit(
        request,
        seat,
        EventForm(posted(request), initial={"on": seat.world.date + timedelta(days=1)}),
        lambda values: services.add_event(seat, **values),
        home=seat.url_to("calendar"),
        title="Add an event",
        lead="Everyone sees it in the calendar, and “Until something happens” stops for it.",
        verb="Add it",
        section="calendar",
    )


@game_master
def remove_event(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    return tap(request, seat, lambda: services.remove_event(seat, number), seat.url_to("calendar"))
