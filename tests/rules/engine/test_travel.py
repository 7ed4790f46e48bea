import random
from fractions import Fraction
from math import inf

import pytest

from rules.book import Book
from rules.engine.hexes import Grid, quickest_route
from rules.engine.refusal import Refusal
from rules.engine.rulebook import default_rules
from rules.engine.travel import (
    Journey,
    check_march,
    day_miles,
    encounters,
    march_price,
    pace_of,
    ride,
)
from rules.pages.tool_views import tool
from tests.club import house_rules

RULES = default_rules()


def test_a_total_movement_of_18_makes_18_miles_and_24_at_minus_2_with_two_extra_hours():
    pace = pace_of(RULES, [4, 4, 10])
    assert (day_miles(RULES, pace, 0), day_miles(RULES, pace, 2)) == (18, 24)
    assert march_price(RULES, 2) == 2


def test_under_the_slowest_pace_a_posse_makes_six_times_its_slowest():
    assert pace_of(house_rules(travel={"pace": "slowest"}), [3, 4, 10]) == 18


def test_a_march_past_minus_6_or_3_hours_is_refused():
    check_march(RULES, 4, 2)
    for penalty, hours, days in [(5, 2, 1), (0, 3, 3), (0, 4, 1)]:
        with pytest.raises(Refusal):
            check_march(RULES, penalty, hours, days)


@pytest.mark.parametrize(
    ("query", "reply"),
    [
        ("movement=4,4,10", {"miles": 18, "surprise": 0}),
        ("movement=4;4%EF%BC%8C10", {"miles": 18, "surprise": 0}),
        ("movement=4+4+10&extra_hours=2", {"miles": 24, "surprise": -2}),
        ("movement=5,6&terrain=Jungle", {"miles": 5, "surprise": 0}),
        ("movement=5,6&terrain=mountains&extra_hours=1", {"miles": 4, "surprise": -1}),
    ],
)
def test_the_travel_tool(client, query, reply):
    assert client.get(f"/tools/travel/?{query}&format=json").json() == reply
    assert f"{reply['miles']} miles in a day" in client.get(f"/tools/travel/?{query}").text


@pytest.mark.parametrize(
    "wrong",
    [
        "terrain=water",
        "terrain=lava",
        "extra_hours=4",
        "extra_hours=-1",
        "movement=0",
        "movement=x",
        "movement=,",
    ],
)
def test_the_travel_tool_refuses_bad_input_by_its_field(client, wrong):
    reply = client.get(f"/tools/travel/?movement=4&{wrong}&format=json")
    assert (reply.status_code, list(reply.json()["errors"])) == (400, [wrong.split("=")[0]])


def test_every_hex_has_one_name():
    grid = Grid(60, 3, 10)
    assert [grid.name(cell) for cell in (0, 26, 60 + 10)] == ["A1", "AA1", "K2"]
    assert all(grid.named(grid.name(cell).lower()) == cell for cell in range(180))
    assert [grid.named(name) for name in ("A0", "A4", "ZZ1", "Cody")] == [None] * 4


def touching(grid, one, other):
    """By the distance between centres, and so without the grid's own neighbours."""
    (y1, x1), (y2, x2) = divmod(one, grid.columns), divmod(other, grid.columns)
    across = (x1 + y1 % 2 / 2) - (x2 + y2 % 2 / 2)
    return across**2 + 0.75 * (y1 - y2) ** 2 == 1


@pytest.mark.parametrize("seed", range(8))
def test_each_route_is_as_quick_as_floyd_warshall_says(seed):
    rng, grid = random.Random(seed), Grid(6, 6, 10)
    costs = [rng.choice([1, 1, 2, 3, None]) for _ in range(36)]
    cells = range(36)
    best = [
        [0 if a == b else costs[b] if costs[b] and touching(grid, a, b) else inf for b in cells]
        for a in cells
    ]
    for via in cells:
        for a in cells:
            for b in cells:
                best[a][b] = min(best[a][b], best[a][via] + best[via][b])

    for start in cells:
        for goal in cells:
            route = quickest_route(grid, costs, start, goal)
            assert (inf if route is None else sum(costs[cell] for cell in route)) == best[start][
                goal
            ]
            if route:
                assert all(
                    touching(grid, *step) for step in zip([start, *route], route, strict=False)
                )


@pytest.mark.parametrize("seed", range(20))
def test_no_fraction_of_a_mile_is_lost(seed):
    rng, grid = random.Random(seed), Grid(40, 1, 10)
    costs = [rng.choice([1, 2, 3]) for _ in range(40)]
    pace, hours = rng.randint(1, 25), rng.randint(0, 3)
    journey = Journey(0, tuple(range(1, 40)), extra_hours=hours, march_days=2)
    marched, on_the_ground, days = Fraction(), Fraction(), 0
    while journey.route:
        out = ride(RULES, grid, costs, journey, pace)
        journey, days = out.journey, days + 1
        marched += pace * (1 + Fraction(hours if days <= 2 else 0, 6))
        on_the_ground += out.miles
        if journey.route:
            assert marched == 10 * sum(costs[1 : journey.cell + 1]) + journey.carried
    assert on_the_ground == 39 * 10


@pytest.mark.parametrize(("most", "miles"), [(0, 18), (2, 24)])
def test_a_march_keeps_to_the_hours_that_the_rules_now_allow(most, miles):
    rules = house_rules(travel={"max_extra_hours": most})
    ordered = Journey(0, (1, 2, 3, 4), extra_hours=3, march_days=2)
    out = ride(rules, Grid(5, 1, 10), [1] * 5, ordered, 18)
    assert (out.miles, out.extra_hours, out.journey.penalty) == (miles, most, most)


def test_a_limit_of_one_hour_is_told_in_the_singular():
    with pytest.raises(Refusal, match=r"at most 1 hour\."):
        check_march(house_rules(travel={"max_extra_hours": 1}), 0, 2)


def test_the_travel_tool_explains_a_pace_of_more_than_a_mile_an_inch(rf):
    book = Book(house_rules(travel={"miles_per_inch": 2}))
    page = tool(rf.get("/", {"movement": "4 4 10"}), book, "travel").text
    assert "36 miles: everyone's Movement added up, at 2 miles an inch." in page


@pytest.mark.parametrize(
    ("one", "other", "hexes"),
    [
        ([0, 1, 2, 3], [1, 2], [2]),
        # It joins the road behind the faster one, or ahead of it.
        ([0, 1, 2, 3, 4, 5, 6], [20, 21, 22, 23, 24, 25, 26, 3], []),
        ([0, 1, 2, 3, 4, 5, 6], [20, 4, 5], [5]),
        # It keeps its lead, falls further behind, turns off in time, or crosses afterwards.
        ([0, 1, 2], [1, 2, 3], []),
        ([1, 2, 3, 4], [0, 1, 2], []),
        ([0, 1, 2, 3], [1, 2, 9], []),
        ([0, 1, 2, 3], [9, 2], []),
    ],
)
def test_overtaking_is_a_meeting_and_following_is_not(one, other, hexes):
    for paths in ({1: one, 2: other}, {1: other, 2: one}):
        assert encounters(paths) == [(cell, [1, 2]) for cell in hexes]
