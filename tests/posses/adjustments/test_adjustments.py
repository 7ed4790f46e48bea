import pytest

from posses.adjustments import services
from tests.club import LIMP, april, refused
from tests.visitor import Visitor


def cure(club, band, name, on):
    source = club.card(name).hurts[0].hurt.source
    services.cure(club.seat(), band.posse, source, on, "a doctor")


def test_a_fine_can_put_a_posse_in_debt_and_then_it_buys_nothing(club, reds):
    reds.grant(-105)
    assert (reds.cash, club.audit()) == (-5, [])
    with refused(r"Needs \$15 more"):
        reds.buy("Ada", "laser-revolver")


def test_awarded_kills_bring_levels_and_no_money(club, reds):
    reds.award("Bo", 10)
    assert (club.card("Bo").level, reds.cash, reds.rating) == (2, 100, 45)
    with refused("only 10 kills to lose"):
        reds.award("Bo", -11)


def test_a_stat_is_clamped_last(club, reds):
    services.adjust_stat(club.seat(), reds.posse, club.number("Bo"), "movement", 5, "stilts")
    assert club.card("Bo").movement.value == 8
    reds.wound("Bo", "crushed-foot")
    assert club.card("Bo").movement.value == 4 + 5 - 2


def test_a_character_has_no_fear_to_adjust(club, reds):
    with refused("Bo's stats are"):
        services.adjust_stat(club.seat(), reds.posse, club.number("Bo"), "fear", 1, "why not")


def test_nobody_holds_two_wounds_in_one_location_but_injuries_stack(club, reds):
    reds.wound("Bo", "limp")
    with refused("already has a Wound in the Legs"):
        reds.wound("Bo", "crushed-foot")
    reds.wound("Bo", "limp", permanent=True)
    reds.wound("Bo", "limp", permanent=True)
    assert (club.card("Bo").movement.value, reds.rating) == (1, 40 - 3 * 3)


def test_a_wound_given_today_follows_todays_settled_battles(club, reds, blues):
    club.fight(reds, blues)
    reds.wound("Bo", "limp")
    assert club.hurts("Bo") == ["Wound: Limp"]
    club.fight(reds, blues)
    assert club.hurts("Bo") == []


def test_a_wound_dated_before_a_battle_has_healed_in_it(club, reds, blues):
    club.fight(reds, blues, on=april(5))
    reds.wound("Bo", "limp", april(2))
    assert club.hurts("Bo") == []
    assert "A later battle has seen it off" in club.journal[-1].text


def test_the_game_master_removes_a_wound_or_an_injury_once_it_is_there(club, reds, blues):
    club.fight(reds, blues, on=april(5), falls={"Bo": LIMP})
    reds.wound("Ada", "gutshot", permanent=True)
    with refused("did not have it yet"):
        cure(club, reds, "Bo", april(4))
    cure(club, reds, "Bo", april(5))
    cure(club, reds, "Ada", april(5))
    assert (club.hurts("Ada"), club.hurts("Bo"), club.audit()) == ([], [], [])


@pytest.mark.parametrize(
    ("kind", "values", "told"),
    [
        ("money", {"amount": " -$12 "}, "Reds was fined $12."),
        ("kills", {"amount": "+2"}, "Bo was awarded 2 kills."),
        ("stat", {"stat": "armor", "amount": "1"}, "Bo got +1 AR."),
        ("gift", {"gear": "weapon:spear"}, "Bo was given Spear."),
        (
            "wound",
            {"row": "character:limp", "kind": "injury", "on": "1 April 2285"},
            "Bo was given the Injury Limp, on 1 April 2285.",
        ),
    ],
)
def test_the_journal_shows_everyone_an_adjustment_with_its_reason(club, reds, kind, values, told):
    values = {**values, "member": club.number("Bo"), "reason": "The saloon brawl"}
    Visitor(club.gm).post(f"{reds.url}adjust/{kind}/", values)
    journal = Visitor(club.other).get(f"{club.url}journal/", posse=reds.number).text
    assert f"{told} Reason: The saloon brawl. 1 April 2285 · by Marshal" in journal
