import re

import pytest

from campaigns.map import services, shapes
from campaigns.map.drawing import draw
from campaigns.map.hex_map import posses_on, require_map
from campaigns.map.region import regions
from campaigns.models import Battle
from campaigns.models.map import Leg, Traveller
from posses.models import JournalEntry
from rules.engine.hexes import Grid
from rules.engine.rulebook import default_rules
from tests.club import Club, april, house_rules, refused
from tests.visitor import Visitor


def opened(club, region="yellowstone"):
    services.open_map(club.seat(), region)
    return require_map(club.world)


def plains(hex_map):
    return [c for c, mark in enumerate(hex_map.row.hexes) if mark == "p" and c not in hex_map.towns]


def stand(band, cell, route=()):
    world = band.club.world
    Traveller.objects.create(
        world=world, number=9000 + band.number, posse=band.posse, cell=cell, route=list(route)
    )


def travel(band):
    Leg.objects.create(
        world=band.club.world, number=8000, posse=band.posse, date=april(1), cells=[0], place="A1"
    )


@pytest.mark.parametrize("region", regions())
def test_each_region_opens_and_its_pages_weigh_under_100_kb(club, reds, region):
    hex_map = opened(club, region)
    assert len(hex_map.towns) == len(regions()[region].towns)
    gm = Visitor(club.gm)
    for page in ("map/", "map/country/"):
        sent = gm.client.get(club.url + page, headers={"Accept-Encoding": "gzip"})
        assert sent.status_code == 200
        print(region, page, len(sent.content))
        assert len(sent.content) < 100_000


def test_only_a_game_master_is_offered_the_regions(club):
    player, master = (Visitor(user).get(f"{club.url}map/").text for user in (club.owner, club.gm))
    assert "The map is optional" in player
    assert "Open the map" in master
    assert "Open the map" not in player


def test_the_form_opens_a_known_region_once(club):
    gm, url = Visitor(club.gm), f"{club.url}map/open/"
    for wrong in ("", "mars"):
        assert gm.post(url, {"region": wrong}).complaint
    for _ in range(2):
        assert "Old Faithful" in gm.post(url, {"region": "yellowstone"}, once="one-use-key").text
    assert [entry.kind for entry in club.journal].count(JournalEntry.Kind.MAP) == 1


def test_the_region_can_be_changed_until_someone_has_travelled(club, reds, blues):
    stand(reds, plains(opened(club))[0])
    club.fight(reds, blues)
    Battle.objects.update(cell=5)
    assert "Cody" not in [place.name for place in opened(club, "bayou").places]
    assert not Traveller.objects.exists()
    assert Battle.objects.get().cell is None
    assert club.journal[-1].kind == JournalEntry.Kind.MAP
    travel(reds)
    with refused("can no longer be changed"):
        opened(club)


def test_painting_takes_hexes_and_towns_as_people_type_them(club):
    hex_map = opened(club)
    cells = plains(hex_map)[:3]
    one, two, three = map(hex_map.grid.name, cells)
    typed = {"hexes": f"{one.lower()} {two}, old faithful,hex {three},", "terrain": "swamp"}
    assert "Painted 4 hexes as swamp" in Visitor(club.gm).post(f"{club.url}map/paint/", typed).text
    after = require_map(club.world)
    assert {after.terrain(c).name for c in (*cells, hex_map.find("Old Faithful"))} == {"Swamp"}


def test_water_drowns_nobody_and_says_whose_route_it_cuts(club, reds):
    hex_map = opened(club)
    here, ahead, spare = plains(hex_map)[:3]
    stand(reds, here, [ahead])
    for cell, who in ((here, "Reds"), (hex_map.find("Cody"), "Cody")):
        with refused(f"holds {who}"):
            services.paint(club.seat(), [spare, cell], "water")
    assert require_map(club.world).row.hexes == hex_map.row.hexes
    assert "cuts the route of Reds" in services.paint(club.seat(), [ahead], "water").text


def test_a_clubs_own_terrain_is_painted_and_drawn(db):
    assert "tar" not in default_rules().terrain
    club = Club(house_rules(terrain={"tar": {"name": "Tar", "origin": "house", "cost": 5}}))
    cell = plains(opened(club))[0]
    services.paint(club.seat(), [cell], "tar")
    assert require_map(club.world).costs[cell] == 5
    page = Visitor(club.owner).get(f"{club.url}map/")
    assert "Tar a mile costs 5" in page.text
    assert '<g class="own-0">' in page.html


def test_a_place_is_added_renamed_and_removed(club):
    hex_map, seat = opened(club), club.seat()
    cell = plains(hex_map)[0]
    services.add_place(seat, "town", "Tarville", cell)
    services.add_place(seat, "note", "Rex nest", cell, "Keep out")
    town = require_map(club.world).towns[cell].number
    services.edit_place(seat, town, "Pitch")
    assert "Rex nest Keep out" in Visitor(club.owner).get(f"{club.url}map/", at="pitch").text
    services.remove_place(seat, town)
    with refused("not on this map"):
        require_map(club.world).find("Pitch")
    with refused("no longer on the map"):
        services.remove_place(seat, town)
    with refused("cannot be crossed"):
        services.add_place(seat, "town", "Atlantis", hex_map.row.hexes.index("w"))
    with refused("Choose another start town"):
        services.remove_place(seat, hex_map.towns[hex_map.row.start].number)


def test_a_new_start_moves_posses_only_before_anyone_has_travelled(club, reds):
    hex_map = opened(club)
    cody, jackson = (hex_map.towns[hex_map.find(name)] for name in ("Cody", "Jackson"))
    services.choose_start(club.seat(), cody.number)
    travel(reds)
    services.choose_start(club.seat(), jackson.number)
    club.found("Greys", None, "Ike")
    hex_map = require_map(club.world)
    places = {posse.name: hex_map.cell_of(posse) for posse in posses_on(club.world)}
    assert places == {"Reds": cody.cell, "Greys": jackson.cell}


def test_the_chart_shows_posses_battles_jobs_and_claims_in_a_query_each(
    club, reds, blues, django_assert_num_queries
):
    hex_map = opened(club)
    club.fight(reds, blues)
    club.fight(reds, blues)
    club.fight(reds, blues).void()
    Battle.objects.update(cell=hex_map.row.start)
    world = club.world
    with django_assert_num_queries(4):
        chart = draw(world, hex_map, focus=blues.number, route=[hex_map.row.start + 1])
    assert [count for _, count in chart["battles"]] == [2]
    [camp] = chart["camps"]
    assert (camp["name"], camp["others"]) == ("Blues", 1)
    assert chart["route"].startswith(f"M{camp['at']}L")


def test_a_hex_offers_a_ride_to_the_readers_own_posses(club, reds, blues):
    hex_map, owner = opened(club), Visitor(club.owner)

    def rides(at):
        return re.findall(r'href="([^"]*\?to=[^"]*)"', owner.get(f"{club.url}map/", at=at).html)

    assert rides("idaho falls") == [f"{reds.url}trail/?to=Idaho%20Falls"]
    assert rides(hex_map.grid.name(hex_map.row.hexes.index("w"))) == []
    assert "is not on this map" in owner.get(f"{club.url}map/", at="Atlantis\x00").text


def test_an_outline_encloses_just_its_hexes_holes_and_all():
    grid = Grid(7, 7, 10)
    cells = {*grid.neighbours(24), 0, 48}
    assert shapes.inside(grid, shapes.outline(grid, cells)) == cells
