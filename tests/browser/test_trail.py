from campaigns.map.hex_map import require_map
from campaigns.map.services import open_map
from rules.engine.hexes import quickest_route
from tests.campaigns.map.lands import put
from tests.club import Club


def test_two_journeys_lead_to_a_meeting_whose_surprise_roll_has_the_march_penalty(phone):
    club = Club()
    reds = club.found("Reds", club.owner, "Ada", "Bo")
    blues = club.found("Blues", club.other, "Cy", "Di")
    open_map(club.seat(), "yellowstone")
    hex_map = require_map(club.world)
    start = hex_map.row.start
    roads = (quickest_route(hex_map.grid, hex_map.costs, start, cell) for cell in hex_map.towns)
    # One hex of open ground from each: 8 miles a day falls short, and two extra hours do not.
    between, beyond, *_ = next(
        road for road in roads if len(road) > 1 and hex_map.costs[road[0]] == 1
    )
    put(blues, hex_map.grid.name(beyond))

    for band, hours in ((reds, "+2 hours"), (blues, "+3 hours")):
        player = phone(band.posse.owner, band.url)
        player.tap("Trail")
        player.fill("Where to", hex_map.grid.name(between))
        player.sees("10 miles in 2 days")
        player.tap("Forced March")
        player.tap(hours)
        player.sees("10 miles in 1 day")
        player.tap("Set out")
        player.is_told("set out from")

    master = phone(club.gm, f"{club.url}calendar/")
    master.tap("Until something happens")
    master.sees("Reds and Blues met at")
    master.tap("Move it on")
    master.tap("Set up the battle")
    master.sees("1 April 2285, Night")
    master.tap("Start the battle")
    master.tap("Open the table")
    master.sees("Reds (-2 Forced March)")
    master.fill("One D12 for each side, in this order", "9 9")
    master.tap("Use my dice")
    master.sees("Reds rolls 9 -2 = 7 and Blues rolls 9 -3 = 6")
