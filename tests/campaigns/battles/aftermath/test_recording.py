import random

import pytest

from campaigns.battles.aftermath import recording, rolling
from campaigns.battles.core.result_sheet import ResultSheet
from tests.club import GUTSHOT, LIMP, UNHARMED, refused
from tests.visitor import Visitor


@pytest.fixture
def fight(club, reds, blues):
    reds.buy_mount("Ada", "raptor", "Rex")
    return club.set_up(reds, blues)


def fall_of(fight, name):
    return ResultSheet.of(fight.battle).falls[fight.club.number(name)]


@pytest.mark.parametrize(("one", "other"), [("win", "loss"), ("draw", "draw"), ("loss", "win")])
def test_between_two_sides_one_result_gives_the_other(fight, one, other):
    fight.result("win")
    fight.result(one)
    assert ResultSheet.of(fight.battle).results == {0: one, 1: other}


def test_among_three_sides_a_loss_says_nothing_of_the_others(club, reds, blues):
    fight = club.set_up(reds, blues, {"dire-wolf": 1})
    fight.result("loss")
    with refused("Record the result for Blues and Dire Wolf"):
        fight.settle()


def test_naming_a_kill_marks_the_casualty_and_striking_it_unmarks_it(club, fight):
    fight.kill("Cy", "Rex")
    assert fall_of(fight, "Rex").out
    recording.strike_kill(club.seat(), fight.number, ResultSheet.of(fight.battle).kills[0].number)
    assert not fall_of(fight, "Rex").out


def test_whoever_stayed_standing_was_nobodys_kill(fight):
    fight.kill("Ada", "Cy")
    fight.fall("Cy", out=False)
    assert ResultSheet.of(fight.battle).kills == []


def test_a_kill_is_an_enemy_taken_out_once(fight):
    fight.kill("Ada", "Cy")
    for killer, victim in [("Bo", "Cy"), ("Ada", "Bo"), ("Ada", "Ada"), ("Ada", "1:dire-wolf")]:
        with refused("no enemy in this battle"):
            fight.kill(killer, victim)


def test_an_ally_is_no_enemy_and_a_creature_is_one_kill_a_head(club, reds, blues):
    fight = club.set_up([reds, blues], {"dire-wolf": 2})
    fight.kill("Ada", "1:dire-wolf")
    fight.kill("Cy", "1:dire-wolf")
    for victim in ("Cy", "1:dire-wolf"):
        with refused("no enemy in this battle"):
            fight.kill("Ada", victim)


def test_a_mounts_kill_counts_for_its_rider(fight):
    with refused("counts for its rider"):
        fight.count("Rex", 1)


def test_whoever_sat_out_neither_kills_nor_falls(club, reds, blues):
    fight = club.set_up(reds, blues, bench=["Bo"])
    for record in (lambda: fight.count("Bo", 1), lambda: fight.fall("Bo")):
        with refused("not fielded"):
            record()


def test_players_record_for_any_side_from_old_pages_and_the_journal_says_who(club, fight):
    ada = f"{fight.sheet_url}{club.number('Ada')}/count/"
    for user in (club.owner, club.other):
        page = Visitor(user, htmx=True).post(ada, {"step": 1, "was": 0}, back=fight.sheet_url)
        assert not page.complaint
    assert [(entry.actor, entry.text) for entry in club.journal[-2:]] == [
        (club.owner, "Recorded: Ada made 1 unnamed kill."),
        (club.other, "Recorded: Ada made 2 unnamed kills."),
    ]


def test_typed_dice_are_taken_a_step_at_a_time(club, fight):
    fight.result("win")
    fight.fall("Di", (7,))
    with refused("Roll for the injuries of Di"):
        fight.settle()
    with refused("takes 3 dice, and you gave 2"):
        fight.roll("Di", (4, 4), "table")
    fight.roll("Di", (4, 4, 4), "table")
    fight.settle()
    assert club.hurts("Di") == ["Wound: Limp"]


def test_the_servers_dice_are_stored_with_who_asked_and_never_rolled_twice(club, fight):
    fight.fall("Cy", LIMP)
    fight.fall("Di")
    entry = rolling.roll_all(club.seat(club.other), fight.number, random.Random(1))
    di = fall_of(fight, "Di")
    assert (entry.actor, entry.data["by_server"]) == (club.other, True)
    assert entry.data["rolls"] == [
        {"member": club.number("Di"), "check": di.check, "dice": list(di.dice)}
    ]
    assert fall_of(fight, "Cy").dice == (4, 4, 4)
    with refused("Every injury has been rolled for"):
        rolling.roll_all(club.seat(), fight.number)
    with refused("rolled for Di meanwhile"):
        fight.roll("Di", (12,))


def test_unticking_a_casualty_is_no_way_to_roll_again(fight):
    fight.fall("Di", LIMP)
    fight.fall("Di", out=False)
    with refused("rolled for Di meanwhile"):
        fight.fall("Di", (12,))


def test_a_re_roll_stands_and_the_history_keeps_both(club, fight):
    fight.result("win")
    fight.fall("Di", LIMP)
    fight.roll("Di", GUTSHOT, "again")
    fight.settle()
    story = Visitor(club.other).get(fight.url).text
    assert club.hurts("Di") == ["Wound: Gutshot"]
    assert "Injury roll, typed from real dice. Di: 1 on the D12, then 4 4 4 on 3D12" in story
    assert "Re-roll, typed from real dice. Di: 1 on the D12, then 5 5 5 on 3D12" in story


def test_a_report_saved_as_it_is_typed_makes_one_journal_entry(club, fight):
    entries = len(club.journal)
    for report in ("It", "It rained."):
        recording.write_report(club.seat(club.owner), fight.number, report)
    assert (fight.battle.report, len(club.journal)) == ("It rained.", entries + 1)


def test_a_poll_brings_the_sheet_only_when_something_has_changed(club, fight):
    client, seen = Visitor(club.owner).client, {"X-Seen": str(club.world.sequence)}
    assert client.get(fight.sheet_url, headers=seen).status_code == 204
    fight.count("Cy", 1, by=club.other)
    assert client.get(fight.sheet_url, headers=seen).status_code == 200


def test_kills_are_one_number_and_naming_one_does_not_add_to_it(club, reds, blues):
    fight, owner = club.set_up(reds, blues), Visitor(club.owner)
    ada = f"{fight.sheet_url}{club.number('Ada')}/"

    def send(what, **values):
        return owner.post(f"{ada}{what}/", {"in_all": 1, **values}, back=fight.sheet_url)

    send("count", count=2, was=0)
    send("kill", victim=club.number("Cy"), was=0)
    assert "1 named kill. Strike one off first" in send("count", count=0, was=2).complaint
    fight.roll("Cy", UNHARMED)
    fight.result("win")
    fight.settle()

    assert club.card("Ada").facts.kills == 2
