"""The preview of a night's pairings, on which any of them can be changed."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.models.nights import OddChoice
from campaigns.seasons.nights import pairing
from campaigns.seasons.nights.draw import Sides, draw_for, posses_at
from campaigns.seasons.nights.forms import ODD, OUT, PairForm
from campaigns.seasons.nights.views import night_in
from posses.core.seats import Seat, game_master
from posses.core.submitting import Values, posted, submit
from posses.models import JournalEntry, Posse
from rules.engine.words import counted, listed
from trailboss.web.htmx import go_to

_TEMPLATE = "campaigns/seasons/nights/pair.html"

_FIRST_TIME = "It has not been the odd one out before."


class Group(NamedTuple):
    seat: str
    title: str
    matchup: str
    why: str
    # Each posse, with the fields for its table and its side.
    rows: list[tuple[Posse, Any, Any]]


def _why_odd(form: PairForm, posse: int) -> str:
    draw, plan = form.draw, form.plan()
    times = draw.times_odd[posse]
    told = f"It has been the odd one out on {counted(times, 'night')}." if times else _FIRST_TIME
    if posse not in draw.proposal.odd:
        told += " This is your choice."
    elif times:
        told += " The others have had as many turns, or more."
    if plan.odd_choice == OddChoice.THIRD and (sides := draw.third_side_at(plan, posse)):
        old = [each.battle.title for each in draw.seated if each.sides == sides]
        told += f" It joins {old[0] if old else _matchup(form, sides)}."
    return told


def _matchup(form: PairForm, sides: Sides) -> str:
    return " v ".join(listed(form.draw.entrants[number].name for number in side) for side in sides)


def _group(form: PairForm, seat: str, sides: Sides) -> Group:
    draw, numbers = form.draw, sorted(posses_at(sides))
    rows = [(draw.entrants[n].posse, form[f"seat-{n}"], form[f"team-{n}"]) for n in numbers]
    names = listed(draw.entrants[number].name for number in numbers)
    if seat == ODD:
        return Group(seat, "Odd one out", names, " ".join(_why_odd(form, n) for n in numbers), rows)
    if seat == OUT:
        return Group(seat, "Not playing", names, "", rows)
    title = f"Table {form.first_table + int(seat)}"
    return Group(seat, title, _matchup(form, sides), draw.why(sides) if sides[1:] else "", rows)


def _page(form: PairForm) -> Values:
    plan = form.plan()
    return {
        "night": form.draw.night,
        "shown": form,
        "groups": [_group(form, seat, sides) for seat, sides in form.tables().items()],
        "problems": list(pairing.plan_problems(form.draw, plan)),
        "busy": [each.name for each in form.draw.entrants.values() if each.in_battle],
        "has_odd": bool(plan.odd),
    }


@game_master
def pair(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    night = night_in(seat, number)
    if (night.void or night.ended_at) and request.method != "POST":
        return go_to(request, night.get_absolute_url())
    draw, data = draw_for(seat.world, night, cached=True), posted(request)
    # Seats that were chosen for other people mean nothing now.
    outdated = bool(data) and data.get("was", draw.version) != draw.version
    form = PairForm(None if outdated and "look" in data else data, draw)
    context: Values = {"section": "campaign", "outdated": outdated}
    if "look" in request.POST:
        form.is_valid()
        return render(request, _TEMPLATE, {"seat": seat, "form": form, **context, **_page(form)})

    def plan(values: Values) -> JournalEntry:
        private = values.get("private", False)
        return pairing.pair(seat, number, form.plan(), private=private, was=values["was"])

    def page() -> Values:
        shown = PairForm(None, draw) if outdated else form
        return _page(shown)

    home = night.get_absolute_url()
    return submit(
        request, seat, form, plan, home=home, onward=home, template=_TEMPLATE, page=page, **context
    )
