"""A small map of 10-mile hexes. Ashby is A1, Brook is G1, and the Isle cannot be reached."""

from campaigns.frontier.travel import services
from campaigns.map.hex_map import require_map
from campaigns.models.map import Map, Place
from posses.models import Posse

ROWS = ["pppppppww", "mmfffppww", "pppppwwwp"]
LEGEND = {"p": "plains", "m": "mountains", "f": "forest", "w": "water"}


def lay_land(club):
    world = club.world
    size = {"columns": len(ROWS[0]), "rows": len(ROWS), "hex_miles": 10}
    Map.objects.create(
        world=world, region="yellowstone", hexes="".join(ROWS), legend=LEGEND, start=0, **size
    )
    for number, (name, cell) in enumerate(
        {"Ashby": 0, "Brook": 6, "Isle": 26}.items(), start=900_000
    ):
        Place.objects.create(world=world, number=number, kind="town", name=name, cell=cell)


def flood(club, *names):
    hex_map = require_map(club.world)
    hexes = list(hex_map.row.hexes)
    for name in names:
        hexes[hex_map.find(name)] = "w"
    Map.objects.filter(world=club.world_id).update(hexes="".join(hexes))


def send(band, *places, hours=0, days=1):
    return services.set_out(band.seat, band.posse, places, hours, days)


def put(band, place):
    services.place(band.club.seat(), band.posse, place, "A head start")


def whereabouts(band):
    hex_map = require_map(band.club.world)
    return hex_map.grid.name(hex_map.cell_of(Posse.objects.get(pk=band.posse.pk)))


def penalty(band):
    return band.card.posse.march_penalty
