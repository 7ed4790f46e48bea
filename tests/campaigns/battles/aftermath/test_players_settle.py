import pytest

from campaigns.battles.aftermath import settling
from campaigns.club.services import edit_campaign
from tests.club import refused
from tests.visitor import Visitor


@pytest.fixture(autouse=True)
def players_settle(club):
    edit_campaign(club.seat(), "Tar Pits", players_settle=True)


def test_players_settle_once_every_side_has_confirmed(club, reds, blues):
    fight = club.set_up(reds, blues)
    fight.result("win")
    settling.confirm(club.seat(club.owner), fight.number)
    with refused("yet to be confirmed for Blues"):
        settling.settle(club.seat(club.owner), fight.number)

    settling.confirm(club.seat(club.other), fight.number)
    Visitor(club.owner).confirm(f"{fight.sheet_url}settle/")

    assert reds.cash == 115


def test_a_change_takes_every_confirmation_back(club, reds, blues):
    fight = club.set_up(reds, blues)
    fight.result("win")
    for player in (club.owner, club.other):
        settling.confirm(club.seat(player), fight.number)
    fight.count("Ada", 5, by=club.owner)

    with refused("yet to be confirmed for Reds and Blues"):
        settling.settle(club.seat(club.owner), fight.number)


def test_players_set_up_only_their_own_battles_and_give_no_steps_or_rewards(club, reds, blues):
    owner, url = Visitor(club.owner), f"{club.url}battles/new/"
    values = {"creature-dire-wolf-1": 1, "date": "2285-04-01", "time": "day", "then": "record"}

    assert "their own posse" in owner.post(url, {**values, "posses-0": blues.number}).complaint
    sheet = owner.post(url, {**values, "posses-0": reds.number, "steps-0": 5, "reason-0": "Me"})

    assert [outing.steps for outing in reds.posse.outings.all()] == [0]
    assert owner.get(f"{sheet.path}rewards/money/").status == 403
    assert Visitor(club.other).post(f"{sheet.path}settle/").status == 403


def test_the_last_to_confirm_settles_in_the_same_step(club, reds, blues):
    fight = club.set_up(reds, blues)
    fight.result("win")
    owner = Visitor(club.owner)
    assert "Confirm and preview" not in owner.get(fight.sheet_url).text
    settling.confirm(club.seat(club.other), fight.number)
    seen = {"confirms": owner.get(fight.sheet_url).value("confirms")}

    fight.count("Cy", 1)
    settling.confirm(club.seat(club.other), fight.number)
    assert "not as you saw it" in owner.post(f"{fight.sheet_url}settle/", seen).complaint

    seen = {"confirms": owner.get(fight.sheet_url).value("confirms")}
    owner.confirm(f"{fight.sheet_url}settle/", seen)
    assert reds.cash == 115
