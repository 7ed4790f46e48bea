"""Where a map lies on the globe: Albers's equal-area projection, in the SVG's units."""

import math
from dataclasses import dataclass

from campaigns.map.shapes import HEX_WIDTH, ROW_HEIGHT
from docs.map_survey.geometry import Box, Line, Point
from rules.engine.hexes import Grid

HEX_RADIUS = 11.55
EARTH_MILES = 3958.8
# The standard parallels of most printed maps of the USA.
_SOUTH, _NORTH = math.radians(29.5), math.radians(45.5)
_CONE = (math.sin(_SOUTH) + math.sin(_NORTH)) / 2
_C = math.cos(_SOUTH) ** 2 + 2 * _CONE * math.sin(_SOUTH)


@dataclass(frozen=True)
class Frame:
    grid: Grid
    # Longitude and latitude. North is straight up through this point.
    middle: Point

    @property
    def width(self) -> float:
        return HEX_WIDTH * (self.grid.columns + 0.5)

    @property
    def height(self) -> float:
        return ROW_HEIGHT * (self.grid.rows - 1) + 2 * HEX_RADIUS

    @property
    def per_mile(self) -> float:
        return HEX_WIDTH / self.grid.hex_miles

    @property
    def cells(self) -> range:
        return range(self.grid.columns * self.grid.rows)

    def box(self, margin: float) -> Box:
        return -margin, -margin, self.width + margin, self.height + margin

    def centre(self, cell: int) -> Point:
        row, column = divmod(cell, self.grid.columns)
        return HEX_WIDTH * (column + 0.5 * (row % 2) + 0.5), ROW_HEIGHT * row + HEX_RADIUS

    def project(self, place: Point) -> Point:
        radius, angle = self._radius(place[1]), _CONE * math.radians(place[0] - self.middle[0])
        return (
            self.width / 2 + radius * math.sin(angle),
            self.height / 2 + radius * math.cos(angle) - self._radius(self.middle[1]),
        )

    def trace(self, places: Line) -> Line:
        return [self.project(place) for place in places]

    def unproject(self, point: Point) -> Point:
        x = point[0] - self.width / 2
        y = point[1] - self.height / 2 + self._radius(self.middle[1])
        radius = math.hypot(x, y) / (EARTH_MILES * self.per_mile)
        return (
            self.middle[0] + math.degrees(math.atan2(x, y) / _CONE),
            math.degrees(math.asin((_C - (radius * _CONE) ** 2) / (2 * _CONE))),
        )

    def _radius(self, latitude: float) -> float:
        on_unit_globe = math.sqrt(_C - 2 * _CONE * math.sin(math.radians(latitude))) / _CONE
        return on_unit_globe * EARTH_MILES * self.per_mile
