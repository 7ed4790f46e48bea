"""Finds room for the names of states, ranges and seas, clear of towns and of each other."""

import math
from collections.abc import Iterable
from typing import TypedDict

from campaigns.map.shapes import HEX_WIDTH
from docs.map_survey.geometry import (
    Box,
    Line,
    Point,
    clip_ring,
    encloses,
    overlap,
    simplify,
    within,
)
from docs.map_survey.plans import Plan

# Generous guesses at the type, in SVG units. A state's name is set in spaced capitals.
LETTER, CAPITAL, LINE = 6, 8.5, 12
# A label goes no further than this from the place that it names.
LEEWAY = 2.5 * HEX_WIDTH


class Label(TypedDict):
    text: str
    x: int
    y: int
    kind: str


def place_labels(plan: Plan, towns: dict[str, int], states: dict[str, list[Line]]) -> list[Label]:
    """A state too small or too crowded for its name goes without."""
    frame, labels = plan.frame, []
    page = frame.box(-HEX_WIDTH / 2)
    # A town's name may be set above it or below.
    taken = [_box(frame.centre(cell), len(name) * LETTER, 3 * LINE) for name, cell in towns.items()]
    spots = [(x, y) for x in range(0, int(frame.width), 5) for y in range(0, int(frame.height), 5)]

    def place(text: str, kind: str, width: float, choices: Iterable[tuple[int, int]]) -> bool:
        for x, y in choices:
            box = _box((x, y), width, LINE)
            fits = within(page, box[:2]) and within(page, box[2:])
            if fits and not any(overlap(box, other) for other in taken):
                taken.append(box)
                labels.append(Label(text=text, x=x, y=y, kind=kind))
                return True
        return False

    def nearest(point: Point, reach: float) -> list[tuple[int, int]]:
        ranked = sorted((gap, spot) for spot in spots if (gap := math.dist(spot, point)) <= reach)
        return [spot for _, spot in ranked]

    for kind, places in plan.labels.items():
        for text, at in places.items():
            if not place(text, kind, len(text) * LETTER, nearest(frame.project(at), LEEWAY)):
                raise ValueError(f'There is no room for "{text}" on {plan.name}.')

    for name, outlines in sorted(states.items()):
        clipped = (clip_ring(frame.trace(ring), page) for ring in outlines)
        rings = [simplify(ring, 2) for ring in clipped if ring]
        inside = {spot for spot in spots if encloses(rings, spot)}
        if not inside:
            continue
        middle = sum(x for x, _ in inside) / len(inside), sum(y for _, y in inside) / len(inside)
        width = len(name) * CAPITAL
        half = 5 * round(width / 10)
        roomy = (
            (x, y)
            for x, y in nearest(middle, math.inf)
            if all((x + dx, y + dy) in inside for dx in (-half, 0, half) for dy in (-5, 5))
        )
        place(name, "state", width, roomy)
    return labels


def _box(middle: Point, width: float, height: float) -> Box:
    x, y = middle
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2
