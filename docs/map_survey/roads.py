"""Puts towns on hexes, and lays the roads between them."""

import math
from itertools import pairwise

from campaigns.map.legend import OFF_MAP, WATER
from docs.map_survey.geometry import distance_to_segment
from docs.map_survey.plans import Plan
from rules.engine.hexes import quickest_route

# What a hex costs to build on. Water is dear, so that only a narrow stretch is bridged.
BUILDING = {"p": 24, "d": 24, "f": 26, "s": 28, "j": 28, "m": 36, "w": 120}
# Not much cheaper than new road, or every link would go the long way round by the old ones.
ALREADY_BUILT = 22
# Roads side by side would read as one blot.
BESIDE_A_ROAD = 8


def site_towns(plan: Plan, terrain: list[str]) -> dict[str, int]:
    """On the nearest dry hex: a port's own is often mostly sea."""
    free = [cell for cell in plan.frame.cells if terrain[cell] not in (WATER, OFF_MAP)]
    towns = {}
    for name, place in plan.towns.items():
        point = plan.frame.project(place)
        _, towns[name] = min((math.dist(plan.frame.centre(cell), point), cell) for cell in free)
        free.remove(towns[name])
    return towns


def lay_roads(plan: Plan, terrain: list[str], towns: dict[str, int]) -> set[int]:
    frame, built = plan.frame, set(towns.values())
    for origin, goal in (leg for road in plan.roads for leg in pairwise(road)):
        ends = frame.centre(towns[origin]), frame.centre(towns[goal])
        costs: list[int | None] = []
        for cell in frame.cells:
            if cell in built:
                costs.append(ALREADY_BUILT)
            elif terrain[cell] == OFF_MAP:
                costs.append(None)
            else:
                crowding = BESIDE_A_ROAD * len(built.intersection(frame.grid.neighbours(cell)))
                # Among routes of as many hexes, this picks the straight one over a dog-leg.
                straying = round(distance_to_segment(frame.centre(cell), *ends) / 3)
                costs.append(BUILDING[terrain[cell]] + crowding + straying)
        route = quickest_route(frame.grid, costs, towns[origin], towns[goal])
        if route is None:
            raise ValueError(f"No road can join {origin} to {goal}.")
        built.update(route)
    return built
