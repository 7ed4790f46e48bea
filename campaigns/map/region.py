"""The regions that a campaign can choose from, as `regions/` holds them."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from campaigns.map.legend import LEGEND
from campaigns.models.map import Map

COUNTRY = "usa"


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
    labels: list[dict[str, Any]]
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
    paths = (Path(__file__).parent / "regions").glob("*.json")
    return {
        path.stem: Region(path.stem, **json.loads(path.read_text("utf-8")))
        for path in sorted(paths, key=lambda path: (path.stem == COUNTRY, path.stem))
    }


def region_under(row: Map) -> Region | None:
    """None if an upgrade has resized or dropped it, as its coast would no longer fit the copy."""
    region = regions().get(row.region)
    size = row.columns, row.rows, row.hex_miles
    return region if region and (region.columns, region.rows, region.hex_miles) == size else None
