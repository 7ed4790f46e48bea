"""The regions that a campaign can choose from, as `regions/` holds them."""

import json
from dataclasses import dataclass, field, fields
from functools import cache
from pathlib import Path
from typing import Any

from campaigns.models.map import Map

COUNTRY = "usa"
OFF_MAP = "."
LEGEND = {
    "p": "plains",
    "d": "desert",
    "f": "forest",
    "s": "swamp",
    "j": "jungle",
    "m": "mountains",
    "r": "road",
    "w": "water",
}


@dataclass(frozen=True, eq=False)
class Region:
    slug: str
    name: str
    about: str
    columns: int
    rows: int
    hex_miles: int
    terrain: list[str]
    # What lies under each road hex.
    ground: dict[str, str]
    towns: list[dict[str, Any]]
    start: int
    land: str
    states: str
    labels: list[dict[str, Any]] = field(default_factory=list)
    # Its frame on the map of the whole country.
    outline: str = ""

    def as_map(self) -> Map:
        """Not saved, and of no world yet."""
        return Map(
            region=self.slug,
            columns=self.columns,
            rows=self.rows,
            hex_miles=self.hex_miles,
            hexes="".join(self.terrain),
            legend=dict(LEGEND),
            start=self.start,
        )


@cache
def regions() -> dict[str, Region]:
    """By slug, with the whole country last."""
    known = {each.name for each in fields(Region)}
    found = {}
    paths = (Path(__file__).parent / "regions").glob("*.json")
    for path in sorted(paths, key=lambda path: (path.stem == COUNTRY, path.stem)):
        data = json.loads(path.read_text("utf-8")) | {"slug": path.stem}
        found[path.stem] = Region(**{key: data[key] for key in known & data.keys()})
    return found


def region_under(row: Map) -> Region | None:
    """None if an upgrade has resized or dropped it, as its coast would no longer fit the copy."""
    region = regions().get(row.region)
    size = row.columns, row.rows, row.hex_miles
    return region if region and (region.columns, region.rows, region.hex_miles) == size else None
