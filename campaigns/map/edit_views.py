"""The game master's forms. Each is also a page of its own."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.map import services
from campaigns.map.forms import (
    NewPlaceForm,
    PaintForm,
    PlaceForm,
    RegionForm,
    add_secrets,
    secrets_in,
)
from campaigns.map.hex_map import require_map
from campaigns.models.map import Place
from posses.core.seats import Seat, game_master
from posses.core.submitting import Values, posted, submit, tap
from posses.models import JournalEntry


@game_master
def open_map(request: HttpRequest, seat: Seat) -> HttpResponse:
    return submit(
        request,
        seat,
        RegionForm(posted(request)),
        lambda values: services.open_map(seat, values["region"]),
        home=seat.url_to("map"),
        onward=seat.url_to("map"),
        title="Choose a region",
        lead="Any map that is open starts afresh, without its paint, towns, notes and plans.",
        verb="Open the map",
        section="map",
    )


@game_master
def paint(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = PaintForm(seat.world.rules, posted(request))

    def act(values: Values) -> JournalEntry:
        return services.paint(seat, form.cells(require_map(seat.world)), values["terrain"])

    home = seat.url_to("map")
    return submit(
        request, seat, form, act, home=home, title="Paint terrain", verb="Paint", section="map"
    )


@game_master
def add_place(request: HttpRequest, seat: Seat) -> HttpResponse:
    def act(values: Values) -> JournalEntry:
        cell = require_map(seat.world).find(values["where"], "where")
        named = values["kind"], values["name"], cell, values["text"]
        return services.add_place(seat, *named, **secrets_in(values))

    initial = {name: request.GET[name] for name in ("kind", "where") if name in request.GET}
    form, home = NewPlaceForm(posted(request), initial=initial), seat.url_to("map")
    add_secrets(form, seat.world.rules, may_hide=True)
    return submit(
        request, seat, form, act, home=home, title="Add a town or a note", verb="Add", section="map"
    )


@game_master
def edit_place(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    place = get_object_or_404(Place, world=seat.world, number=number, void=False)
    initial: Values = {"name": place.name, "text": place.text, "was": services.place_version(place)}
    initial |= {"hidden": place.hidden, "money": place.money or None, "gear": place.gear}
    form = PlaceForm(posted(request), initial=initial)
    if place.kind == Place.Kind.NOTE:
        add_secrets(form, seat.world.rules, may_hide=place.hidden)
    return submit(
        request,
        seat,
        form,
        lambda values: services.edit_place(seat, number, **values | secrets_in(values)),
        home=seat.url_to("map"),
        template="campaigns/map/place.html",
        title=place.name,
        place=place,
        section="map",
    )


@game_master
def remove_place(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    home = seat.url_to("map")
    return tap(request, seat, lambda: services.remove_place(seat, number), home, home)


@game_master
def choose_start(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    home = seat.url_to("map")
    return tap(request, seat, lambda: services.choose_start(seat, number), home, home)
