from collections.abc import Callable
from typing import Any

from django import forms as django_forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.battles.aftermath.views import sheet_url
from campaigns.battles.core.access import battle_in, judge, recorder, takes_part
from campaigns.battles.core.stale import StepForm
from campaigns.battles.core.starts import start_of
from campaigns.battles.table import forms, services
from campaigns.battles.table.loading import load_live
from campaigns.battles.table.showing import held_cards, log_of, side_cards
from campaigns.club.polling import polled
from campaigns.models import Battle
from posses.core.pages import page_of
from posses.core.seats import Seat, seated
from posses.core.submitting import Values, posted, submit, tap
from posses.models import Status
from rules.engine.table import events
from rules.engine.table.play import OVER
from trailboss.web.htmx import go_to
from trailboss.web.idempotency import Done
from trailboss.web.signatures import View


def table_url(battle: Battle) -> str:
    return f"{battle.get_absolute_url()}table/"


@seated
@polled
def table(request: HttpRequest, seat: Seat, battle: int) -> HttpResponse:
    row = battle_in(seat, battle)
    if not row.started_at:
        return go_to(request, row.get_absolute_url())
    live = load_live(seat.world, row)
    played = live.fold()
    state, log = played.table, log_of(live.rows, played)
    own = {posse.number for posse in live.lineup.posses if posse.owner_id == seat.user.pk}
    context = {
        "seat": seat,
        "section": "battles",
        "battle": row,
        "url": table_url(row),
        "table": state,
        "as_of": start_of(seat.world, row).as_of,
        "plays": row.status == Status.STARTED and takes_part(seat, live.lineup),
        "sides": side_cards(state, own),
        "turn": state.turn,
        "opening": state.round == 1,
        "order": [(place, state.sides[place]) for place in state.order],
        "to_roll": [(state.sides[place], state.surprise(place)) for place in state.to_roll],
        "winner": None if state.winner is None else state.sides[state.winner],
        "run": {posse.number for posse in live.lineup.posses if seat.keeps(posse)},
        "resumed": not state.ended and any(line == OVER for line in played.lines.values()),
        "held": held_cards(state),
        "latest": next((each for each in log if not each.row.void), None),
        "page": page_of(request, log, 25),
    }
    return render(request, "campaigns/battles/table/table.html", context)


def _event_view(
    form_class: type[django_forms.Form], act: Callable[..., Any], *, tells: bool = False
) -> View:
    """`act` gets the seat, the battle's number, the valid form and the address's numbers."""

    def view(request: HttpRequest, seat: Seat, battle: Battle, **parts: int) -> HttpResponse:
        form = form_class(posted(request))

        def write(_: Values) -> Done:
            row = act(seat, battle.number, form, **parts)
            return (
                Done(row.text, undo_url=f"{table_url(battle)}{row.number}/undo/")
                if tells
                else Done()
            )

        return submit(request, seat, form, write, home=table_url(battle), title=battle.title)

    return recorder(view)


def _with_values(service: Callable[..., Any]) -> Callable[..., Any]:
    return lambda seat, number, form, **parts: service(seat, number, **parts, **form.cleaned_data)


def _recording(event_of: Callable[[Any], Any]) -> Callable[..., Any]:
    return lambda seat, number, form: services.record(
        seat, number, event_of(form), form.cleaned_data["was"]
    )


deed = _event_view(forms.DeedForm, _recording(forms.DeedForm.event))
spend = _event_view(
    forms.SpendForm, _recording(lambda form: events.Spend(posse=form.cleaned_data["posse"]))
)
next_round = _event_view(StepForm, _recording(lambda _: events.Call(kind="round")))
roll = _event_view(forms.RollForm, _with_values(services.test), tells=True)
surprise = _event_view(forms.SurpriseForm, _with_values(services.surprise))
reroll = _event_view(forms.RerollForm, _with_values(services.reroll))
release = _event_view(forms.ReleaseForm, _with_values(services.release))


@recorder
def undo(request: HttpRequest, seat: Seat, battle: Battle, event: int) -> HttpResponse:
    def take_back() -> Done:
        return Done(services.undo(seat, battle.number, event))

    return tap(request, seat, take_back, table_url(battle))


@recorder
def end(request: HttpRequest, seat: Seat, battle: Battle) -> HttpResponse:
    return submit(
        request,
        seat,
        StepForm(posted(request)),
        lambda values: services.end(seat, battle.number, **values) or Done(),
        home=table_url(battle),
        onward=sheet_url(battle),
    )


@judge
def creatures(request: HttpRequest, seat: Seat, battle: Battle) -> HttpResponse:
    return submit(
        request,
        seat,
        forms.CreaturesForm(posted(request), load_live(seat.world, battle).fold().table),
        lambda values: Done(services.add_creatures(seat, battle.number, **values).text),
        home=table_url(battle),
        title="Add creatures",
        lead="They change no rating and no underdog step. Taking one out is a kill.",
        verb="Add them",
        section="battles",
    )
