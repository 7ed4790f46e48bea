"""A map of pointy-topped hexes, whose odd rows lie half a hex to the right.

A hex is one number: its row times the columns, plus its column.
"""

import heapq
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_uppercase


@dataclass(frozen=True, slots=True)
class Grid:
    columns: int
    rows: int
    # From one hex's centre to the next.
    hex_miles: int

    def neighbours(self, cell: int) -> Iterator[int]:
        row, column = divmod(cell, self.columns)
        left = column - 1 + row % 2
        around = [(row, column - 1), (row, column + 1)]
        around += [(row + down, left + right) for down in (-1, 1) for right in (0, 1)]
        for y, x in around:
            if 0 <= y < self.rows and 0 <= x < self.columns:
                yield y * self.columns + x

    def name(self, cell: int) -> str:
        """Columns are lettered as in a spreadsheet, and rows count from 1: "K12"."""
        row, column = divmod(cell, self.columns)
        first, last = divmod(column, len(ascii_uppercase))
        return f"{ascii_uppercase[first - 1] if first else ''}{ascii_uppercase[last]}{row + 1}"

    def named(self, name: str) -> int | None:
        found = re.fullmatch(r"([A-Z]{1,2}) ?([0-9]{1,3})", name.strip().upper())
        if not found:
            return None
        column = 0
        for letter in found[1]:
            column = column * len(ascii_uppercase) + ascii_uppercase.index(letter) + 1
        row = int(found[2])
        inside = column <= self.columns and 1 <= row <= self.rows
        return (row - 1) * self.columns + column - 1 if inside else None


def quickest_route(
    grid: Grid, costs: Sequence[int | None], start: int, goal: int
) -> list[int] | None:
    """The hexes entered, in order. `costs` are for entering each hex, and None bars it."""
    came_from, frontier = {start: start}, [(0, 0, start)]
    # Of routes equally quick, the one of fewer hexes.
    best = {start: (0, 0)}
    while frontier:
        cost, steps, cell = heapq.heappop(frontier)
        if cell == goal:
            route = []
            while cell != start:
                route.append(cell)
                cell = came_from[cell]
            return route[::-1]
        if (cost, steps) > best[cell]:
            continue
        for onward in grid.neighbours(cell):
            if (toll := costs[onward]) is not None:
                reach = cost + toll, steps + 1
                if onward not in best or reach < best[onward]:
                    best[onward], came_from[onward] = reach, cell
                    heapq.heappush(frontier, (*reach, onward))
    return None
