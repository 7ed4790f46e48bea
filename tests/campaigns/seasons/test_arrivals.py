from dataclasses import replace

import pytest

from campaigns.club.services import part
from campaigns.seasons import arrivals
from posses.arrivals.admitting import admit
from posses.arrivals.arrival import (
    Arrival,
    ArrivingHurt,
    Belonging,
    Choice,
    Named,
    NewCharacter,
    NewMount,
    Payment,
)
from posses.arrivals.packing import arrival_of, packed, unpacked
from posses.models import Posse
from tests.club import LIMP, UNHARMED, Band, Club, house_rules, refused
from tests.visitor import Visitor


@pytest.fixture
def veterans(club, reds, blues):
    reds.buy_mount("Ada", "raptor", "Rex")
    reds.upgrade(reds.buy("Ada", "laser-revolver"), "damage")
    club.fight(reds, blues, kills={"Ada": 10}, falls={"Bo": LIMP})
    reds.pick("Ada", "handy")
    reds.buy("Ada", "katana")
    reds.wound("Rex", "lamed", permanent=True)
    reds.give(None, "spurs")
    return reds


def copy_into(club, arrival):
    """The copy, and what its admission said of these rules."""
    entry = admit(club.seat(), arrival, club.owner)
    assert club.audit() == []
    posse = Posse.objects.get(world=club.world_id, number=entry.data["posse"])
    return Band(club, posse), " ".join(entry.data["changes"][1]["lines"])


def test_under_the_same_rules_the_copy_is_the_original(veterans):
    arrival = unpacked(packed(arrival_of(veterans.card)))
    copy, told = copy_into(Club(), arrival)
    assert arrival_of(copy.card) == arrival
    assert (copy.cash, copy.rating) == (veterans.cash, veterans.rating)
    assert told == "These rules allow all that it has."


def test_what_has_fought_sells_and_recruits_cost_the_late_price(veterans):
    copy, _ = copy_into(Club(), arrival_of(veterans.card))
    revolver, katana = copy.card.characters[0].items
    assert copy.card.receipt(revolver.number).returns == (10 + 8) // 2
    assert copy.card.receipt(katana.number).returns == 12
    assert copy.card.recruit_cost == 25


def test_a_free_place_does_not_come_back(reds):
    reds.retire("Bo")
    copy, _ = copy_into(Club(), arrival_of(reds.card))
    assert copy.card.recruit_cost == 20
    assert Visitor(copy.club.owner).get(copy.member_url("Bo")).status == 200


def test_the_game_masters_word_gets_a_downed_mount_up_for_free(club, reds, blues):
    reds.buy_mount("Ada", "raptor", "Rex")
    club.fight(reds, blues, result="loss", falls={"Rex": UNHARMED})
    copy, told = copy_into(Club(), arrival_of(reds.card))
    assert "Rex was down, and arrives on its feet" in told
    assert (reds.card.mounts[0].down, copy.card.mounts[0].down) == (True, False)
    assert (copy.cash, copy.rating) == (100 - 40 + 5, 2 * 20 + 40)


def test_a_debt_comes_along(reds):
    reds.grant(-130)
    assert copy_into(Club(), arrival_of(reds.card))[0].cash == -30


def test_what_these_rules_forbid_is_told(veterans):
    rules = house_rules(
        levels={"kills_per_level": 20}, shop={"max_pluses": 0}, posse={"max_characters": 1}
    )
    copy, told = copy_into(Club(rules), arrival_of(veterans.card))
    assert "level 2 there is level 1 here" in told
    assert "Katana goes to the stash" in told
    assert "cannot have +1 Damage" in told
    assert "at most 1 character" in told
    assert (copy.cash, len(copy.card.characters)) == (veterans.cash + 8 // 2, 2)


def test_what_these_rules_lack_is_told_and_sold(club):
    leader = NewCharacter(
        "Ada",
        allegiance=Named("pirate", "Pirate"),
        picks=(Choice("trait", Named("flying", "Flying")),),
        items=(Belonging("weapon", Named("harpoon", "Harpoon"), Payment(9, used=False)),),
        scars=(ArrivingHurt(Named("scurvy", "Scurvy")),),
    )
    mount = NewMount("Nessie", Named("plesiosaur", "Plesiosaur"), rider=0, paid=Payment(51))
    arrival = Arrival("Sailors", 0, (leader,), (mount,))
    copy, told = copy_into(club, arrival)
    for name in ("Pirate", "Flying", "Harpoon", "Scurvy", "Plesiosaur"):
        assert f"{name} is not in these rules" in told
    assert copy.cash == 9 + 51 // 2
    with refused("needs a Leader"):
        copy_into(club, replace(arrival, name="Ghosts", characters=()))


def test_the_game_master_sees_the_request_and_lets_in_what_was_asked(club, reds):
    new = Club()
    owner, gm = Visitor(new.owner), Visitor(new.gm)
    ask = f"{new.url}arrivals/ask/{club.world_id}/{reds.number}/"
    assert ask in owner.get(f"{new.url}arrivals/").html
    owner.post(ask)
    reds.grant(20)
    owner.post(ask)
    reds.grant(500)
    reds.posse.delete()
    assert "Reds asks to ride in" in gm.get(new.url).text
    url = arrivals.waiting_in(new.seat()).get().get_absolute_url()
    assert "Cash is $120; a new posse has $100" in gm.post(url, {"name": "Reds"}).text
    gm.confirm(url, {"name": "Reds"})
    assert Posse.objects.get(world=new.world_id).owner == new.owner
    assert "no longer waiting" in gm.post(url, {"name": "Twins"}).complaint


def test_a_declined_posse_stays_out_and_one_whose_owner_left_is_unowned(reds):
    new = Club()
    number = arrivals.ask(new.seat(new.owner), reds.posse).data["request"]
    arrivals.decline(new.seat(), number)
    with refused("no longer waiting"):
        arrivals.approve(new.seat(), number, "Reds")
    number = arrivals.ask(new.seat(new.owner), reds.posse).data["request"]
    part(new.seat(), new.owner.pk)
    arrivals.approve(new.seat(), number, "Reds")
    assert Posse.objects.get(world=new.world_id).owner is None
