"""Our own geography: one TOML file a map, in which every point is [longitude, latitude].

The shapes are sketches, good to about a hex. Each `features` entry is painted over those before
it: with `miles` it is a band that wide along its points, and without, the area that they enclose.
"""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from campaigns.map.legend import LEGEND
from docs.map_survey.frame import Frame
from docs.map_survey.geometry import Line, Point
from rules.engine.hexes import Grid

GEOGRAPHY = Path(__file__).parent / "geography"
MARKS = {slug: mark for mark, slug in LEGEND.items()}


@dataclass(frozen=True)
class Feature:
    mark: str
    points: Line
    miles: float | None


@dataclass(frozen=True)
class Plan:
    name: str
    about: str
    frame: Frame
    # The mark of land that no feature covers.
    base: str
    features: list[Feature]
    # Canada and Mexico: us-atlas cannot tell them from the sea.
    abroad: list[Line]
    towns: dict[str, Point]
    start: str
    # Each is the towns along one road, in order.
    roads: list[list[str]]
    # By kind, then by text.
    labels: dict[str, dict[str, Point]]


def read_plans() -> dict[str, Plan]:
    return {path.stem: _read(path) for path in sorted(GEOGRAPHY.glob("*.toml"))}


def _read(path: Path) -> Plan:
    data = tomllib.loads(path.read_text(encoding="utf-8"))
    return Plan(
        name=data["name"],
        about=data["about"],
        frame=Frame(Grid(data["columns"], data["rows"], data["hex_miles"]), data["middle"]),
        base=MARKS[data["base"]],
        features=[
            Feature(MARKS[feature["is"]], feature["at"], feature.get("miles"))
            for feature in data["features"].values()
        ],
        abroad=list(data.get("abroad", {}).values()),
        towns=data["towns"],
        start=data["start"],
        roads=data["roads"],
        labels=data["labels"],
    )
