"""A map as `templates/campaigns/map/chart.html` draws it."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Count

from campaigns.map import shapes
from campaigns.map.hex_map import HexMap, battles_on, posses_on, route_of
from campaigns.map.region import COUNTRY, region_under, regions
from campaigns.map.scenery import looks_of, scenery_of
from campaigns.map.sites import claims_on, jobs_on
from campaigns.models.map import Leg, Place
from posses.models import Posse, World
from trailboss.grouping import grouped

_TRAILS_LAST = timedelta(days=30)
_WEST_COAST = 5 * shapes.HEX_WIDTH


def draw(
    world: World,
    hex_map: HexMap,
    *,
    focus: int = 0,
    route: Sequence[int] = (),
    trail: Sequence[Sequence[int]] = (),
    marks: Sequence[int] = (),
    everyones_trails: bool = False,
) -> dict[str, Any]:
    """`focus` is a posse's number, and `route` leads on from where that posse stands."""
    grid = hex_map.grid
    camps = defaultdict(list)
    posses = posses_on(world)
    for posse in sorted(posses, key=lambda posse: posse.number != focus):
        camps[hex_map.cell_of(posse)].append(posse)
    home = [cell for cell, camp in camps.items() if camp[0].number == focus]
    if route and home and route[0] != home[0]:
        route = [*home, *route]
    fought = battles_on(world).order_by("cell").values_list("cell").annotate(Count("pk"))
    framed = [*home, *route, *marks] or list(camps) or [hex_map.row.start]
    xs, ys = zip(*(shapes.centre(grid, cell) for cell in framed), strict=True)
    return _ground(hex_map) | {
        "frame": f"{shapes.pair((min(xs), min(ys)))} {shapes.pair((max(xs), max(ys)))}",
        "jobs": {_at(hex_map, job.cell or 0): job for job in jobs_on(world, [focus])}.items(),
        "claims": [
            (_at(hex_map, c.cell or 0), c, holder) for c, holder in claims_on(world, posses)
        ],
        "trails": _trails(world, hex_map, posses) if everyones_trails else [],
        "route": shapes.line(grid, route),
        "goal": _at(hex_map, route[-1]) if route else "",
        "trail": "".join(shapes.line(grid, cells) for cells in trail),
        "marks": "".join(shapes.outline(grid, [cell]) for cell in marks),
        "battles": [(_at(hex_map, cell), count) for cell, count in fought if cell is not None],
        # The focus comes last, to lie on top.
        "camps": [_camp(hex_map, cell, camps[cell], focus) for cell in reversed(camps)],
    }


def draw_country(world: World, chosen: str = "") -> dict[str, Any]:
    """The whole country, with each region's frame on it."""
    country = regions()[COUNTRY]
    towns = [Place(kind=Place.Kind.TOWN, name=t["name"], cell=t["cell"]) for t in country.towns]
    frames = []
    for region in regions().values():
        if region.outline and region is not country:
            xs, ys = zip(*shapes.polygons(region.outline)[0], strict=True)
            # A name centred on the west coast would run off the map.
            west = min(xs) < _WEST_COAST
            at = shapes.pair((min(xs) if west else (min(xs) + max(xs)) / 2, min(ys)))
            frames.append(
                {"region": region, "at": at, "west": west, "chosen": region.slug == chosen}
            )
    return _ground(HexMap(country.as_map(), world.rules, towns)) | {"frames": frames}


def _trails(world: World, hex_map: HexMap, posses: list[Posse]) -> list[tuple[str, str, str]]:
    """Each posse's colour, where it has lately ridden, and its way ahead."""
    lately = Leg.objects.filter(world=world, void=False, date__gte=world.date - _TRAILS_LAST)
    legs = grouped(lately.values_list("posse", "cells"), lambda row: row[0])
    return [
        (
            posse.colour,
            "".join(shapes.line(hex_map.grid, cells) for _, cells in legs[posse.pk]),
            shapes.line(hex_map.grid, [hex_map.cell_of(posse), *route_of(posse)])
            * bool(route_of(posse)),
        )
        for posse in posses
        if legs[posse.pk] or route_of(posse)
    ]


def _at(hex_map: HexMap, cell: int) -> str:
    return shapes.pair(shapes.centre(hex_map.grid, cell))


def _camp(hex_map: HexMap, cell: int, posses: list[Posse], focus: int) -> dict[str, Any]:
    return {
        "at": _at(hex_map, cell),
        "name": posses[0].name,
        "colour": posses[0].colour,
        "others": len(posses) - 1,
        "focus": posses[0].number == focus,
    }


def _ground(hex_map: HexMap) -> dict[str, Any]:
    grid, region, looks = hex_map.grid, region_under(hex_map.row), looks_of(hex_map)
    scenery = scenery_of(hex_map)
    width, height = shapes.extent(grid)
    shown = [
        (looks[mark], each) for mark, each in hex_map.terrains.items() if mark in hex_map.row.hexes
    ]
    # Where names collide the earlier one shows, so the start comes first.
    towns = sorted(hex_map.towns.values(), key=lambda town: town.cell != hex_map.row.start)
    notes = {place.cell: place for place in hex_map.places if place.kind == Place.Kind.NOTE}
    return {
        "key": f"{hex_map.row.world_id}-{hex_map.row.region}",
        "name": region.name if region else "The map",
        "grid": grid,
        "width": f"{width:g}",
        "height": f"{height:g}",
        "scenery": scenery,
        "land": region.land if region else scenery.bounds,
        "states": region.states if region else "",
        "labels": region.labels if region else [],
        "towns": [(_at(hex_map, town.cell), town) for town in towns],
        "notes": [(_at(hex_map, cell), note) for cell, note in notes.items()],
        "legend": sorted(
            shown, key=lambda each: (each[1].cost is None, each[1].cost, each[1].name)
        ),
    }
