"""Each hex's terrain, before any road is laid."""

import math
from random import Random

from campaigns.map.legend import OFF_MAP, WATER
from campaigns.map.shapes import HEX_WIDTH
from docs.map_survey.geometry import Line, Point, distance_to_line, encloses
from docs.map_survey.plans import Plan

# How far a hex may look from its centre for its terrain, which frays straight edges.
FRAY = 0.35 * HEX_WIDTH
# The ocean is drawn no further than this from land, in miles.
OFFSHORE = 230
# A hex's centre and a ring about it: most of them decide between land and sea.
SOUNDINGS = [(0.0, 0.0)] + [
    (6 * math.cos(turn * math.pi / 3), 6 * math.sin(turn * math.pi / 3)) for turn in range(6)
]


def paint(plan: Plan, land: list[Line]) -> list[str]:
    frame, dice = plan.frame, Random(plan.name)
    shapes = [(feature, frame.trace(feature.points)) for feature in reversed(plan.features)]
    abroad = [frame.trace(ring) for ring in plan.abroad]

    def ashore(centre: Point) -> str:
        frayed = centre[0] + dice.uniform(-FRAY, FRAY), centre[1] + dice.uniform(-FRAY, FRAY)
        for feature, shape in shapes:
            # Fraying would leave gaps in a river and move a small lake.
            point = centre if feature.mark == WATER else frayed
            if feature.miles is None:
                if encloses([shape], point):
                    return feature.mark
            elif distance_to_line(point, shape) <= feature.miles * frame.per_mile / 2:
                return feature.mark
        return plan.base

    def mark(centre: Point) -> str:
        # Thrown for every hex, so that a change to the coast refrays nothing inland.
        terrain = ashore(centre)
        dry = sum(encloses(land, (centre[0] + dx, centre[1] + dy)) for dx, dy in SOUNDINGS)
        if dry > len(SOUNDINGS) / 2:
            return terrain
        if encloses(abroad, centre):
            return terrain if dry > 1 else OFF_MAP
        near = any(distance_to_line(centre, ring) <= OFFSHORE * frame.per_mile for ring in land)
        return WATER if near else OFF_MAP

    return [mark(frame.centre(cell)) for cell in frame.cells]
