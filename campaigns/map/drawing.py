"""A map as `templates/campaigns/map/chart.html` draws it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import Count

from campaigns.map import shapes
from campaigns.map.atlas import Atlas, battles_on, posses_on
from campaigns.map.region import COUNTRY, region_under, regions
from campaigns.map.scenery import looks_of, scenery_of
from campaigns.models.map import Place
from posses.models import Posse, World

_WEST_COAST = 5 * shapes.HEX_WIDTH


def draw(
    world: World,
    atlas: Atlas,
    *,
    focus: int = 0,
    route: Sequence[int] = (),
    trail: Sequence[Sequence[int]] = (),
    marks: Sequence[int] = (),
) -> dict[str, Any]:
    """`focus` is a posse's number, and `route` leads on from where that posse stands."""
    grid = atlas.grid
    camps = defaultdict(list)
    for posse in sorted(posses_on(world), key=lambda posse: posse.number != focus):
        camps[atlas.cell_of(posse)].append(posse)
    home = [cell for cell, posses in camps.items() if posses[0].number == focus]
    if route and home and route[0] != home[0]:
        route = [*home, *route]
    fought = battles_on(world).order_by("cell").values_list("cell").annotate(Count("pk"))
    framed = [*home, *route, *marks] or list(camps) or [atlas.row.start]
    xs, ys = zip(*(shapes.centre(grid, cell) for cell in framed), strict=True)
    return _ground(atlas) | {
        "frame": f"{shapes.pair((min(xs), min(ys)))} {shapes.pair((max(xs), max(ys)))}",
        "route": shapes.line(grid, route),
        "goal": _at(atlas, route[-1]) if route else "",
        "trail": "".join(shapes.line(grid, cells) for cells in trail),
        "marks": "".join(shapes.outline(grid, [cell]) for cell in marks),
        "battles": [(_at(atlas, cell), count) for cell, count in fought if cell is not None],
        # The focus comes last, to lie on top.
        "camps": [_camp(atlas, cell, camps[cell], focus) for cell in reversed(camps)],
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
    return _ground(Atlas(country.as_map(), world.rules, towns)) | {"frames": frames}


def _at(atlas: Atlas, cell: int) -> str:
    return shapes.pair(shapes.centre(atlas.grid, cell))


def _camp(atlas: Atlas, cell: int, posses: list[Posse], focus: int) -> dict[str, Any]:
    return {
        "at": _at(atlas, cell),
        "name": posses[0].name,
        "others": len(posses) - 1,
        "focus": posses[0].number == focus,
    }


def _ground(atlas: Atlas) -> dict[str, Any]:
    grid, region, looks = atlas.grid, region_under(atlas.row), looks_of(atlas)
    scenery = scenery_of(atlas)
    width, height = shapes.extent(grid)
    shown = [
        (looks[mark], each) for mark, each in atlas.terrains.items() if mark in atlas.row.hexes
    ]
    # Where names collide the earlier one shows, so the start comes first.
    towns = sorted(atlas.towns.values(), key=lambda town: town.cell != atlas.row.start)
    notes = {place.cell: place for place in atlas.places if place.kind == Place.Kind.NOTE}
    return {
        "key": f"{atlas.row.world_id}-{atlas.row.region}",
        "name": region.name if region else "The map",
        "grid": grid,
        "width": f"{width:g}",
        "height": f"{height:g}",
        "scenery": scenery,
        "land": region.land if region else scenery.bounds,
        "states": region.states if region else "",
        "labels": region.labels if region else [],
        "towns": [(_at(atlas, town.cell), town) for town in towns],
        "notes": [(_at(atlas, cell), note) for cell, note in notes.items()],
        "legend": sorted(
            shown, key=lambda each: (each[1].cost is None, each[1].cost, each[1].name)
        ),
    }
