import pytest

from posses.wounds.services import choose_injury
from tests.club import (
    CRUSHED_FOOT,
    GUTSHOT,
    LIMP,
    PUNCTURED_LUNG,
    UNHARMED,
    Club,
    april,
    house_rules,
    refused,
)
from tests.visitor import Visitor


def choose(club, band, name, choice):
    card = club.card(name)
    source = next(each.hurt.source for each in card.hurts if each.hurt.permanent)
    choose_injury(band.seat, band.posse, card.number, source, choice)


@pytest.mark.parametrize(
    ("name", "safe", "row"), [("Bo", 8, "Limp"), ("Rex", 7, "Split Claw"), ("Ada", 6, "Limp")]
)
def test_8_is_unharmed_with_1_for_a_dinomount_and_2_for_a_leader(
    club, reds, blues, name, safe, row
):
    reds.buy_mount("Ada", "raptor", "Rex")
    club.fight(reds, blues, falls={name: (safe, 4, 4, 4)})
    assert club.hurts(name) == []
    club.fight(reds, blues, on=april(9), falls={name: (safe - 1, 4, 4, 4)})
    assert club.hurts(name) == [f"Wound: {row}"]


def test_the_leaders_2_goes_to_whoever_led_in_that_battle(club, reds, blues):
    fight = club.set_up(reds, blues)
    reds.lead("Bo")
    fight.result("loss")
    fight.fall("Ada", (6, 4, 4, 4))
    fight.fall("Bo", (6, 4, 4, 4))
    fight.settle()
    assert (club.hurts("Ada"), club.hurts("Bo")) == ([], ["Wound: Limp"])


@pytest.mark.parametrize("then", [{}, {"bench": ["Bo"]}, {"falls": {"Bo": UNHARMED}}])
def test_a_wound_lasts_through_the_next_battle_however_it_is_spent(club, reds, blues, then):
    club.fight(reds, blues, falls={"Bo": LIMP})
    club.wait(30)
    assert club.card("Bo").movement.value == 3
    fight = club.fight(reds, blues, **then)
    assert club.hurts("Bo") == []
    assert "Healed: Limp" in Visitor(club.owner).get(fight.url).text


def test_only_a_settled_battle_of_the_posses_own_heals(club, reds, blues):
    club.fight(reds, blues, falls={"Bo": LIMP})
    club.fight(blues, {"dire-wolf": 1})
    club.set_up(reds, blues).cancel()
    club.set_up(reds, blues)
    assert club.hurts("Bo") == ["Wound: Limp"]


def test_healing_can_be_kept_for_those_taken_out(db):
    club = Club(house_rules(injury={"healing": "taken_out_only"}))
    band, wolves = club.found("Reds", club.owner, "Ada", "Bo"), {"dire-wolf": 2}
    club.fight(band, wolves, falls={"Ada": LIMP, "Bo": LIMP})
    club.fight(band, wolves, falls={"Ada": UNHARMED})
    assert (club.hurts("Ada"), club.hurts("Bo")) == ([], ["Wound: Limp"])


def test_a_wound_that_lingers_heals_at_the_second_battle(club, reds, blues):
    club.fight(reds, blues, falls={"Bo": PUNCTURED_LUNG})
    club.fight(reds, blues)
    assert club.card("Bo").hp.value == 6
    club.fight(reds, blues)
    assert club.hurts("Bo") == []


def test_battles_count_in_the_order_of_their_dates_not_of_their_entry(club, reds, blues):
    club.fight(reds, blues, on=april(9), falls={"Bo": CRUSHED_FOOT})
    club.fight(reds, blues, on=april(2), falls={"Bo": LIMP})
    assert (club.hurts("Bo"), club.audit()) == (["Injury: Crushed Foot"], [])


class TestWithALimp:
    @pytest.fixture(autouse=True)
    def _limp(self, club, reds, blues):
        club.fight(reds, blues, falls={"Bo": LIMP})

    def test_a_hit_elsewhere_is_a_wound_and_the_limp_heals(self, club, reds, blues):
        club.fight(reds, blues, falls={"Bo": GUTSHOT})
        assert club.hurts("Bo") == ["Wound: Gutshot"]

    def test_the_same_row_again_is_an_injury_with_nothing_to_choose(self, club, reds, blues):
        club.fight(reds, blues, falls={"Bo": LIMP})
        assert club.hurts("Bo") == ["Injury: Limp"]
        with refused("choice is closed"):
            choose(club, reds, "Bo", "new")

    def test_an_injury_never_heals_and_turns_no_later_roll_into_one(self, club, reds, blues):
        club.fight(reds, blues, falls={"Bo": LIMP})
        club.fight(reds, blues, falls={"Bo": CRUSHED_FOOT})
        assert club.hurts("Bo") == ["Injury: Limp", "Wound: Crushed Foot"]

    @pytest.mark.parametrize(("choice", "row"), [("new", "Crushed Foot"), ("existing", "Limp")])
    def test_the_owner_chooses_the_injury_before_settling(self, club, reds, blues, choice, row):
        fight = club.set_up(reds, blues)
        fight.result("loss")
        fight.fall("Bo", CRUSHED_FOOT)
        assert "Which becomes the permanent Injury" in Visitor(club.owner).get(fight.sheet_url).text
        with refused("for Bo's owner"):
            fight.choose("Bo", choice, by=club.other)
        fight.choose("Bo", choice, by=club.owner)
        fight.settle()
        assert club.hurts("Bo") == [f"Injury: {row}"]
        assert club.card("Bo").hurts[0].alternative is None

    def test_no_choice_is_taken_for_a_roll_that_offers_none(self, club, reds, blues):
        fight = club.set_up(reds, blues)
        fight.fall("Bo", GUTSHOT)
        with refused("nothing to choose"):
            fight.choose("Bo", "existing")

    @pytest.mark.parametrize(("choice", "row"), [("new", "Crushed Foot"), ("existing", "Limp")])
    def test_the_owner_chooses_once_after_settling(self, club, reds, blues, choice, row):
        club.fight(reds, blues, falls={"Bo": CRUSHED_FOOT})
        assert club.hurts("Bo") == ["Injury: Crushed Foot"]
        assert "Provisional" in Visitor(club.owner).get(reds.url).text
        choose(club, reds, "Bo", choice)
        assert (club.hurts("Bo"), club.audit()) == ([f"Injury: {row}"], [])
        with refused("choice is closed"):
            choose(club, reds, "Bo", "existing")

    def test_an_open_choice_closes_while_the_next_battle_is_started(self, club, reds, blues):
        club.fight(reds, blues, falls={"Bo": CRUSHED_FOOT})
        fight = club.set_up(reds, blues)
        with refused("choice is closed"):
            choose(club, reds, "Bo", "existing")
        fight.put_back()
        choose(club, reds, "Bo", "existing")
        assert club.hurts("Bo") == ["Injury: Limp"]


@pytest.mark.parametrize(
    ("choice", "held"),
    [
        ("new", ["Injury: Cracked Ribs", "Wound: Punctured Lung"]),
        ("existing", ["Injury: Punctured Lung"]),
    ],
)
def test_a_lingering_wound_that_is_not_chosen_goes_on_lingering(club, reds, blues, choice, held):
    club.fight(reds, blues, falls={"Bo": PUNCTURED_LUNG})
    club.fight(reds, blues, falls={"Bo": (1, 7, 7, 6)})
    choose(club, reds, "Bo", choice)
    assert club.hurts("Bo") == held
