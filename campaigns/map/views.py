"""The map's pages, for everyone in the campaign."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.map.atlas import (
    Atlas,
    battles_on,
    has_been_travelled,
    load_atlas,
    posses_on,
    route_of,
)
from campaigns.map.drawing import draw, draw_country
from campaigns.map.forms import PaintForm, RegionForm
from campaigns.models import Battle
from campaigns.models.map import Place
from posses.core.seats import Seat, seated
from posses.core.submitting import Values
from posses.models import Posse
from rules.engine.refusal import Refusal
from trailboss.text.sorting import name_key

_BATTLES_SHOWN = 10


@seated
def map_page(request: HttpRequest, seat: Seat) -> HttpResponse:
    atlas = load_atlas(seat.world)
    if atlas is None:
        return _country(request, seat, None)
    posses, typed = posses_on(seat.world), request.GET.get("at", "").strip()
    context: Values = {"seat": seat, "section": "map", "typed": typed, "edits": _edits(seat)}
    try:
        if typed:
            context["hex"] = _hex(seat, atlas, posses, atlas.find(typed))
    except Refusal as refusal:
        context["not_found"] = str(refusal)
    # A tap needs only the panel, which is a small part of the page.
    if request.headers.get("HX-Target") == "hex":
        return render(request, "campaigns/map/hex.html", context)
    own = next((posse.number for posse in posses if posse.owner_id == seat.user.pk), 0)
    places: list[dict[str, Any]] = [
        {"place": each, "hex": atlas.grid.name(each.cell), "starts": each.cell == atlas.row.start}
        for each in sorted(atlas.places, key=lambda place: name_key(place.name))
    ]
    context |= {
        "chart": draw(seat.world, atlas, focus=own),
        "posses": [_whereabouts(atlas, posse) for posse in posses],
        "towns": [each for each in places if each["place"].kind == Place.Kind.TOWN],
        "notes": [each for each in places if each["place"].kind == Place.Kind.NOTE],
        "paint_form": PaintForm(seat.world.rules),
    }
    return render(request, "campaigns/map/map.html", context)


@seated
def country(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _country(request, seat, load_atlas(seat.world))


def _edits(seat: Seat) -> bool:
    return seat.is_game_master and not seat.world.archived


def _country(request: HttpRequest, seat: Seat, atlas: Atlas | None) -> HttpResponse:
    chosen = atlas.row.region if atlas else ""
    context = {
        "seat": seat,
        "section": "map",
        "chart": draw_country(seat.world, chosen),
        "opened": atlas is not None,
        "form": RegionForm() if _edits(seat) and not has_been_travelled(seat.world) else None,
    }
    return render(request, "campaigns/map/country.html", context)


def _whereabouts(atlas: Atlas, posse: Posse) -> dict[str, Any]:
    route = route_of(posse)
    bound = atlas.name(route[-1]) if route else ""
    return {"posse": posse, "at": atlas.name(atlas.cell_of(posse)), "bound": bound}


def _hex(seat: Seat, atlas: Atlas, posses: list[Posse], cell: int) -> dict[str, Any]:
    town, open_to_ride = atlas.towns.get(cell), atlas.costs[cell] and not seat.world.archived
    latest = battles_on(seat.world).filter(cell=cell).order_by(*(f"-{f}" for f in Battle.ORDER))
    return {
        "code": atlas.grid.name(cell),
        "name": town.name if town else atlas.grid.name(cell),
        "town": town,
        "starts": cell == atlas.row.start,
        "terrain": atlas.terrain(cell),
        "notes": [each for each in atlas.places if each.cell == cell and each != town],
        "here": [posse for posse in posses if atlas.cell_of(posse) == cell],
        "riders": [
            posse
            for posse in posses
            if open_to_ride and seat.keeps(posse) and atlas.cell_of(posse) != cell
        ],
        "battles": latest[:_BATTLES_SHOWN],
    }
