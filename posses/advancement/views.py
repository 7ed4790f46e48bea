from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from posses.advancement import services
from posses.advancement.picks import change_problems
from posses.core.pages import card_in, posse_page
from posses.core.seats import Seat, keeper, seated
from posses.core.submitting import posted, submit, tap
from posses.models import Posse
from rules.engine.advancement import (
    STAT_PICKS,
    pick_name,
    stat_problems,
    trait_problems,
    trait_trees,
)
from trailboss.web.forms import Form, Text, hidden_choice


class PickForm(Form):
    kind = hidden_choice(["stat", "trait"])
    choice = Text("", 60, widget=forms.HiddenInput)


@seated
def level(request: HttpRequest, seat: Seat, posse: int, number: int) -> HttpResponse:
    card = card_in(seat, posse)
    character = next((each for each in card.characters if each.number == number), None)
    if character is None:
        raise Http404
    context = {
        "character": character,
        "trees": trait_trees(card.rules, character).items(),
        "open_traits": [
            (slug, trait)
            for slug, trait in card.rules.traits.items()
            if slug not in character.traits and not trait_problems(card.rules, character, slug)
        ],
        "stat_picks": [
            (choice, label, stat_problems(card.rules, character, choice))
            for choice, label in STAT_PICKS.items()
        ],
        "made": [
            (
                each,
                pick_name(card.rules, each.kind, each.choice),
                change_problems(card, character, each),
            )
            for each in character.facts.picks
        ],
    }
    return render(request, "posses/advancement/level.html", posse_page(seat, card) | context)


@keeper
def pick(request: HttpRequest, seat: Seat, posse: Posse, number: int) -> HttpResponse:
    return submit(
        request,
        seat,
        PickForm(posted(request)),
        lambda values: services.pick(seat, posse, number, **values),
        home=posse.get_absolute_url(),
    )


@keeper
def take_back(
    request: HttpRequest, seat: Seat, posse: Posse, number: int, pick: int
) -> HttpResponse:
    home = posse.get_absolute_url()
    return tap(request, seat, lambda: services.take_back(seat, posse, number, pick), home)
