from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from campaigns.battles.core.access import battle_game_master, battle_in
from campaigns.battles.corrections import services
from campaigns.models import Battle
from posses.core.seats import Seat, seated
from posses.core.submitting import answers_in, posted, submit, submit_previewed, tap
from trailboss.text.labels import distinct
from trailboss.web.forms import Form, Prose
from trailboss.web.idempotency import Done


class AskForm(Form):
    note = Prose("What is wrong, and what should it be?", 1000, required=True, markdown=False)


class OrderForm(Form):
    def __init__(self, data: Any, battle: Battle) -> None:
        super().__init__(data)
        battles = services.battles_at_same_time(battle)
        now = battles.index(battle) + 1 if battle in battles else 0
        titles = distinct(each.title for each in battles)
        choices = {
            place: "Where it is"
            if place == now
            else f"{'Before' if place < now else 'After'} {title}"
            for place, title in enumerate(titles, start=1)
        }
        self.fields["place"] = forms.TypedChoiceField(
            label="It was fought",
            choices=choices,
            coerce=int,
            initial=now,
            widget=forms.RadioSelect,
        )


@battle_game_master
def begin(request: HttpRequest, seat: Seat, battle: Battle) -> HttpResponse:
    def open_sheet() -> Done:
        services.begin(seat, battle.number)
        return Done(url=battle.url_to("aftermath"))

    return tap(request, seat, open_sheet, battle.get_absolute_url())


@battle_game_master
def discard(request: HttpRequest, seat: Seat, battle: Battle) -> HttpResponse:
    home = battle.get_absolute_url()
    return tap(request, seat, lambda: services.discard(seat, battle.number), home, onward=home)


@battle_game_master
def set_void(request: HttpRequest, seat: Seat, battle: Battle, void: bool) -> HttpResponse:
    verb = "Void" if void else "Restore"
    return submit_previewed(
        request,
        seat,
        Form(posted(request)),
        lambda _: services.set_void(seat, battle.number, void=void, answers=answers_in(request)),
        home=battle.get_absolute_url(),
        title=f"{verb} {battle.title}",
        confirm=f"{verb} the battle",
        section="battles",
    )


@battle_game_master
def reorder(request: HttpRequest, seat: Seat, battle: Battle) -> HttpResponse:
    return submit_previewed(
        request,
        seat,
        OrderForm(posted(request), battle),
        lambda values: services.reorder(seat, battle.number, values["place"], answers_in(request)),
        home=battle.get_absolute_url(),
        title=f"When was {battle.title} fought?",
        lead=f"Among the battles of {battle.moment}. For another date or time, edit the battle.",
        confirm="Change the order",
        section="battles",
    )


@seated
def ask(request: HttpRequest, seat: Seat, battle: int) -> HttpResponse:
    row = battle_in(seat, battle)
    return submit(
        request,
        seat,
        AskForm(posted(request)),
        lambda values: services.ask(seat, battle, **values),
        home=row.get_absolute_url(),
        title=f"Ask to correct {row.title}",
        lead="The game master sees it waiting, and the journal shows it to everyone.",
        verb="Ask",
        section="battles",
    )


@battle_game_master
def dismiss(request: HttpRequest, seat: Seat, battle: Battle, number: int) -> HttpResponse:
    home = battle.get_absolute_url()
    return tap(request, seat, lambda: services.dismiss(seat, battle.number, number), home)
