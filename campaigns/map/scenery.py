"""The ground itself, as a few merged paths."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache

from campaigns.map import shapes
from campaigns.map.hex_map import HexMap
from campaigns.map.legend import LEGEND, OFF_MAP, PLAINS, ROAD, WATER
from campaigns.map.region import Region, region_under
from rules.engine.hexes import Grid

# The looks that a club's own terrains take in turn.
_OWN_LOOKS = 4


@dataclass(frozen=True, slots=True)
class Scenery:
    # Each a look and its path. The coastline trims `inland`, and covers `offshore`.
    inland: list[tuple[str, str]]
    offshore: list[tuple[str, str]]
    roads: str
    # Round every hex that is on the map.
    bounds: str


def looks_of(hex_map: HexMap) -> dict[str, str]:
    """The name of each terrain's colour and pattern, by its character."""
    own = sorted(hex_map.row.legend.keys() - LEGEND.keys())
    return LEGEND | {mark: f"own-{place % _OWN_LOOKS}" for place, mark in enumerate(own)}


def scenery_of(hex_map: HexMap) -> Scenery:
    looks = tuple(looks_of(hex_map).items())
    return _scenery(hex_map.grid, hex_map.row.hexes, looks, region_under(hex_map.row))


@cache
def _ashore(grid: Grid, region: Region) -> frozenset[int]:
    return shapes.inside(grid, region.land)


def _under_road(region: Region | None, cell: int) -> str:
    if region is None:
        return PLAINS
    row, column = divmod(cell, region.columns)
    mark = region.ground.get(str(cell), region.terrain[row][column])
    return PLAINS if mark in (ROAD, OFF_MAP) else mark


def _open_sea(grid: Grid, ground: dict[int, str]) -> set[int]:
    """Hexes off the map that are nearer to an ocean than to any land or lake."""
    ocean = [cell for cell, mark in ground.items() if mark == WATER and _on_edge(grid, cell)]
    is_sea = dict.fromkeys(ground, False) | dict.fromkeys(ocean, True)
    for cell in ocean:
        for other in grid.neighbours(cell):
            if ground.get(other) == WATER and not is_sea[other]:
                is_sea[other] = True
                ocean.append(other)
    reached = list(ground)
    for cell in reached:
        for other in grid.neighbours(cell):
            if other not in is_sea:
                is_sea[other] = is_sea[cell]
                reached.append(other)
    return {cell for cell, sea in is_sea.items() if sea and cell not in ground}


def _on_edge(grid: Grid, cell: int) -> bool:
    row, column = divmod(cell, grid.columns)
    return row == grid.rows - 1 or column in (0, grid.columns - 1)


@lru_cache(maxsize=32)
def _scenery(
    grid: Grid, hexes: str, looks: tuple[tuple[str, str], ...], region: Region | None
) -> Scenery:
    ground = {
        cell: _under_road(region, cell) if mark == ROAD else mark
        for cell, mark in enumerate(hexes)
        if mark != OFF_MAP
    }
    ashore = (_ashore(grid, region) if region else frozenset(ground)) & ground.keys()
    inland: dict[str, set[int]] = defaultdict(set)
    offshore: dict[str, set[int]] = defaultdict(set)
    for cell, mark in ground.items():
        (inland if cell in ashore else offshore)[mark].add(cell)
    # Land and sea each spill a hex over the coastline, so that they meet exactly on it.
    for cell in ashore:
        for beyond in set(grid.neighbours(cell)) - ashore:
            if ground.get(beyond) == WATER:
                offshore[WATER].add(cell)
            wet = ground.get(beyond, WATER) == WATER
            inland[ground[cell if wet else beyond]].add(beyond)
    offshore[WATER] |= _open_sea(grid, ground)
    look = dict(looks)

    def layers(cells: dict[str, set[int]]) -> list[tuple[str, str]]:
        water_first = sorted(cells, key=lambda mark: (mark != WATER, mark))
        return [
            (look[mark], shapes.patches(grid, cells[mark])) for mark in water_first if cells[mark]
        ]

    # Plains are the land's own colour, and show wherever nothing else is drawn.
    inland.pop(PLAINS, None)
    paved = {cell for cell, mark in enumerate(hexes) if mark == ROAD}
    return Scenery(
        layers(inland), layers(offshore), shapes.roads(grid, paved), shapes.outline(grid, ground)
    )
