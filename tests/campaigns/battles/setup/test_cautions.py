"""Things that are allowed, and that the pages warn of or guard against."""

from campaigns.battles.core.cautions import roster_cautions, timing_cautions
from campaigns.battles.core.result_sheet import ResultSheet
from posses.core.today import latest_moment
from tests.club import april, refused


def test_the_next_battle_is_proposed_no_earlier_than_the_last(club, reds, blues, client):
    club.fight(reds, blues, on=april(5), night=True)
    client.force_login(club.gm)

    form = client.get(f"{club.url}battles/new/").context["form"]

    assert latest_moment(club.world) == (april(5), True)
    assert (form["date"].value(), form["time"].value()) == (april(5), "night")
    assert "move it on to 5 April 2285" in client.get(club.url).text


def test_a_battle_dated_before_a_settled_one_or_beside_a_started_one_says_so(club, reds, blues):
    club.fight(reds, {"dire-wolf": 1}, night=True, name="Dusk")
    club.set_up(blues, {"dire-wolf": 1}, name="Open")
    fight = club.set_up(reds, blues, start=False)

    cautions = " ".join(timing_cautions(fight.lineup, fight.battle.moment, fight.number))

    assert "comes before Dusk" in cautions
    assert "Blues is also in Open" in cautions


def test_a_benched_leader_and_a_riderless_mount_are_pointed_out(club, reds, blues):
    reds.buy_mount("Ada", "raptor", "Rex")

    leader, mount = roster_cautions(club.set_up(reds, blues, bench=["Ada"]).lineup)

    assert "without its Leader, Ada" in leader
    assert "Rex starts with no rider" in mount


def test_more_kills_than_fallen_enemies_is_warned_of(club, reds, blues):
    fight = club.set_up(reds, blues)
    fight.result("win")
    fight.kill("Ada", "Cy")
    fight.roll("Cy", (12,))
    fight.count("Ada", 1)

    [warning] = fight.settle().data["warnings"]

    assert "Reds has 2 kills, and at most 1 of its enemies went down" in warning


def test_naming_another_winner_leaves_one_winner(club, reds, blues):
    fight = club.set_up(reds, blues, {"dire-wolf": 1})
    fight.result("win", 0)
    fight.result("win", 1)

    assert ResultSheet.of(fight.battle).results == {0: "loss", 1: "win", 2: "loss"}


def test_typed_dice_count_whichever_button_sends_them(club, reds, blues, client):
    fight = club.set_up(reds, blues)
    fight.fall("Bo")
    client.force_login(club.gm)
    values = {"step": "check", "faces": "1 2 3 4", "by_server": "1", "once": "one-use-key"}

    client.post(f"{fight.sheet_url}{club.number('Bo')}/roll/", values)

    fall = ResultSheet.of(fight.battle).falls[club.number("Bo")]
    assert (fall.check, fall.dice) == (1, (2, 3, 4))


def test_a_wound_cannot_be_dated_in_the_future(reds):
    with refused("in the future"):
        reds.wound("Ada", "limp", april(2))


def test_planned_battles_of_one_day_count_in_the_order_that_they_start(club, reds, blues):
    second, first = (club.set_up(reds, blues, start=False) for _ in range(2))
    for fight in (first, second):
        fight.start()
        fight.result("win")
        if fight is first:
            fight.fall("Bo", (1, 4, 4, 4))
        fight.settle()

    assert club.hurts("Bo") == []
