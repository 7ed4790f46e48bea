"""Advancing a crowded map, and the longest route across the country."""

from functools import partial
from itertools import combinations

from benchmarks.harness import game_master, timed
from campaigns.frontier.calendar.services import advance
from campaigns.frontier.travel.routes import route_through
from campaigns.frontier.travel.services import set_out
from campaigns.map.atlas import require_atlas
from campaigns.map.services import open_map
from posses.roster.founding import found_posse


def run() -> None:
    seat = game_master("Travel")
    open_map(seat, "usa")
    atlas = require_atlas(seat.world)
    goals = [town.name for cell, town in atlas.towns.items() if cell != atlas.row.start]
    print("posses  days      ms  queries")
    for count in range(1, 41):
        posse = found_posse(seat, f"Posse {count}", None, ready="dry-gulch-regulars")
        set_out(seat, posse, [goals[count % len(goals)]])
        for days in {4: (3, 30), 40: (3, 30)}.get(count, ()):
            timing = timed(partial(advance, seat, halves=2 * days))
            print(f"{count:6} {days:5} {timing.milliseconds:7.0f} {timing.queries:8}")

    start, goal = max(
        combinations(atlas.towns, 2), key=lambda ends: len(route_through(atlas, ends[0], ends[1:]))
    )
    miles = len(route_through(atlas, start, [goal])) * atlas.grid.hex_miles
    timing = timed(partial(route_through, atlas, start, [goal]))
    print(f"{atlas.name(start)} to {atlas.name(goal)}, {miles} miles: {timing.milliseconds:.1f} ms")
