from datetime import date

import pytest

from campaigns.club import services
from campaigns.models import Campaign, Membership
from tests.club import LIMP, refused
from tests.visitor import Visitor, fresh_key
from trailboss.models import User


def invitation(club):
    return f"/join/{Campaign.objects.get(pk=club.world_id).invitation}/"


@pytest.mark.parametrize(
    ("season", "skill_check", "kills", "reading"),
    [
        ("default", "", 10, "as_written"),
        ("default", "bonus", 10, "bonus"),
        ("short", "", 5, "bonus"),
        ("short", "as_written", 5, "as_written"),
    ],
)
def test_anyone_starts_a_campaign_as_its_game_master(club, season, skill_check, kills, reading):
    values = {"name": "Badlands", "start": "2290-01-05", "season": season}
    Visitor(club.stranger).post("/campaigns/new/", {**values, "skill_check": skill_check})
    campaign = Campaign.objects.get(name="Badlands")
    rules = campaign.world.rules
    assert (rules.levels.kills_per_level, rules.combat.skill_check) == (kills, reading)
    assert campaign.world.date == date(2290, 1, 5)
    assert campaign.memberships.get(game_master=True).user == club.stranger


def test_an_invitation_lets_a_stranger_in_as_a_player(club):
    assert Visitor(club.stranger).post(invitation(club)).path == club.url
    assert not club.seat(club.stranger).is_game_master


def test_only_a_game_master_sees_the_invitation(club):
    assert invitation(club) in Visitor(club.gm).get(f"{club.url}players/").html
    assert invitation(club) not in Visitor(club.owner).get(f"{club.url}players/").html


@pytest.mark.parametrize("replace", [False, True])
def test_a_revoked_or_replaced_invitation_lets_nobody_in(club, replace):
    old, stranger = invitation(club), Visitor(club.stranger)
    services.set_invitation(club.seat(), open_=replace)
    assert "No such invitation" in stranger.post(old).text
    assert stranger.get(club.url).status == 404


def test_the_last_game_master_neither_leaves_nor_steps_down(club):
    with refused("needs a game master"):
        services.part(club.seat(), club.gm.pk)
    with refused("needs a game master"):
        services.set_role(club.seat(), club.gm.pk, game_master=False)
    services.set_role(club.seat(), club.owner.pk, game_master=True)
    services.part(club.seat(), club.gm.pk)
    assert Visitor(club.gm).get(club.url).status == 404


def test_a_player_leaves_and_their_history_stays_whole(club, reds, blues):
    fight = club.fight(reds, blues, falls={"Bo": LIMP})
    owner = Visitor(club.owner)
    assert owner.post(f"{club.url}players/{club.owner.pk}/part/").path == "/"
    assert owner.get(reds.url).status == 404
    assert (reds.card.posse.owner, reds.cash, club.audit()) == (None, 115, [])
    assert "Reds earned $15" in Visitor(club.other).get(fight.url).text


def test_a_player_who_is_removed_loses_their_seat(club):
    gm, url, key = Visitor(club.gm), f"{club.url}players/{club.owner.pk}/part/", fresh_key()
    assert "Removed from the campaign: Olive" in gm.post(url, once=key).text
    assert Visitor(club.owner).get(club.url).status == 404
    assert "Already done" in gm.post(url, once=key).text
    assert "not in this campaign" in gm.post(url).complaint


def test_the_game_master_runs_a_posse_until_it_is_handed_to_a_player(club):
    band, owner = club.found("Greens", None, "Eli"), Visitor(club.owner)
    assert owner.get(f"{band.url}shop/").status == 403
    with refused("not in this campaign"):
        services.hand_posse(club.seat(), band.posse, club.stranger.pk)
    Visitor(club.gm).post(
        f"{band.url}owner/", {"owner": club.owner.pk, "was": services.owner_version(None)}
    )
    assert owner.get(f"{band.url}shop/").status == 200


def test_the_campaign_page_tells_each_what_waits_for_them(club, reds, blues):
    club.set_up(reds, {"dire-wolf": 1}, name="Wolves")
    own, others = (Visitor(user).get(club.url).text for user in (club.owner, club.other))
    for task in ("Play or record Wolves", "Ada has 1 pick to make"):
        assert task in own
        assert task not in others
    assert "Play or record Wolves" in Visitor(club.gm).get(club.url).text


def test_a_long_list_of_players_is_paged_with_the_reader_on_the_first_page(club):
    for number in range(25):
        Membership.objects.create(
            campaign_id=club.world_id, user=User.objects.create_user(f"aaron{number:02}")
        )
    reader, url = Visitor(club.owner), f"{club.seat().url}players/"

    first, second = reader.get(url).text, reader.get(url, page=2).text

    assert "Leave" in first
    assert all((f"aaron{n:02}" in first) != (f"aaron{n:02}" in second) for n in range(25))
    assert "aaron24" in second
