"""The town's map of Yellowstone, with one town of the game master's own."""

from campaigns.map import services
from campaigns.map.hex_map import require_map
from tests.campaigns.every_route.route import GM, MEMBERS, Route


def routes_of(town) -> dict[str, Route]:
    seat, url = town.club.seat(), f"{town.club.url}map/"
    services.open_map(seat, "yellowstone")
    hex_map = require_map(seat.world)
    free = [
        cell
        for cell in range(len(hex_map.costs))
        if hex_map.row.hexes[cell] == "p" and cell not in hex_map.towns
    ]
    services.add_place(seat, "town", f"Fort {town.names[0]}", free[0], town.names[0])
    fort = require_map(seat.world).towns[free[0]]
    place, spot = f"{url}places/{fort.number}/", hex_map.grid.name(free[1])
    start = hex_map.name(hex_map.row.start)
    names, nowhere = ["", "x" * 61, start.upper(), "B2"], ["", "Atlantis", "ZZ999", "A0\x00"]
    return {
        "map": Route(url, MEMBERS),
        "map hex": Route(f"{url}?at={hex_map.grid.name(fort.cell)}", MEMBERS),
        "country": Route(f"{url}country/", MEMBERS),
        # The town has been travelled, so its region is fixed.
        "open map": Route(f"{url}open/", GM),
        "paint": Route(
            f"{url}paint/",
            GM,
            {"hexes": spot, "terrain": "water"},
            url,
            wrongs={"hexes": [*nowhere, ",", start], "terrain": ["", "lava", "plains"]},
        ),
        "add place": Route(
            f"{url}places/new/",
            GM,
            {"kind": "town", "name": "Tarville", "where": spot},
            wrongs={"kind": ["", "city"], "name": names, "where": [*nowhere, start]},
        ),
        "edit place": Route(
            place,
            GM,
            {"name": "Fort Tar", "was": services.place_version(fort)},
            wrongs={"name": names, "text": ["x" * 501], "was": ["", "old"]},
        ),
        "remove place": Route(f"{place}remove/", GM, {}, url),
        "choose start": Route(f"{place}start/", GM, {}, place),
    }
