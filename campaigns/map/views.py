"""The map's pages, for everyone in the campaign."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.map.drawing import draw, draw_country
from campaigns.map.forms import PaintForm, RegionForm
from campaigns.map.hex_map import (
    HexMap,
    battles_on,
    has_been_travelled,
    load_map,
    posses_on,
    route_of,
)
from campaigns.map.sites import claims_on, jobs_on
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
    hex_map = load_map(seat.world)
    if hex_map is None:
        return _country(request, seat, None)
    posses, typed = posses_on(seat.world), request.GET.get("at", "").strip()
    context: Values = {"seat": seat, "section": "map", "typed": typed, "edits": _edits(seat)}
    try:
        if typed:
            context["hex"] = _hex(seat, hex_map, posses, hex_map.find(typed))
    except Refusal as refusal:
        context["not_found"] = str(refusal)
    # A tap needs only the panel, which is a small part of the page.
    if request.headers.get("HX-Target") == "hex":
        return render(request, "campaigns/map/hex.html", context)
    own = next((posse.number for posse in posses if posse.owner_id == seat.user.pk), 0)
    places: list[dict[str, Any]] = [
        {
            "place": each,
            "hex": hex_map.grid.name(each.cell),
            "starts": each.cell == hex_map.row.start,
        }
        for each in sorted(hex_map.places, key=lambda place: name_key(place.name))
    ]
    context |= {
        "chart": draw(seat.world, hex_map, focus=own, everyones_trails=True),
        "posses": [_whereabouts(hex_map, posse) for posse in posses],
        "towns": [each for each in places if each["place"].kind == Place.Kind.TOWN],
        "notes": [each for each in places if each["place"].kind == Place.Kind.NOTE],
        "hidden": _hidden(seat, hex_map),
        "paint_form": PaintForm(seat.world.rules),
    }
    return render(request, "campaigns/map/map.html", context)


@seated
def country(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _country(request, seat, load_map(seat.world))


def _edits(seat: Seat) -> bool:
    return seat.is_game_master and not seat.world.archived


def _country(request: HttpRequest, seat: Seat, hex_map: HexMap | None) -> HttpResponse:
    chosen = hex_map.row.region if hex_map else ""
    context = {
        "seat": seat,
        "section": "map",
        "chart": draw_country(seat.world, chosen),
        "opened": hex_map is not None,
        "form": RegionForm() if _edits(seat) and not has_been_travelled(seat.world) else None,
    }
    return render(request, "campaigns/map/country.html", context)


def _hidden(seat: Seat, hex_map: HexMap) -> list[tuple[Place, str]]:
    found = Place.objects.filter(world=seat.world, void=False, hidden=True)
    return [(each, hex_map.grid.name(each.cell)) for each in found] if _edits(seat) else []


def _whereabouts(hex_map: HexMap, posse: Posse) -> dict[str, Any]:
    route = route_of(posse)
    bound = hex_map.name(route[-1]) if route else ""
    return {"posse": posse, "at": hex_map.name(hex_map.cell_of(posse)), "bound": bound}


def _hex(seat: Seat, hex_map: HexMap, posses: list[Posse], cell: int) -> dict[str, Any]:
    town, open_to_ride = hex_map.towns.get(cell), hex_map.costs[cell] and not seat.world.archived
    latest = battles_on(seat.world).filter(cell=cell).order_by(*(f"-{f}" for f in Battle.ORDER))
    kept = [posse.number for posse in posses if seat.keeps(posse)]
    return {
        "code": hex_map.grid.name(cell),
        "name": town.name if town else hex_map.grid.name(cell),
        "town": town,
        "starts": cell == hex_map.row.start,
        "terrain": hex_map.terrain(cell),
        "notes": [each for each in hex_map.places if each.cell == cell and each != town],
        "here": [posse for posse in posses if hex_map.cell_of(posse) == cell],
        "riders": [
            posse
            for posse in posses
            if open_to_ride and seat.keeps(posse) and hex_map.cell_of(posse) != cell
        ],
        "jobs": [job for job in jobs_on(seat.world, kept) if job.cell == cell],
        "claims": [pair for pair in claims_on(seat.world, posses) if pair[0].cell == cell],
        "battles": latest[:_BATTLES_SHOWN],
    }
