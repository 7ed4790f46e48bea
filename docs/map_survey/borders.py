"""The lower 48 states, read from us-atlas's TopoJSON as longitudes and latitudes."""

import json
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Any

from docs.map_survey.geometry import Line, within

LOWER_48 = (-126, 24, -66, 50)


@dataclass(frozen=True)
class Borders:
    land: list[Line]
    state_lines: list[Line]
    states: dict[str, list[Line]]


def read_borders(path: Path) -> Borders:
    topology = json.loads(path.read_text(encoding="utf-8"))
    (scale_x, scale_y), (west, south) = (topology["transform"][k] for k in ("scale", "translate"))
    arcs: list[Line] = []
    for steps in topology["arcs"]:
        xs, ys = (accumulate(axis) for axis in zip(*steps, strict=True))
        arcs.append(
            [(west + x * scale_x, south + y * scale_y) for x, y in zip(xs, ys, strict=True)]
        )

    def arc(index: int) -> Line:
        return arcs[index] if index >= 0 else arcs[~index][::-1]

    def rings(shape: dict[str, Any]) -> list[list[int]]:
        polygons = shape["arcs"] if shape["type"] == "MultiPolygon" else [shape["arcs"]]
        return [r for polygon in polygons for r in polygon if within(LOWER_48, arc(r[0])[0])]

    def trace(shape: dict[str, Any]) -> list[Line]:
        return [[point for index in ring for point in arc(index)[1:]] for ring in rings(shape)]

    states = topology["objects"]["states"]["geometries"]
    land = trace(topology["objects"]["nation"]["geometries"][0])
    if not land:
        raise ValueError("its points are not longitudes and latitudes")
    uses = Counter(max(i, ~i) for state in states for ring in rings(state) for i in ring)
    return Borders(
        land=land,
        state_lines=[arcs[index] for index, count in sorted(uses.items()) if count > 1],
        states={state["properties"]["name"]: trace(state) for state in states if rings(state)},
    )
