"""Taking back an edit of the map."""

import pytest

from campaigns.map import services
from campaigns.map.hex_map import require_map
from campaigns.map.undoing import undoable
from tests.campaigns.map.lands import lay_land, put
from tests.club import Club, house_rules, refused
from tests.visitor import Visitor


@pytest.fixture(autouse=True)
def land(club):
    lay_land(club)


def add(club, name="Bones", kind="note", cell=1):
    return services.add_place(club.seat(), kind, name, cell, "Dig here.")


def remove(club, added):
    return services.remove_place(club.seat(), added.data["map"]["place"])


def places(club):
    return {each.name: each.text for each in require_map(club.world).places if each.text}


def stands(club, entry, reason):
    assert not undoable(club.world, [entry])
    with refused(reason):
        club.undo(entry)


def test_a_removed_note_comes_back_from_its_toast(club):
    gm, number = Visitor(club.gm), add(club).data["map"]["place"]
    page = gm.post(f"{club.url}map/places/{number}/remove/", back=f"{club.url}map/")
    url = club.journal[-1].undo_url
    assert url in page.html
    assert url in gm.get(f"{club.url}journal/").html
    assert Visitor(club.owner).post(url).status == 403
    gm.post(url)
    assert places(club) == {"Bones": "Dig here."}
    assert url not in gm.get(f"{club.url}journal/").html


def test_edits_are_undone_last_first(club):
    added = add(club)
    edited = services.edit_place(club.seat(), added.data["map"]["place"], "Tar", "Keep out.")
    stands(club, added, "Tar has been changed since")
    club.undo(edited)
    assert places(club) == {"Bones": "Dig here."}
    club.undo(added)
    assert places(club) == {}


@pytest.mark.parametrize(
    ("name", "cell", "reason"), [("O\u2019Dell", 2, "on the map already"), ("Tar", 1, "one town")]
)
def test_a_town_does_not_come_back_onto_another(club, name, cell, reason):
    removed = remove(club, add(club, "O'Dell", "town"))
    add(club, name, "town", cell)
    stands(club, removed, reason)


def test_the_start_town_is_not_undone_away(club):
    added = add(club, "Tar", "town")
    services.choose_start(club.seat(), added.data["map"]["place"])
    stands(club, added, "Posses start at Tar")


def test_paint_comes_off_and_each_hex_is_as_it_was(club):
    before = require_map(club.world).row.hexes
    first = services.paint(club.seat(), {1, 9, 11}, "water")
    second = services.paint(club.seat(), {9}, "forest")
    stands(club, first, "changed since")
    club.undo(second)
    club.undo(first)
    assert require_map(club.world).row.hexes == before


def test_a_clubs_own_terrain_keeps_its_capitals(db):
    club = Club(house_rules(terrain={"tar": {"name": "La Brea Tar", "cost": 3}}))
    lay_land(club)
    assert services.paint(club.seat(), {1}, "tar").text == "Painted hex B1 as La Brea Tar."


def test_an_undo_floods_no_posse(club, reds):
    drained = services.paint(club.seat(), {7}, "plains")
    put(reds, "H1")
    stands(club, drained, "holds Reds")


def test_nothing_comes_back_onto_another_region(club):
    removed, painted = remove(club, add(club)), services.paint(club.seat(), {1}, "water")
    services.open_map(club.seat(), "bayou")
    stands(club, removed, "opened afresh")
    stands(club, painted, "changed since")
