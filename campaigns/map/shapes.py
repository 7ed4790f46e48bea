"""Hexes as SVG paths. A hex is 20 units wide."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise

from rules.engine.hexes import Grid

HEX_WIDTH = 20
ROW_HEIGHT = 17.32
Point = tuple[float, float]
# Corners lie on a lattice of whole numbers, so that neighbours share theirs exactly.
_CORNERS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2))


def _on_lattice(grid: Grid, cell: int) -> Point:
    row, column = divmod(cell, grid.columns)
    return 2 * column + row % 2 + 1, 3 * row + 2


def _scaled(point: Point) -> Point:
    return point[0] * HEX_WIDTH / 2, point[1] * ROW_HEIGHT / 3


def _between(one: Point, other: Point) -> Point:
    return (one[0] + other[0]) / 2, (one[1] + other[1]) / 2


def pair(point: Point, origin: Point = (0, 0)) -> str:
    return f"{round(point[0] - origin[0], 2):g} {round(point[1] - origin[1], 2):g}"


def centre(grid: Grid, cell: int) -> Point:
    return _scaled(_on_lattice(grid, cell))


def extent(grid: Grid) -> Point:
    return _scaled((2 * grid.columns + 1, 3 * grid.rows + 1))


def _bled(grid: Grid, cell: int) -> Iterator[Point]:
    """A hex, and its copies just beyond the edge of the grid if it lies there."""
    row, column = divmod(cell, grid.columns)
    for y in range(row - (row == 0), row + 1 + (row == grid.rows - 1)):
        for x in range(column - (column == 0), column + 1 + (column == grid.columns - 1)):
            yield 2 * x + y % 2 + 1, 3 * y + 2


def _borders(centres: Iterable[Point]) -> Iterator[list[Point]]:
    """The corners round each patch of these hexes, and round each hole in one."""
    edges: set[tuple[Point, Point]] = set()
    for x, y in centres:
        edges.update(pairwise((x + right, y + down) for right, down in _CORNERS))
    onward = {start: end for start, end in edges if (end, start) not in edges}
    while onward:
        loop = [next(iter(onward))]
        while (corner := onward.pop(loop[-1])) != loop[0]:
            loop.append(corner)
        yield [_scaled(corner) for corner in loop]


def outline(grid: Grid, cells: Collection[int]) -> str:
    loops = _borders(_on_lattice(grid, cell) for cell in cells)
    return "".join(f"M{' '.join(map(pair, loop))}z" for loop in loops)


def patches(grid: Grid, cells: Collection[int]) -> str:
    """With round corners, and out to the frame. Relative steps repeat, so they compress well."""
    parts = []
    for loop in _borders(each for cell in cells for each in _bled(grid, cell)):
        first, *rest = (_between(*edge) for edge in pairwise([*loop, *loop[:2]]))
        steps = " ".join(pair(end, start) for start, end in pairwise(rest))
        parts.append(f"M{pair(first)}q{pair(loop[1], first)} {pair(rest[0], first)}t{steps}z")
    return "".join(parts)


def line(grid: Grid, cells: Sequence[int]) -> str:
    """From the first hex's centre to the last's, bending through those between."""
    points = [centre(grid, cell) for cell in cells]
    if len(points) < 2:
        return ""
    first, *middles = (_between(*step) for step in pairwise(points))
    bends = "".join(f"Q{pair(p)} {pair(m)}" for p, m in zip(points[1:], middles, strict=False))
    return f"M{pair(points[0])}L{pair(first)}{bends}L{pair(points[-1])}"


def roads(grid: Grid, cells: Collection[int]) -> str:
    """Every road hex joined to its neighbours, but for the level side of any triangle."""
    around = {cell: {each for each in grid.neighbours(cell) if each in cells} for cell in cells}
    parts = []
    for cell in sorted(cells):
        here = centre(grid, cell)
        ends = [
            _between(here, centre(grid, other))
            for other in sorted(around[cell])
            if abs(other - cell) > 1 or not around[cell] & around[other]
        ]
        if len(ends) == 2:
            parts.append(f"M{pair(ends[0])}q{pair(here, ends[0])} {pair(ends[1], ends[0])}")
        elif ends:
            parts += [f"M{pair(here)}l{pair(end, here)}" for end in ends]
        else:
            parts.append(f"M{pair(here)}m-6 0h12")
    return "".join(parts)


def polygons(path: str) -> list[list[Point]]:
    """The corners of a path of straight lines."""
    rings: list[list[Point]] = []
    x = y = 0.0
    for command, text in re.findall(r"([MLHVZmlhvz])([^A-Za-z]*)", path):
        numbers = [float(each) for each in re.findall(r"-?(?:\d*\.\d+|\d+)", text)]
        kind, relative = command.upper(), command.islower()
        if kind == "M":
            rings.append([])
        elif kind == "Z":
            x, y = rings[-1][0]
        while numbers:
            if kind != "V":
                x = numbers.pop(0) + x * relative
            if kind != "H":
                y = numbers.pop(0) + y * relative
            rings[-1].append((x, y))
    return rings


def inside(grid: Grid, path: str) -> frozenset[int]:
    """The hexes whose centres a path encloses."""
    heights = [centre(grid, row * grid.columns)[1] for row in range(grid.rows)]
    crossings = defaultdict(list)
    for ring in polygons(path):
        for (x, y), (to_x, to_y) in pairwise([*ring, ring[0]]):
            for row in range(bisect(heights, min(y, to_y)), bisect(heights, max(y, to_y))):
                crossings[row].append(x + (to_x - x) * (heights[row] - y) / (to_y - y))
    return frozenset(
        cell
        for row, across in crossings.items()
        for cell in range(row * grid.columns, (row + 1) * grid.columns)
        if sum(x < centre(grid, cell)[0] for x in across) % 2
    )
