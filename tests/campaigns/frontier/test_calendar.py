import pytest

from tests.club import UNHARMED, april
from tests.visitor import Visitor, stored


def test_a_campaign_starts_by_day_on_1_april_2285(club):
    assert str(club.world.now) == "1 April 2285, Day"


@pytest.mark.parametrize(
    ("by", "values", "then"),
    [
        ("half", {}, "1 April 2285, Night"),
        ("days", {"days": "30"}, "1 May 2285, Day"),
        ("date", {"to": "2288-02-29", "night": "on"}, "29 February 2288, Night"),
    ],
)
def test_the_game_master_moves_the_calendar_on(club, by, values, then):
    Visitor(club.gm).confirm(f"{club.url}calendar/{by}/", values)
    assert str(club.world.now) == then


def test_the_preview_names_the_mounts_that_would_get_up_and_moves_nothing(club, reds, blues):
    reds.buy_mount("Ada", "raptor", "Rex")
    club.fight(reds, blues, falls={"Rex": UNHARMED})
    gm = Visitor(club.gm)
    before = stored()
    assert "Rex is back on its feet" in gm.post(f"{club.url}calendar/days/", {"days": 3}).text
    assert stored() == before


def test_two_game_masters_confirming_one_move_make_it_once(club):
    gm, url = Visitor(club.gm), f"{club.url}calendar/half/"
    seal = gm.post(url).value("seal")
    gm.post(url, {"seal": seal})
    assert "nothing was applied" in gm.post(url, {"seal": seal}).text
    assert str(club.world.now) == "1 April 2285, Night"


def test_a_month_shows_its_own_battles_but_for_the_cancelled(club, reds, blues):
    club.set_up(reds, blues, name="Dry Gulch", on=april(30))
    club.set_up(reds, blues, name="Rained Off").cancel()
    owner, url = Visitor(club.owner), f"{club.url}calendar/"
    assert "Dry Gulch" in owner.get(url).text
    assert "Rained Off" not in owner.get(url).text
    assert "Dry Gulch" not in owner.get(url, month="2285-05").text


@pytest.mark.parametrize(("by", "values"), [("days", {"days": 2}), ("date", {"to": "2285-04-03"})])
def test_a_move_by_days_or_to_a_date_ends_by_day(club, by, values):
    gm = Visitor(club.gm)
    gm.confirm(f"{club.url}calendar/half/")
    gm.confirm(f"{club.url}calendar/{by}/", values)
    assert str(club.world.now) == "3 April 2285, Day"
