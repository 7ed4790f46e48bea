"""What players put on a model by hand. Quack's track is - M - B A AR - HP X."""

import pytest

from campaigns.battles.core.result_sheet import ResultSheet
from rules.engine.scenarios import Scenario
from tests.campaigns.battles.tables import face_off
from tests.club import Club, house_rules, refused
from tests.visitor import Visitor, stored


def test_damage_by_hand_credits_the_kill_through_to_the_aftermath(club, reds, blues):
    table = face_off(club, reds, blues)
    sent = {"model": table["Di"].key, "amount": 8, "by": table["Bo"].key}

    page = Visitor(club.owner).post(f"{table.url}damage/", sent, back=table.url)
    table.end()

    assert "Di is Taken Out of Action: a kill for Bo" in page.text
    [kill] = ResultSheet.of(table.fight.battle).kills
    assert (kill.killer, kill.victim_name, table["Bo"].acted) == (club.number("Bo"), "Di", False)


def test_a_friend_or_a_mount_gets_no_kill(ducky):
    with refused("kills go to its rider"):
        ducky.damage("Bo", 8, by="Quack")

    assert "no kill" in ducky.damage("Bo", 8, by="Ada").text
    assert ducky.state.fallen == {ducky["Bo"].key: ""}


def test_a_kill_can_be_credited_afterwards_and_taken_away(club, reds, blues):
    table = face_off(club, reds, blues)
    with refused("has not been Taken Out of Action"):
        table.do("Di", "credit", table["Ada"].key)
    table.damage("Di", 8)
    with refused("Only an enemy"):
        table.do("Di", "credit", table["Cy"].key)

    table.do("Di", "credit", table["Ada"].key)
    assert table["Di"].killer == table["Ada"].key
    table.do("Di", "credit")
    assert table["Di"].killer == ""


@pytest.mark.parametrize("name", ["Di", "Quack"])
def test_damage_by_hand_calls_for_the_tracks_boxes(ducky, name):
    assert "Quack must make a Break Test" in ducky.damage(name, 4).text
    assert (ducky["Quack"].tests_due, ducky.stats("Di")[0]) == (1, 4 + 3 - 1)

    ducky.damage(name, 4)
    assert (ducky["Quack"].left, ducky["Di"].left) == (1, 7)
    ducky.damage(name, 3, by="Ada")
    assert (ducky["Quack"].killer, ducky["Di"].left) == (ducky["Ada"].key, 5)


@pytest.mark.parametrize("rider_damage", ["track", "every_hit"])
def test_one_point_on_a_card_is_that_models_own(db, rider_damage):
    club = Club(house_rules(mounts={"rider_damage": rider_damage}))
    reds, blues = club.found("Reds", club.owner, "Ada"), club.found("Blues", club.other, "Di")
    blues.buy_mount("Di", "ducky", "Quack")
    table = face_off(club, reds, blues)

    table.damage("Di", 1, direct=True)
    table.damage("Quack", 4, direct=True)

    assert (table["Di"].lost, table["Quack"].lost, table["Quack"].tests_due) == (1, 4, 1)


def test_clearing_a_box_takes_back_its_break_test(ducky):
    ducky.damage("Quack", 4)

    ducky.do("Quack", "mend")

    assert (ducky["Quack"].lost, ducky["Quack"].tests_due) == (3, 0)


@pytest.mark.parametrize(("face", "marker"), [(1, "Fleeing"), (5, "Stunned"), (9, "Berserk")])
def test_a_failed_break_test_marks_rider_and_mount_until_their_turn_ends(ducky, face, marker):
    ducky.roll("Quack", "break", 1, face)
    ducky.do("Cy", "done")
    assert ducky.markers("Di") == ducky.markers("Quack") == [marker]

    ducky.do("Di", "done")

    assert ducky.markers("Di") == ducky.markers("Quack") == []


def test_a_stun_outlasts_its_round_and_not_the_next(club, reds, blues):
    table = face_off(club, reds, blues)
    table.do("Bo", "done")
    table.mark("Bo", "STUNNED")

    table.go_to_round(2)
    assert table.markers("Bo") == ["Stunned"]
    table.go_to_round(3)
    assert table.markers("Bo") == []


def test_an_empty_gun_is_a_marker_that_a_reload_clears(club, armed):
    table = face_off(club, *armed)
    table.attack("Ada", "Di", band="medium", faces=(1, 2, 2))
    assert table.markers("Ada") == ["Empty gun"]
    table.do("Ada", "reload", "0")
    assert table.markers("Ada") == []

    table.mark("Ada", "empty gun")
    with refused("must reload"):
        table.attack("Ada", "Di", band="medium", faces=(2, 2, 2))
    table.mark("Ada", "empty:0", off=True)
    assert (table["Ada"].empty, table.markers("Ada")) == (set(), [])


def test_a_typed_word_stays_until_it_is_taken_off_or_the_model_falls(club, reds, blues):
    table = face_off(club, reds, blues)
    table.mark("Ada", "on fire")
    table.mark("Bo", "ON FIRE")
    table.damage("Ada", 1)
    table.go_to_round(3)
    assert table.markers("Ada") == table.markers("Bo") == ["On fire"]
    with refused("already marked"):
        table.mark("Ada", "On Fire")

    table.mark("Ada", "on fire", off=True)
    table.damage("Bo", 8)
    table.do("Bo", "mend")

    assert table.markers("Ada") == table.markers("Bo") == []
    with refused("no longer has"):
        table.mark("Ada", "on fire", off=True)


@pytest.mark.parametrize(
    "hurt",
    [
        lambda table: table.count("Ada", "Di", hits={4: 1}),
        lambda table: table.damage("Di", 1),
        lambda table: table.damage("Di", 1, direct=True),
        lambda table: table.damage("Quack", 1, direct=True),
    ],
)
def test_damage_to_a_carrier_or_their_mount_drops_the_egg(club, reds, blues, hurt):
    blues.buy_mount("Di", "ducky", "Quack")
    table = face_off(club, reds, blues, scenario=Scenario(objective="nest-raid"))
    table.mark("Di", "Carrying an egg")
    table.mark("Di", "muddy")
    table.count("Bo", "Di", hits={4: 0})
    assert table.markers("Di") == ["Carrying an egg", "Muddy"]

    row = hurt(table)

    assert "Di is no longer marked: carrying an egg" in row.text
    assert table.markers("Di") == ["Muddy"]
    table.undo(row)
    assert table.markers("Di") == ["Carrying an egg", "Muddy"]


def test_the_star_stays_on_through_damage(club, reds, blues):
    table = face_off(club, reds, blues, scenario=Scenario(objective="tin-star"))
    table.mark("Di", "wearing the star")

    table.damage("Di", 1)

    assert table.markers("Di") == ["Wearing the star"]


@pytest.mark.parametrize(
    ("word", "told"), [("x" * 25, "24 characters"), ("seventh", "room for 6 markers")]
)
def test_a_refused_marker_gets_its_reason_and_keeps_the_word(club, reds, blues, word, told):
    table, owner = face_off(club, reds, blues), Visitor(club.owner)
    for each in "abcdef":
        table.mark("Bo", each)
    sent, before = {"model": table["Bo"].key, "marker": word}, stored()

    page = owner.post(f"{table.url}marker/", sent, back=table.url)

    assert told in page.complaint
    assert (word in page.html, stored()) == (True, before)


def test_the_log_says_in_words_what_marked_boxes_cost(ducky):
    told = ducky.damage("Quack", 6).text
    assert "Quack marks 6 boxes: -1 Movement, -1 Attack, -1 AR and 1 Break Test." in told
