"""Points, lines and rings on a plane."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

Point = tuple[float, float]
Line = list[Point]
# Left, top, right, bottom.
Box = tuple[float, float, float, float]


def distance_to_segment(point: Point, a: Point, b: Point) -> float:
    dx, dy = b[0] - a[0], b[1] - a[1]
    along = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
    along = min(1, max(0, along))
    return math.dist(point, (a[0] + along * dx, a[1] + along * dy))


def distance_to_line(point: Point, line: Line) -> float:
    """A line may be a single point."""
    return min(distance_to_segment(point, a, b) for a, b in pairwise([line[0], *line]))


def encloses(rings: Iterable[Line], point: Point) -> bool:
    """By the even-odd rule, so a ring within a ring is a hole."""
    x, y = point
    crossings = sum(
        (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
        for ring in rings
        for (ax, ay), (bx, by) in pairwise([ring[-1], *ring])
    )
    return crossings % 2 == 1


def area(ring: Line) -> float:
    return abs(sum(ax * by - bx * ay for (ax, ay), (bx, by) in pairwise([ring[-1], *ring]))) / 2


def within(box: Box, point: Point) -> bool:
    return box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]


def overlap(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def simplify(line: Line, tolerance: float) -> Line:
    """Douglas-Peucker."""
    if len(line) < 3:
        return line
    gap, index = max(
        (distance_to_segment(line[i], line[0], line[-1]), i) for i in range(1, len(line) - 1)
    )
    if gap <= tolerance:
        return [line[0], line[-1]]
    return simplify(line[: index + 1], tolerance)[:-1] + simplify(line[index:], tolerance)


def clip_ring(ring: Line, box: Box) -> Line:
    """Sutherland-Hodgman. Empty if nothing is left."""
    for side, limit in enumerate(box):
        axis, sign = side % 2, 1 if side < 2 else -1
        kept = []
        for a, b in pairwise(ring[-1:] + ring):
            depth_a, depth_b = sign * (a[axis] - limit), sign * (b[axis] - limit)
            if (depth_a >= 0) != (depth_b >= 0):
                kept.append(between(a, b, depth_a / (depth_a - depth_b)))
            if depth_b >= 0:
                kept.append(b)
        ring = kept
    return ring


def clip_line(line: Line, box: Box) -> list[Line]:
    """The pieces inside the box."""
    pieces: list[Line] = []
    for a, b in pairwise(line):
        enter, leave = 0.0, 1.0
        for side, limit in enumerate(box):
            axis, sign = side % 2, 1 if side < 2 else -1
            depth_a, depth_b = sign * (a[axis] - limit), sign * (b[axis] - limit)
            if depth_a < 0 and depth_b < 0:
                leave = -1
            elif depth_a < 0:
                enter = max(enter, depth_a / (depth_a - depth_b))
            elif depth_b < 0:
                leave = min(leave, depth_a / (depth_a - depth_b))
        if enter < leave:
            if enter or not pieces:
                pieces.append([between(a, b, enter)])
            pieces[-1].append(between(a, b, leave))
    return pieces


def between(a: Point, b: Point, share: float) -> Point:
    return a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])


def svg_path(lines: Sequence[Line], *, closed: bool) -> str:
    """Steps are relative, which is shorter, and between rounded points, so no error builds up."""
    parts = []
    for line in lines:
        tenths = [(round(x * 10), round(y * 10)) for x, y in line]
        steps = [(bx - ax, by - ay) for (ax, ay), (bx, by) in pairwise(tenths)]
        start, *rest = (f"{x / 10:g} {y / 10:g}" for x, y in (tenths[0], *steps))
        if rest := [step for step in rest if step != "0 0"]:
            parts.append(f"M{start}l{' '.join(rest)}{'z' if closed else ''}")
    return "".join(parts).replace(" -", "-")
