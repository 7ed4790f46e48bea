"""The maps' data files, as committed."""

import gzip
import json
import math
import re
from pathlib import Path

import pytest

import campaigns.map
from docs.map_survey.frame import Frame
from docs.map_survey.geometry import clip_line, clip_ring, simplify, svg_path
from docs.map_survey.plans import read_plans
from rules.engine.hexes import Grid, quickest_route

FOLDER = Path(campaigns.map.__file__).parent / "regions"
MAPS = {path.stem: json.loads(path.read_text()) for path in sorted(FOLDER.glob("*.json"))}
PLANS = read_plans()
every_map = pytest.mark.parametrize("slug", MAPS)


def frame_of(slug):
    data = MAPS[slug]
    return Frame(Grid(data["columns"], data["rows"], data["hex_miles"]), PLANS[slug].frame.middle)


def hexes_of(slug):
    return "".join(MAPS[slug]["terrain"])


def towns_of(slug):
    return {town["name"]: town["cell"] for town in MAPS[slug]["towns"]}


def test_the_country_and_four_regions_ship_with_their_licence():
    assert set(MAPS) == set(PLANS) >= {"usa", "yellowstone", "four-corners", "bayou", "sierra"}
    assert "Michael Bostock" in (FOLDER / "LICENSE-us-atlas.txt").read_text()


@every_map
def test_shape(slug):
    data, hexes = MAPS[slug], hexes_of(slug)
    assert [len(row) for row in data["terrain"]] == [data["columns"]] * data["rows"]
    assert set(hexes) <= set("pdfsjmrw.")
    assert set(data["ground"]) == {str(cell) for cell, mark in enumerate(hexes) if mark == "r"}
    assert set(data["ground"].values()) <= set("pdfsjmw")
    assert ("outline" in data) == (slug != "usa")
    for path in (data["land"], data["states"], data.get("outline", "M0 0")):
        assert re.fullmatch(r"M[-0-9. Mlz]+", path)
        assert not re.search(r"\.\d\d", path)


@every_map
def test_size(slug):
    data, weight = MAPS[slug], len(gzip.compress((FOLDER / f"{slug}.json").read_bytes()))
    if slug == "usa":
        assert 38 <= len(data["towns"]) <= 44
        assert weight < 25_000
    else:
        assert 8 <= len(data["towns"]) <= 12
        assert (data["columns"], data["hex_miles"]) == (28, 10)
        assert weight < 10_000


@every_map
def test_every_town_is_on_dry_land_and_reached_by_road(slug):
    data, towns = MAPS[slug], towns_of(slug)
    roads = [1 if mark == "r" else None for mark in hexes_of(slug)]
    assert data["start"] in towns.values()
    for name, cell in towns.items():
        assert data["ground"][str(cell)] != "w", name
        assert quickest_route(frame_of(slug).grid, roads, data["start"], cell) is not None, name


@every_map
def test_towns_cannot_be_mistaken_for_each_other_or_for_hexes(slug):
    towns = towns_of(slug)
    assert len({name.casefold() for name in towns}) == len(MAPS[slug]["towns"])
    assert len(set(towns.values())) == len(towns)
    assert not any(re.search(r"\d", name) for name in towns)


@every_map
def test_towns_stand_where_their_plan_puts_them(slug):
    frame, towns = frame_of(slug), towns_of(slug)
    assert set(towns) == set(PLANS[slug].towns)
    for name, place in PLANS[slug].towns.items():
        assert math.dist(frame.project(place), frame.centre(towns[name])) < 25, name


@every_map
def test_labels_are_in_the_frame_and_clear_of_towns(slug):
    frame, labels = frame_of(slug), MAPS[slug]["labels"]
    assert {label["kind"] for label in labels} == {"state", "land", "water"}
    for label in labels:
        x, y = label["x"], label["y"]
        assert 0 < x < frame.width and 0 < y < frame.height
        assert all(math.dist((x, y), frame.centre(c)) > 20 for c in towns_of(slug).values())


@pytest.mark.parametrize(
    ("slug", "place", "mark"),
    [
        ("usa", (-110.6, 44.5), "j"),
        ("usa", (-106.4, 39), "m"),
        ("usa", (-116.5, 38), "d"),
        ("usa", (-87.3, 47.6), "w"),
        ("usa", (-90, 28.3), "w"),
        ("usa", (-100, 50), "."),
        ("usa", (-105, 28), "."),
        ("yellowstone", (-110.83, 44.46), "j"),
        ("yellowstone", (-110.35, 44.43), "w"),
        ("four-corners", (-110.1, 37), "d"),
        ("bayou", (-91.5, 30.15), "s"),
        ("bayou", (-90.1, 30.2), "w"),
        ("sierra", (-119.2, 37.7), "m"),
        ("sierra", (-123, 37), "w"),
    ],
)
def test_known_ground(slug, place, mark):
    frame = frame_of(slug)
    cell = min(frame.cells, key=lambda cell: math.dist(frame.centre(cell), frame.project(place)))
    assert MAPS[slug]["ground"].get(str(cell), hexes_of(slug)[cell]) == mark


def test_denver_lies_some_920_miles_west_of_chicago():
    frame, towns = frame_of("usa"), towns_of("usa")
    denver, chicago = frame.centre(towns["Denver"]), frame.centre(towns["Chicago"])
    assert denver[0] < chicago[0]
    assert math.dist(denver, chicago) / frame.per_mile == pytest.approx(920, abs=50)


def test_the_projection_can_be_undone():
    frame = frame_of("usa")
    assert frame.unproject(frame.project((-122.3, 47.6))) == pytest.approx((-122.3, 47.6))


def test_paths_are_clipped_simplified_and_written_short():
    box = (0, 0, 10, 10)
    there_and_back = clip_line([(5, 2), (15, 2), (15, 8), (5, 8)], box)
    assert svg_path(there_and_back, closed=False) == "M5 2l5 0M10 8l-5 0"
    corner = clip_ring([(5, 5), (15, 5), (15, 15), (5, 15)], box)
    assert set(corner) == {(5, 5), (10, 5), (10, 10), (5, 10)}
    assert simplify([(0, 0), (5, 0.1), (10, 0), (10, 9)], 0.4) == [(0, 0), (10, 0), (10, 9)]
