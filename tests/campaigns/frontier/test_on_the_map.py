"""Jobs, hauls, claims and hidden places on the map. Ada and Bo make 8 miles a day."""

import json

import pytest

from campaigns.files.archives.one_posse import archive_of_posse
from campaigns.frontier.claims.services import waive
from campaigns.map.hex_map import require_map
from campaigns.map.services import add_place, edit_place, open_map
from campaigns.models.frontier import Claim, Job
from campaigns.models.map import Place
from posses.models import World
from tests.campaigns.frontier.riding import attack, board, posted, spend, take
from tests.campaigns.map.lands import lay_land, put, send
from tests.club import LIMP, Club, april, house_rules, refused
from tests.visitor import Visitor


@pytest.fixture
def land(club, reds, blues):
    lay_land(club)
    hex_map = require_map(club.world)
    World.objects.filter(pk=club.world_id).update(sequence=1_000_000)
    add_place(club.seat(), "town", "Farside", hex_map.find("E1"))
    return hex_map


def haul(club, last):
    """40 miles over open ground, which is five days' ride."""
    return posted(club, name="The Mail", where="A1", goal="Farside", last_day=april(last))


def test_opening_the_map_puts_jobs_and_claims_on_it_and_hauls_follow(club, reds, blues):
    open_map(club.seat(), "yellowstone")
    costs = require_map(club.world).costs
    assert all(costs[each.cell] for each in (*board(club), *Claim.objects.all()))
    for _ in range(6):
        club.wait(30)
    hauls = Job.objects.exclude(goal=None)
    assert hauls and all(1 <= each.reward <= 15 for each in hauls)


def test_a_posse_must_be_there_unless_the_ride_is_waived(club, reds, land):
    job = posted(club, where="C1")
    assert "3 days' ride" in Visitor(club.owner).get(f"{club.url}jobs/").text
    with refused("must be at hex C1"):
        take(reds, job)
    claim = Claim.objects.first()
    Claim.objects.update(cell=land.find("C1"))
    with refused("must be at hex C1"):
        attack(reds, claim)
    waive(club.seat(), claim.number, anywhere=True)
    assert attack(reds, claim).battle.where == "hex C1"


def test_a_haul_plans_its_ride_and_pays_a_dollar_for_ten_miles(club, reds, land):
    assert "due on 5 April" in take(reds, haul(club, 5)).text
    with refused("one haul at a time"):
        take(reds, haul(club, 9))
    club.wait(5)
    assert (reds.cash, club.audit()) == (104, [])
    club.undo()
    assert (reds.cash, club.audit()) == (100, [])


def test_a_haul_says_what_march_it_takes_or_that_it_is_too_late(club, reds, land):
    with refused("cannot be made in time"):
        take(reds, haul(club, 3))
    # Six extra hours, the most that surprise allows, add one day's miles.
    assert "Forced March" in take(reds, haul(club, 4)).text
    club.wait(4)
    assert reds.cash == 104


def test_a_haul_goes_to_a_posse_that_beats_its_carrier_and_back_with_a_correction(
    club, reds, blues, land
):
    job = haul(club, 9)
    taking = take(reds, job)
    fight = club.fight(blues, reds)
    assert Job.objects.get(pk=job.pk).carrier == blues.number
    with refused("Something later rests on that"):
        club.undo(taking)
    fight.correct().result("draw")
    assert "Reds now carries the haul The Mail." in json.dumps(fight.settle().data)
    assert club.audit() == []


def test_a_hidden_place_reaches_no_player_until_it_is_found(club, reds, blues, land):
    secret = {"hidden": True, "money": 7, "gear": "gear:spurs"}
    add_place(club.seat(), "note", "Hatbox", land.find("B1"), "It clinks", **secret)
    edit_place(club.seat(), Place.objects.get(hidden=True).number, "Hatbox", "It clinks a lot")
    pages = ["map/", "map/?at=B1", "journal/", "", f"posses/{reds.number}/trail/"]
    seen = [Visitor(club.owner).get(club.url + each).html for each in pages]
    seen += [json.dumps(archive_of_posse(reds.posse)), str([e.data for e in club.journal])]
    assert not any("Hatbox" in each or "clinks" in each for each in seen)
    assert "Hatbox" in Visitor(club.gm).get(f"{club.url}map/").text
    send(reds, "C1")
    club.wait(3)
    assert "Hatbox" in Visitor(club.other).get(f"{club.url}map/").text
    put(blues, "B1")
    assert (reds.cash, [e.name for e in reds.card.stash], blues.cash) == (107, ["Spurs"], 100)
    assert club.audit() == []


def test_shopping_can_need_a_town(db):
    club = Club(house_rules(frontier={"shopping": "towns"}))
    reds = club.found("Reds", club.owner, "Ada", "Bo")
    gun = reds.buy("Ada", "club")
    club.fight(reds, {"dire-wolf": 1}, falls={"Bo": LIMP})
    lay_land(club)
    put(reds, "C1")
    wound = club.card("Bo").hurts[0].hurt.source
    for act in (
        lambda: reds.buy("Bo", "club"),
        lambda: reds.sell(gun),
        lambda: spend(reds, "doctor", wound),
    ):
        with refused("need a town"):
            act()
    reds.hand_over(gun, "Bo")
    assert "need a town" in Visitor(club.owner).get(f"{reds.url}shop/").text
