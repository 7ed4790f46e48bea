"""Lays a timeline out as line charts. The template draws them, and so escapes every name."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

from campaigns.seasons.timeline import Point
from rules.engine.words import money

# The plot's edges within a view box of 320 by 200.
_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 310, 10, 174
_MOST_GAPS = 4
_MOST_MARKS = 8
# Each line has its own mark and dashes as well as its colour. Paths start at the point.
_MARKS = (
    "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
    "m-3.5-3.5h7v7h-7z",
    "m0-5 4.5 8h-9z",
    "m0-5 5 5-5 5-5-5z",
)
MOST_LINES = len(_MARKS)


class Line(NamedTuple):
    name: str
    colour: str
    mark: str
    points: str
    marked: list[tuple[int, int]]


class Chart(NamedTuple):
    title: str
    note: str
    # The height and label of each rule across it.
    ticks: list[tuple[int, str]]
    lines: list[Line]
    rows: list[tuple[Point, list[str]]]


def charts_of(posses: Sequence[tuple[str, str]], points: Sequence[Point]) -> list[Chart]:
    """`posses` are each one's name and colour."""
    return [
        _chart("Rating", "As each battle started.", money, posses, points),
        _chart("Cash", "After each battle's pay.", money, posses, points),
        _chart("Kills", "Made in battle, in all.", "{:,}".format, posses, points),
    ]


def scale(values: Sequence[int]) -> range:
    """Round figures that span the values and zero."""
    low, high = min(0, *values), max(1, *values)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(each for each in steps if each * _MOST_GAPS >= high - low)
    return range(low // step * step, high + step, step)


def _chart(
    title: str,
    note: str,
    say: Callable[[int], str],
    posses: Sequence[tuple[str, str]],
    points: Sequence[Point],
) -> Chart:
    table: list[list[int | None]] = [
        [getattr(each, title.lower()) if each else None for each in point.readings]
        for point in points
    ]
    ticks = scale([value for row in table for value in row if value is not None])

    def x(point: Point) -> int:
        return _LEFT + (_RIGHT - _LEFT) * (point.place - 1) // max(points[-1].place - 1, 1)

    def y(value: int) -> int:
        return _BOTTOM - (_BOTTOM - _TOP) * (value - ticks[0]) // (ticks[-1] - ticks[0])

    lines = []
    for (name, colour), mark, column in zip(posses, _MARKS, zip(*table, strict=True), strict=False):
        path = [(x(at), y(n)) for at, n in zip(points, column, strict=True) if n is not None]
        marked = path[:: -(len(path) // _MOST_MARKS + 1)]
        lines.append(Line(name, colour, mark, " ".join(f"{a},{b}" for a, b in path), marked))
    rows = [
        (point, ["" if value is None else say(value) for value in row])
        for point, row in zip(points, table, strict=True)
    ]
    return Chart(title, note, [(y(tick), say(tick)) for tick in ticks], lines, rows)
