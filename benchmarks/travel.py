"""Advancing a crowded map, and the longest route across the country."""

from functools import partial
from itertools import combinations

from benchmarks.harness import game_master, timed
from campaigns.frontier.calendar.services import advance
from campaigns.frontier.travel.routes import route_through
from campaigns.frontier.travel.services import set_out
from campaigns.map.hex_map import require_map
from campaigns.map.services import open_map
from posses.roster.founding import found_posse


def run() -> None:
    seat = game_master("Travel")
    open_map(seat, "usa")
    hex_map = require_map(seat.world)
    goals = [town.name for cell, town in hex_map.towns.items() if cell != hex_map.row.start]
    print("posses  days      ms  queries")
    for count in range(1, 41):
        posse = found_posse(seat, f"Posse {count}", None, ready="dry-gulch-regulars")
        set_out(seat, posse, [goals[count % len(goals)]])
        for days in {4: (3, 30), 40: (3, 30)}.get(count, ()):
            timing = timed(partial(advance, seat, halves=2 * days))
            print(f"{count:6} {days:5} {timing.milliseconds:7.0f} {timing.queries:8}")

    start, goal = max(
        combinations(hex_map.towns, 2),
        key=lambda ends: len(route_through(hex_map, ends[0], ends[1:])),
    )
    miles = len(route_through(hex_map, start, [goal])) * hex_map.grid.hex_miles
    timing = timed(partial(route_through, hex_map, start, [goal]))
    print(
        f"{hex_map.name(start)} to {hex_map.name(goal)}, {miles} miles: "
        f"{timing.milliseconds:.1f} ms"
    )
