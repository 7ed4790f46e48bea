from collections.abc import Callable
from typing import Any

from django import forms as django_forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.battles.core.access import battle_game_master, battle_in, recorder, takes_part
from campaigns.battles.core.stale import StepForm
from campaigns.battles.core.starts import start_of
from campaigns.battles.table import forms, services
from campaigns.battles.table.cards import held_cards, log_of, side_cards
from campaigns.battles.table.loading import load_live
from campaigns.club.polling import polled
from campaigns.models import Battle
from posses.core.dice import DiceForm
from posses.core.pages import page_of
from posses.core.seats import Seat, seated
from posses.core.submitting import Values, posted, submit, tap
from posses.models import Status
from rules.engine.table.play import OVER
from trailboss.web.htmx import go_to
from trailboss.web.idempotency import Done
from trailboss.web.signatures import View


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
    form_class: type[django_forms.Form], service: Callable[..., Any], *, announces: bool = False
) -> View:
    """One event. The page shows it, so there is a message only if it `announces` or is refused."""

    def view(request: HttpRequest, seat: Seat, battle: Battle, **parts: int) -> HttpResponse:
        def write(values: Values) -> Done:
            row = service(seat, battle.number, **parts, **values)
            undo_url = battle.url_to("undo_event", row.number)
            return Done(row.text, undo_url=undo_url) if announces else Done()

        form = form_class(posted(request))
        return submit(request, seat, form, write, home=battle.url_to("table"), title=battle.title)

    return recorder(view)


deed = _event_view(forms.DeedForm, services.record)
damage = _event_view(forms.DamageForm, services.record)
marker = _event_view(forms.MarkerForm, services.record)
tally = _event_view(forms.TallyForm, services.record)
spend = _event_view(forms.SpendForm, services.record)
next_round = _event_view(forms.RoundForm, services.record)
roll = _event_view(forms.RollForm, services.test, announces=True)
surprise = _event_view(forms.SurpriseForm, services.surprise)
extra_round = _event_view(DiceForm, services.extra_round, announces=True)
reroll = _event_view(forms.RerollForm, services.reroll)
release = _event_view(forms.ReleaseForm, services.release)


@recorder
def undo(request: HttpRequest, seat: Seat, battle: Battle, event: int) -> HttpResponse:
    def take_back() -> Done:
        return Done(services.undo(seat, battle.number, event))

    return tap(request, seat, take_back, battle.url_to("table"))


@recorder
def end(request: HttpRequest, seat: Seat, battle: Battle) -> HttpResponse:
    return submit(
        request,
        seat,
        StepForm(posted(request)),
        lambda values: services.end(seat, battle.number, **values) or Done(),
        home=battle.url_to("table"),
        onward=battle.url_to("aftermath"),
    )


@battle_game_master
def creatures(request: HttpRequest, seat: Seat, battle: Battle) -> HttpResponse:
    return submit(
        request,
        seat,
        forms.CreaturesForm(posted(request), load_live(seat.world, battle).fold().table),
        lambda values: Done(services.add_creatures(seat, battle.number, **values).text),
        home=battle.url_to("table"),
        title="Add creatures",
        lead="They change no rating and no underdog step. Taking one out is a kill.",
        verb="Add them",
        section="battles",
    )
