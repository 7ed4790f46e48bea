"""Tallies, the round limit and Features. The Reds are side 0, and the Blues side 1."""

import pytest

from campaigns.battles.core.setup import SideSetup
from campaigns.battles.table import services
from rules.engine.scenarios import Scenario
from rules.engine.table.events import Score
from rules.engine.table.shooting import plans_for
from rules.engine.table.state import WILD
from tests.campaigns.battles.tables import Tabletop, face_off
from tests.club import Club, refused
from tests.rules.making import edited
from tests.visitor import Visitor


@pytest.fixture
def play(club, reds, blues):
    def start(objective="", *features, **details):
        scenario = Scenario(objective=objective, features=features, **details)
        return face_off(club, reds, blues, scenario=scenario)

    return start


def test_a_battle_with_no_scenario_has_no_score_and_no_limit(play):
    table = play()
    table.go_to_round(9)

    assert (table.state.scores, table.state.limit, table.state.is_decided) == ({}, None, False)
    with refused("no such tally"):
        table.tally(0, "eggs")


def test_the_sides_share_five_eggs(play):
    table = play("nest-raid")
    table.tally(0, "eggs", times=3)
    table.tally(1, "eggs", times=2)
    assert table.state.results == {0: "win", 1: "loss"}
    with refused("all 5 between them"):
        table.tally(1, "eggs")

    table.tally(0, "eggs", -1)

    assert (table.state.scores, table.state.results) == ({0: 2, 1: 2}, {0: "draw", 1: "draw"})


def test_a_tally_never_goes_below_nothing_even_by_an_undo(play):
    table = play("nest-raid")
    first = table.tally(0, "eggs")
    table.tally(0, "eggs", -1)

    with refused("none to take off"):
        table.tally(0, "eggs", -1)
    with refused("Undo this later event first"):
        table.undo(first)


def test_two_phones_that_tally_one_egg_count_it_once(play):
    table, egg = play("nest-raid"), Score(side=0, tally="eggs")
    table.record(egg, was="0")

    with refused("changed meanwhile: it is 1"):
        table.record(egg, was="0")


def test_kills_count_themselves_and_follow_an_undo(play):
    table = play("dead-or-alive")
    leader = table.damage("Cy", 10, by="Bo")
    table.damage("Bo", 8, by="Di")
    table.damage("Di", 8)
    assert table.state.scores == {0: 3, 1: 1}
    with refused("counts itself"):
        table.tally(0, "leaders")

    table.do("Di", "credit", table["Ada"].key)
    assert table.state.scores == {0: 4, 1: 1}
    table.undo(leader)
    assert table.state.scores == {0: 1, 1: 1}


def test_kills_of_those_who_are_not_on_the_cards_are_tallied_by_hand(club, reds):
    strangers, bounty = SideSetup(outsider="Strangers"), Scenario(objective="dead-or-alive")
    table = Tabletop(club.set_up(reds, strangers, scenario=bounty))

    table.tally(0, "leaders")

    assert table.state.scores == {0: 3, 1: 0}


def test_the_score_decides_even_after_a_wipe_out(play):
    table = play("nest-raid")
    table.tally(1, "eggs")

    table.damage("Cy", 10, by="Ada")
    table.damage("Di", 8, by="Ada")

    assert (table.state.is_decided, table.state.results) == (True, {0: "loss", 1: "win"})


def test_those_who_leave_score_and_are_neither_casualties_nor_targets(play, blues):
    blues.buy_mount("Di", "ducky", "Quack")
    table = play("break-through")

    assert table.do("Di", "leave").text == "Di and Quack leave the table."
    table.do("Cy", "leave")

    state = table.state
    assert (state.scores, state.fallen, state.is_decided) == ({0: 0, 1: 2}, {}, False)
    with refused("Di has left the table"):
        table.attack("Ada", "Di", faces=(9,))
    table.do("Ada", "leave")
    table.do("Bo", "leave")
    assert (table.state.is_decided, table.state.results) == (True, {0: "draw", 1: "draw"})


def test_each_role_has_its_own_tally(play):
    table = play("barn-burning", role_side=1)

    table.tally(1, "saved")
    table.tally(0, "burned")

    with refused("no such tally"):
        table.tally(0, "saved")


def test_time_is_up_when_the_last_round_ends_and_play_may_go_on(play):
    table = play("nest-raid")
    assert table.go_to_round(6).text == "Round 6 begins, and is the last."
    table.mark("Bo", "carrying an egg")
    for name in ("Ada", "Cy", "Bo"):
        table.do(name, "done")
    assert not table.state.is_decided

    last = table.do("Di", "done")

    assert last.text.endswith("Round 6 is over. Time is up. Still carrying an egg: Bo.")
    assert (table.state.is_decided, table.state.shown_round) == (True, 6)
    table.do("Ada", "done")
    assert table.state.shown_round == 7


@pytest.mark.parametrize(("face", "limit"), [(6, 7), (7, 8)])
def test_the_well_has_an_eighth_round_on_a_7(club, play, face, limit):
    table = play("hold-the-well")
    table.go_to_round(7)
    with refused("No roll for another round is due"):
        services.extra_round(table.seat, table.number, (12,))
    table.go_to_round(8)
    assert (table.state.extra_round_due, table.state.time_is_up) == (7, False)

    Visitor(club.owner).post(f"{table.url}extra-round/", {"faces": face}, back=table.url)

    assert (table.state.limit, table.state.time_is_up) == (limit, limit == 7)
    table.go_to_round(9)
    assert (table.state.extra_round_due, table.state.time_is_up) == (0, True)


def test_a_features_effects_begin_in_its_round_and_are_explained(play, reds):
    reds.buy("Ada", "laser-revolver")
    table = play("", "ion-storm")

    def working():
        [plan] = plans_for(table.state, table.aim("Ada", "Di", band="medium"))
        return plan.dice.working, plan.damage.value

    assert working() == ("Dice 3 = 3 Laser Revolver", 2)
    begun = table.go_to_round(2)
    assert "Ion Storm comes into force. For everyone: -1 ranged Attack" in begun.text
    assert working() == ("Dice 2 = 3 Laser Revolver, -1 Ion Storm", 4)
    table.undo(begun)
    assert working() == ("Dice 3 = 3 Laser Revolver", 2)


def test_sundown_brings_night_in_round_4(play, reds):
    reds.buy("Ada", "laser-revolver")
    table = play("", "sundown")
    table.go_to_round(3)
    table.count("Ada", "Di", band="long", hits={3: 0})

    assert "It is Night" in table.go_to_round(4).text

    with refused("no shots at Long range at Night"):
        table.count("Ada", "Di", band="long", hits={3: 0})
    assert "Needing 4" in table.attack("Ada", "Di", band="medium", faces=(3, 3, 3)).text


def test_a_feature_bears_once_on_a_rider_and_mount_and_on_latecomers(play, blues):
    blues.buy_mount("Di", "ducky", "Quack")
    table = play("", "blood-on-the-wind", "gully-washer")
    table.go_to_round(3)
    services.add_creatures(table.seat, table.number, WILD, "dire-wolf", 1)
    courage = table.stats("Di")[2]

    assert f"is 9 {courage - 2:+d} against" in table.roll("Quack", "break", 9).text
    assert (table.stats("Di")[0], table.stats("Cy")[0]) == (4 + 3 - 2, 4)
    with refused("No Charge, because of Gully Washer"):
        table.attack("Dire Wolf", "Ada", charge=True)


def test_a_clubs_own_feature_changes_stats_and_says_so(db):
    effects = {"movement": -1, "armor": 2, "hp": -3, "guns_empty": True, "starts_on_foot": True}
    frost = {"name": "Frost", "text": "Cold.", "from_round": 2, "effects": effects}
    club = Club(edited(features={"frost": frost}))
    reds, blues = club.found("Reds", club.owner, "Ada", "Bo"), club.found("Blues", None, "Cy")
    reds.buy("Ada", "laser-revolver")
    reds.buy_mount("Ada", "ducky", "Quack")
    table = face_off(club, reds, blues, scenario=Scenario(features=("frost",)))
    table.damage("Bo", 6)

    table.go_to_round(2)

    state, ada = table.state, table["Ada"]
    assert [stat.terms[-1] for stat in state.stats(ada)[:2]] == [(-1, "Frost"), (2, "Frost")]
    assert (ada.left, ada.character.hp.terms[-1]) == (7, (-3, "Frost"))
    assert (ada.partner, table.markers("Ada"), state.armor(table["Quack"])) == (
        "",
        ["Empty gun"],
        3 + 1 + 2,
    )
    # Only damage takes anyone out.
    assert table["Bo"].left == 1


def test_wandering_creatures_come_in_their_round_act_last_and_never_win(play):
    table = play("", "scavengers")
    assert WILD not in table.state.sides

    begun = table.go_to_round(2)

    assert "On nobody's side: Compy Swarm 1 and Compy Swarm 2" in begun.text
    assert table.state.order == [0, 1, WILD]
    table.damage("Cy", 10, by="Compy Swarm 1")
    with refused("Undo this later event first"):
        table.undo(begun)
    table.damage("Di", 8, by="Ada")
    assert table.state.results == {0: "win", 1: "loss"}


def test_a_scenarios_own_creatures_are_offered_an_attack_and_no_order(club, play):
    page = Visitor(club.owner).client.get(play("big-game").url).text
    assert "Attack with Feral King 1" in page and "Roll the order of" not in page


def test_felling_an_objectives_creature_is_a_kill(club, play):
    table = play("big-game")
    table.damage("Feral King 1", 26, by="Ada")
    table.tally(0, "felled")

    table.end()
    table.fight.settle()

    assert (club.card("Ada").facts.kills, club.audit()) == (1, [])


def test_changing_the_objective_lapses_its_tallies_and_keeps_the_rest(play, reds, blues):
    table = play("nest-raid")
    table.tally(0, "eggs")
    table.damage("Di", 3)

    table.fight.edit(reds, blues, scenario=Scenario(objective="roundup"))

    assert (table.state.scores, table["Di"].left) == ({0: 0, 1: 0}, 5)
