import pytest
from django.urls import reverse

from posses.roster import services
from rules.engine.rulebook import default_rules
from tests.club import UNHARMED, april, refused
from tests.visitor import Visitor


def test_a_posse_starts_with_100_dollars_and_its_leader(club):
    band = club.found("Reds", club.owner, "Ada")
    assert band.cash == 100
    assert [(each.name, each.facts.leader) for each in band.card.characters] == [("Ada", True)]


def test_a_posse_knows_its_address(club, reds):
    assert reds.url == reverse("roster", args=[club.world_id, reds.number])


def test_two_posses_of_one_campaign_cannot_share_a_name(club, reds):
    with refused("already a posse called"):
        club.found("REDS", club.other, "Cy")


@pytest.mark.parametrize("ready", default_rules().ready_posses)
def test_a_ready_made_posse_is_armed_within_its_100_dollars(club, ready):
    card = club.found("Reds", club.owner, ready=ready).card
    carried = sum(item.entry.price for each in card.characters for item in each.items)
    mounts = sum(mount.breed.price for mount in card.mounts)
    assert 0 <= card.cash == 100 - carried - mounts - 20 * (len(card.characters) - 2)
    assert all(each.weapons and not each.picks_waiting for each in card.characters)
    assert club.audit() == []


def test_a_player_founds_their_own_posse_whoever_the_form_names(club):
    values = {"name": "Reds", "leader": "Ada", "allegiance": "duster", "owner": club.other.pk}
    page = Visitor(club.owner).post(f"{club.url}posses/new/", values)
    assert "Played by Olive" in page.text
    assert (club.card("Ada").hp.value, club.card("Ada").movement.value) == (12, 3)


def test_the_first_other_member_is_free_and_the_next_costs_20(club):
    band = club.found("Reds", club.owner, "Ada", "Bo")
    assert band.cash == 100
    band.recruit("Eli")
    assert band.cash == 80


def test_a_recruit_costs_25_after_the_first_battle(club, reds, blues):
    club.fight(reds, blues, result="loss")
    reds.recruit("Eli")
    assert reds.cash == 100 + 5 - 25


def test_a_free_place_waits_past_the_first_battle(club, blues):
    band = club.found("Reds", club.owner, "Ada")
    club.fight(band, blues)
    cash = band.cash
    band.recruit("Bo")
    assert band.cash == cash


def test_a_free_place_is_given_once_in_a_posses_life(reds):
    reds.retire("Bo")
    reds.recruit("Eli")
    assert reds.cash == 80


def test_a_posse_has_at_most_five_characters(reds):
    for name in ("Eli", "Fay", "Gus"):
        reds.recruit(name)
    with refused("at most 5 characters"):
        reds.recruit("Hal")


def test_nobody_is_recruited_with_money_the_posse_lacks(reds):
    reds.grant(-81)
    with refused(r"Needs \$1 more"):
        reds.recruit("Eli")


def test_a_recruit_is_refused_at_another_price_than_was_shown(reds):
    with refused(r"now \$20, not \$0"):
        reds.recruit("Eli", price=0)
    assert (reds.cash, len(reds.card.characters)) == (100, 2)


def test_the_leaders_2_hp_and_1_courage_pass_to_the_next_leader(club, reds):
    def stats():
        return [(card.hp.value, card.courage.value) for card in map(club.card, ["Ada", "Bo"])]

    assert stats() == [(10, 1), (8, 0)]
    reds.lead("Bo")
    assert stats() == [(8, 0), (10, 1)]


def test_a_dinomount_cannot_lead(reds):
    reds.buy_mount("Ada", "raptor", "Rex")
    with refused("is a dinomount"):
        reds.lead("Rex")


def test_a_leader_leaves_only_by_naming_another(club, reds):
    for successor in (None, "Ada"):
        with refused("Name the next Leader"):
            reds.retire("Ada", successor)
    reds.retire("Ada", "Bo")
    assert club.card("Bo").facts.leader
    with refused("needs a Leader"):
        reds.retire("Bo")


def test_a_member_dismissed_before_their_first_battle_is_refunded(club, reds, blues):
    reds.recruit("Eli")
    club.fight(reds, blues, bench=["Eli"])
    cash = reds.cash
    reds.retire("Eli")
    assert reds.cash == cash + 20


def test_a_veteran_retires_for_nothing_leaving_gear_and_history(club, reds, blues):
    reds.recruit("Eli")
    reds.buy("Eli", "laser-revolver")
    fight = club.fight(reds, blues, kills={"Eli": 2})
    cash = reds.cash
    reds.retire("Eli")
    assert reds.cash == cash
    assert [item.name for item in reds.card.stash] == ["Laser Revolver"]
    assert club.card("Eli").facts.kills == 2
    assert "Eli" in Visitor(club.other).get(fight.url).text
    assert "left the posse" in Visitor(club.owner).get(reds.member_url("Eli")).text


def test_a_retired_character_changes_no_more(club, reds):
    reds.retire("Bo")
    for change in (
        lambda: reds.buy("Bo", "club"),
        lambda: reds.give("Bo", "club"),
        lambda: reds.lead("Bo"),
        lambda: reds.retire("Bo"),
        lambda: reds.pick("Bo", "handy"),
        lambda: reds.award("Bo", 1),
        lambda: reds.wound("Bo", "limp"),
        lambda: reds.buy_mount("Bo", "raptor", "Rex"),
        lambda: services.edit_member(reds.seat, reds.posse, club.number("Bo"), name="Bob"),
    ):
        with refused("Bo has left the posse"):
            change()


def test_an_allegiance_is_set_by_the_first_battle(club, reds, blues):
    services.edit_member(reds.seat, reds.posse, club.number("Bo"), allegiance="savage")
    assert club.card("Bo").movement.value == 5
    club.fight(reds, blues)
    with refused("allegiance is set"):
        services.edit_member(reds.seat, reds.posse, club.number("Bo"), allegiance="duster")


def test_a_posse_never_has_more_dinomounts_than_characters(reds):
    reds.grant(100)
    reds.buy_mount("Ada", "raptor", "Rex")
    reds.buy_mount("Bo", "fin", "Sail")
    with refused("at most 1 dinomount"):
        reds.buy_mount("Ada", "fin", "Spare")
    with refused("at most 1 dinomount"):
        reds.retire("Bo")


def test_a_mount_has_one_rider_and_a_rider_one_mount(club, reds):
    reds.buy_mount("Ada", "raptor", "Rex")
    reds.buy_mount("Ada", "fin", "Sail")
    assert club.card("Sail").facts.rider is None
    reds.ride("Sail", "Ada")
    assert club.card("Rex").facts.rider is None
    reds.ride("Sail", "Bo")
    assert [each.mount and each.mount.name for each in reds.card.saddles] == [None, "Sail"]


def test_a_retiring_rider_leaves_an_empty_saddle(club, reds):
    reds.buy_mount("Bo", "raptor", "Rex")
    reds.retire("Bo")
    assert club.card("Rex").facts.rider is None


class TestADinomountTakenOutOfAction:
    @pytest.fixture(autouse=True)
    def _rex_falls(self, club, reds, blues):
        reds.buy_mount("Ada", "raptor", "Rex")
        club.fight(reds, blues, falls={"Rex": UNHARMED})

    def test_is_down_and_counts_for_nothing(self, club, reds, blues):
        assert reds.rating == 40
        assert reds.card.saddles[0].mounted is None
        assert club.number("Rex") not in club.set_up(reds, blues).lineup.places

    def test_is_revived_at_once_for_5_dollars(self, club, reds):
        cash = reds.cash
        reds.revive("Rex")
        assert (reds.cash, club.card("Rex").down) == (cash - 5, False)
        with refused("is not down"):
            reds.revive("Rex")

    def test_is_not_revived_on_credit(self, reds):
        reds.grant(4 - reds.cash)
        with refused(r"Needs \$1 more.*4 April 2285"):
            reds.revive("Rex")

    def test_gets_up_for_free_after_three_days(self, club):
        club.wait(2)
        assert club.card("Rex").down
        club.wait(1)
        assert not club.card("Rex").down

    def test_can_be_fielded_in_a_battle_three_days_on(self, club, reds, blues):
        assert club.number("Rex") in club.set_up(reds, blues, on=april(4)).lineup.places

    def test_is_revived_for_free_by_the_game_master_alone(self, club, reds):
        cash, url = reds.cash, f"{reds.member_url('Rex')}revive/"
        assert Visitor(club.owner).post(url, {"free": 1}).status == 403
        Visitor(club.gm).post(url, {"free": 1})
        assert (reds.cash, club.card("Rex").down) == (cash, False)

    def test_is_down_again_after_another_fall(self, club, reds, blues):
        reds.revive("Rex")
        club.fight(reds, blues, falls={"Rex": UNHARMED})
        assert club.card("Rex").down


def test_one_revival_raises_a_mount_that_fell_in_two_battles(club, reds, blues):
    reds.buy_mount("Ada", "raptor", "Rex")
    for fight in [club.set_up(reds, blues), club.set_up(reds, blues)]:
        fight.result("win")
        fight.fall("Rex", UNHARMED)
        fight.settle()
    reds.revive("Rex")
    assert not club.card("Rex").down
