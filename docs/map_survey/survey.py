"""One map's file, from its plan."""

from typing import Any

from campaigns.map.legend import ROAD
from campaigns.map.shapes import HEX_WIDTH
from docs.map_survey.borders import Borders
from docs.map_survey.geometry import area, clip_line, clip_ring, simplify, svg_path
from docs.map_survey.labels import place_labels
from docs.map_survey.plans import Plan
from docs.map_survey.roads import lay_roads, site_towns
from docs.map_survey.terrain import paint

# In SVG units: how far a line may stray when simplified, and the least island worth drawing.
TOLERANCE, SMALLEST_ISLAND = 0.4, 6


def survey(plan: Plan, borders: Borders, country: Plan) -> dict[str, Any]:
    frame, grid = plan.frame, plan.frame.grid
    # Past the frame, so that the cut is never taken for a coast.
    bounds = frame.box(HEX_WIDTH)
    clipped = (clip_ring(frame.trace(ring), bounds) for ring in borders.land)
    land = [simplify(ring, TOLERANCE) for ring in clipped if ring and area(ring) > SMALLEST_ISLAND]
    state_lines = [
        simplify(piece, TOLERANCE)
        for line in borders.state_lines
        for piece in clip_line(frame.trace(line), bounds)
    ]
    terrain = paint(plan, land)
    towns = site_towns(plan, terrain)
    roads = lay_roads(plan, terrain, towns)
    marks = "".join(ROAD if cell in roads else terrain[cell] for cell in frame.cells)
    data = {
        "name": plan.name,
        "about": plan.about,
        "columns": grid.columns,
        "rows": grid.rows,
        "hex_miles": grid.hex_miles,
        "terrain": [marks[first : first + grid.columns] for first in frame.cells[:: grid.columns]],
        "ground": {cell: terrain[cell] for cell in sorted(roads)},
        "towns": [{"name": name, "cell": cell} for name, cell in sorted(towns.items())],
        "start": towns[plan.start],
        "land": svg_path(land, closed=True),
        "states": svg_path(state_lines, closed=False),
        "labels": place_labels(plan, towns, borders.states),
    }
    if plan is not country:
        corners = [(0, 0), (frame.width, 0), (frame.width, frame.height), (0, frame.height)]
        outline = country.frame.trace([frame.unproject(corner) for corner in corners])
        data["outline"] = svg_path([outline], closed=True)
    return data
