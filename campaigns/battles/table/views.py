from collections.abc import Callable
from typing import Any

from django import forms as django_forms
from django.http import HttpRequest, HttpResponse

from campaigns.battles.core.access import battle_game_master, recorder
from campaigns.battles.core.stale import StepForm
from campaigns.battles.table import forms, order_services, services
from campaigns.battles.table.loading import load_live
from campaigns.models import Battle
from posses.core.dice import DiceForm
from posses.core.seats import Seat
from posses.core.submitting import Values, posted, submit, tap
from trailboss.web.idempotency import Done
from trailboss.web.signatures import View


def _event_view(form_class: type[django_forms.Form], service: Callable[..., Any]) -> View:
    """One event. The page shows it, so there is a message only if it is refused."""

    def view(request: HttpRequest, seat: Seat, battle: Battle, **parts: int) -> HttpResponse:
        def write(values: Values) -> Done:
            service(seat, battle.number, **parts, **values)
            return Done()

        form = form_class(posted(request))
        return submit(request, seat, form, write, home=battle.url_to("table"), title=battle.title)

    return recorder(view)


deed = _event_view(forms.DeedForm, services.record)
damage = _event_view(forms.DamageForm, services.record)
marker = _event_view(forms.MarkerForm, services.record)
tally = _event_view(forms.TallyForm, services.record)
spend = _event_view(forms.SpendForm, services.record)
next_round = _event_view(forms.RoundForm, services.record)
roll = _event_view(forms.RollForm, services.test)
surprise = _event_view(forms.SurpriseForm, services.surprise)
extra_round = _event_view(DiceForm, services.extra_round)
reroll = _event_view(forms.RerollForm, services.reroll)
release = _event_view(forms.ReleaseForm, services.release)
give_order = _event_view(forms.OrderForm, order_services.give_order)


@recorder
def obey(request: HttpRequest, seat: Seat, battle: Battle) -> HttpResponse:
    def attack(values: Values) -> Done:
        return Done(order_services.obey(seat, battle.number, **values))

    form = forms.ObeyForm(posted(request))
    return submit(request, seat, form, attack, home=battle.url_to("table"))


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
