import pytest

from campaigns.battles.aftermath import recording, settling
from campaigns.battles.core.result_sheet import ResultSheet
from campaigns.battles.core.setup import SideSetup
from campaigns.seasons.standings import standings_of
from tests.club import LIMP, april
from tests.visitor import Visitor, stored

pytestmark = pytest.mark.database


def table(club):
    return [(row.place, row.posse.name, row.points, row.kills) for row in standings_of(club.world)]


@pytest.mark.parametrize(
    ("result", "own", "theirs"), [("win", 15, 5), ("draw", 10, 10), ("loss", 5, 15)]
)
def test_pay_is_5_for_fighting_and_10_more_for_a_win_or_5_for_a_draw(
    club, reds, blues, result, own, theirs
):
    club.fight(reds, blues, result=result)
    assert (reds.cash, blues.cash) == (100 + own, 100 + theirs)


def test_each_kill_named_or_counted_pays_3(club, reds, blues):
    fight = club.set_up(reds, blues)
    fight.result("loss")
    fight.kill("Ada", "Di")
    fight.roll("Di", (8,))
    fight.count("Ada", 2)
    assert (reds.cash, club.card("Ada").facts.kills) == (100, 0)
    fight.settle()
    assert (reds.cash, club.card("Ada").facts.kills) == (100 + 5 + 9, 3)


@pytest.mark.parametrize(("steps", "bonus_kills"), [(2, 0), (3, 1), (5, 1)])
def test_an_underdog_gets_3_a_step_and_from_three_steps_an_unpaid_kill_for_each_fielded(
    club, reds, steps, bonus_kills
):
    club.fight(reds, {"dire-wolf": 2 + steps}, result="loss", bench=["Bo"])
    assert reds.cash == 100 + 5 + 3 * steps
    assert (club.card("Ada").facts.kills, club.card("Bo").facts.kills) == (bonus_kills, 0)
    assert table(club) == [(1, "Reds", 0, 0)]


def test_each_ally_gets_the_sides_pay_and_its_own_kills(club, reds, blues):
    giants = SideSetup(outsider="Giants", outsider_rating=120)
    club.fight([reds, blues], giants, kills={"Cy": 2})
    assert (reds.cash, blues.cash) == (100 + 15 + 6, 100 + 15 + 6 + 6)


def test_four_sides_are_settled_at_once(club, reds, blues):
    greens = club.found("Greens", None, "Eli", "Fay")
    club.fight(reds, blues, greens, {"dire-wolf": 2})
    assert [band.cash for band in (reds, blues, greens)] == [115, 105, 105]


def test_rewards_arrive_on_settling_and_awarded_kills_earn_no_money(club, reds, blues):
    fight = club.set_up(reds, blues)
    fight.result("loss")
    fight.reward(reds, amount=999)
    recording.strike_reward(
        club.seat(), fight.number, ResultSheet.of(fight.battle).rewards[0].number
    )
    fight.reward(reds, amount=30)
    fight.reward(reds, gear="weapon:bazooka")
    fight.reward("Bo", amount=10)
    assert (reds.cash, reds.card.stash, club.card("Bo").level) == (100, [], 1)
    fight.settle()
    assert (reds.cash, club.card("Bo").level, club.audit()) == (135, 2, [])
    assert [item.name for item in reds.card.stash] == ["Bazooka"]
    story = Visitor(club.other).get(fight.url).text
    for told in ("Reward: $30", "Reward: Bazooka", "Was awarded 10 kills", "Reached level 2"):
        assert told in story


def test_standings_give_3_1_and_0_points_then_go_by_kills_made(club, reds, blues):
    greens, golds = club.found("Greens", None, "Eli", "Fay"), club.found("Golds", None, "Gus")
    club.found("Greys", None, "Hal")
    club.fight(reds, golds)
    club.fight(blues, golds, kills={"Cy": 1})
    club.fight(greens, {"dire-wolf": 1}, result="draw", kills={"Eli": 5})
    club.set_up(golds, reds).result("win")
    reds.award("Ada", 9)
    assert table(club) == [
        (1, "Blues", 3, 1),
        (2, "Reds", 3, 0),
        (3, "Greens", 1, 5),
        (4, "Golds", 0, 0),
        (4, "Greys", 0, 0),
    ]


def test_settling_warns_of_an_earlier_battle_that_is_still_open(club, reds, blues):
    club.set_up(reds, {"dire-wolf": 1}, start=False, name="Wolves")
    club.fight(reds, blues, on=april(2))
    [warning] = club.journal[-1].data["warnings"]
    assert "Reds has an earlier battle that is not settled: Wolves" in warning


class TestABattleReadyToSettle:
    @pytest.fixture
    def fight(self, club, reds, blues):
        fight = club.set_up(reds, blues)
        fight.result("win")
        fight.count("Ada", 10)
        fight.fall("Di", LIMP)
        fight.reward(blues, gear="gear:spurs")
        return fight

    def test_its_preview_shows_every_change_and_makes_none(self, club, fight):
        gm = Visitor(club.gm)
        before = stored()
        text = gm.post(f"{fight.sheet_url}settle/").text
        assert stored() == before
        for line in (
            "Cash goes from $100 to $145",
            "Ada rises to level 2",
            "Di takes a Wound: Limp",
            "Spurs goes into the stash",
        ):
            assert line in text

    def test_an_outdated_preview_is_shown_afresh_and_not_applied(self, club, reds, fight):
        gm, url = Visitor(club.gm), f"{fight.sheet_url}settle/"
        seal = gm.post(url).value("seal")
        fight.count("Bo", 1, by=club.owner)
        before = stored()
        page = gm.post(url, {"seal": seal})
        assert "nothing was applied" in page.text
        assert stored() == before
        assert gm.post(url, {"seal": page.value("seal")}).path == fight.url
        assert reds.cash == 148

    def test_a_preview_outlasts_what_does_not_touch_it(self, club, reds, fight):
        gm, url = Visitor(club.gm), f"{fight.sheet_url}settle/"
        seal = gm.post(url).value("seal")
        club.found("Greens", None, "Eli")
        gm.post(url, {"seal": seal})
        assert reds.cash == 145

    def test_it_is_settled_whole_or_not_at_all(self, fight, monkeypatch):
        def fail(*_):
            raise OSError

        monkeypatch.setattr(settling, "_warnings", fail)
        before = stored()
        with pytest.raises(OSError):
            fight.settle()
        assert stored() == before
