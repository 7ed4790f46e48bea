"""Rolling a scenario, scoring it and paying for it."""

from collections import Counter
from itertools import product

import pytest

from rules.engine import scenarios
from rules.engine.refusal import Refusal
from rules.engine.scenarios import Fielded, Roll, Scenario
from rules.engine.schema.scenarios import Showdown, Tally
from tests.rules.making import RULES, edited, without_scenarios

FACES = range(1, 13)
NEST_RAID, WELL = Scenario(objective="nest-raid"), Scenario(objective="hold-the-well")
BOUNTY = Scenario(objective="dead-or-alive")
AMBUSH = edited(
    objectives={
        "ambush": {
            "name": "Ambush",
            "roles": [{"name": "Wagons"}, {"name": "Bandits"}],
            "tallies": [
                {"key": "home", "name": "Home", "points": 2, "pay": 3, "role": "first_role"},
                {"key": "loot", "name": "Loot", "most": 4, "role": "second_role"},
                {"key": "cowards", "name": "Cowards", "points": -1},
            ],
        }
    }
)


def test_six_deployments_take_two_faces_each_and_twelve_entries_one():
    rolls = [scenarios.rolled(RULES, (face, face, face)) for face in FACES]
    assert [each.deployment for each in rolls] == [slug for slug in RULES.deployments for _ in "12"]
    assert [each.objective for each in rolls] == list(RULES.objectives)
    assert [each.features for each in rolls] == [(slug,) for slug in RULES.features]
    assert " ".join(scenarios.rolled_on(RULES.deployments).values()) == "1-2 3-4 5-6 7-8 9-10 11-12"


@pytest.mark.parametrize("count", [1, 5, 11, 12, 13, 100, 144])
def test_every_entry_of_a_table_comes_up_about_as_often_as_the_others(count):
    slugs = [f"row-{place}" for place in range(count)]
    rolls = product(FACES, repeat=scenarios.dice_for(count))
    chances = Counter(scenarios.pick(slugs, faces) for faces in rolls)
    assert list(chances) == list(scenarios.faces_of(slugs)) == slugs
    assert max(chances.values()) - min(chances.values()) <= 1


def test_a_thirteenth_objective_takes_a_second_die():
    assert scenarios.dice_needed(AMBUSH) == 4
    found = scenarios.rolled(AMBUSH, (1, 12, 12, 1))
    assert (found.deployment, found.objective) == ("edge", "ambush")
    assert [roll.faces for roll in found.rolls] == [(1,), (12, 12), (1,)]


def test_a_retired_entry_is_never_rolled_and_can_still_be_played():
    rules = edited(objectives={"nest-raid": {"retired": True}})
    assert "nest-raid" not in {scenarios.rolled(rules, (1, face, 1)).objective for face in FACES}
    assert scenarios.problems(rules, NEST_RAID) == []
    assert scenarios.score(rules, NEST_RAID, 0, {"eggs": 2}) == 2


def test_rolling_one_part_again_keeps_the_others_and_their_dice():
    first = scenarios.rolled(RULES, (1, 2, 3), Scenario(private=True))
    again = scenarios.rolled(RULES, (3,), first, ["objective"], typed=True, by="Olive")
    assert (again.objective, again.private) == ("hold-the-well", True)
    assert (again.deployment, again.features) == (first.deployment, first.features)
    assert set(again.rolls) == {
        Roll("deployment", (1,)),
        Roll("feature", (3,)),
        Roll("objective", (3,), typed=True, by="Olive"),
    }


def test_a_showdown_with_a_part_rolled_again_is_no_longer_that_showdown():
    slug, showdown = next(iter(RULES.showdowns.items()))
    picked = scenarios.from_showdown(RULES, slug)
    assert scenarios.name_of(RULES, picked) == showdown.name
    assert scenarios.name_of(RULES, scenarios.rolled(RULES, (2,), picked, ["objective"])) == (
        "Nest Raid"
    )


@pytest.mark.parametrize("faces", [(), (1, 2), (1, 2, 3, 4)])
def test_the_wrong_number_of_dice_is_refused(faces):
    with pytest.raises(Refusal, match="3 "):
        scenarios.rolled(RULES, faces)


def test_rules_without_scenarios_play_as_battles_always_have():
    rules, none = without_scenarios(), Scenario()
    assert not scenarios.has_scenarios(rules)
    assert scenarios.parts_of(rules, none) == (None, None, {}, None)
    assert not scenarios.is_scored(rules, none)
    assert scenarios.problems(rules, NEST_RAID) == ['These rules have no Objective "nest-raid".']
    with pytest.raises(Refusal, match="none to roll"):
        scenarios.rolled(rules, (1, 2, 3))


def test_with_nothing_chosen_it_is_edge_and_shootout():
    parts = scenarios.parts_of(RULES, Scenario())
    assert (parts.deployment.name, parts.objective.name) == ("Edge", "Shootout")
    assert not Scenario()
    assert not scenarios.is_scored(RULES, Scenario())


def test_a_clubs_own_shootout_scores_only_when_it_is_chosen():
    tally = {"key": "kills", "name": "Kills", "counts": "kills"}
    rules = edited(objectives={"shootout": {"tallies": [tally]}})
    assert scenarios.is_scored(rules, Scenario(objective="shootout"))
    assert not scenarios.is_scored(rules, Scenario())


def test_a_scenario_is_stored_as_plain_data():
    scenario = scenarios.rolled(RULES, (1, 2, 3), Scenario(private=True, role_side=1), by="Olive")
    assert Scenario.from_data(scenario.as_data()) == scenario
    assert (Scenario().as_data(), Scenario.from_data(None)) == ({}, Scenario())


@pytest.mark.parametrize(
    ("scenario", "tallies", "points", "pay"),
    [
        (NEST_RAID, {}, 0, 0),
        (NEST_RAID, {"eggs": 3, "unknown": 9}, 3, 6),
        (NEST_RAID, {"eggs": 5}, 5, 8),
        (NEST_RAID, {"eggs": 9}, 5, 8),
        (NEST_RAID, {"eggs": -1}, 0, 0),
        (WELL, {"rounds": 4}, 4, 4),
        (BOUNTY, {"leaders": 1, "others": 2}, 5, 4),
        (Scenario(objective="break-through"), {"through": 3}, 3, 6),
        (Scenario(objective="roundup"), {"strays": 2}, 2, 4),
        (Scenario(objective="shootout"), {"eggs": 2}, 0, 0),
    ],
)
def test_an_objective_scores_and_pays_up_to_eight_dollars(scenario, tallies, points, pay):
    assert scenarios.score(RULES, scenario, 0, tallies) == points
    assert scenarios.objective_pay(RULES, scenario, 0, tallies).total == pay


@pytest.mark.parametrize(("most", "paid", "capped"), [(0, 0, 1), (9, 9, 1), (10, 10, 0)])
def test_the_most_that_an_objective_pays_is_a_setting(most, paid, capped):
    pay = scenarios.objective_pay(
        edited(pay={"most_scenario_pay": most}), NEST_RAID, 0, {"eggs": 5}
    )
    assert (pay.total, pay.capped) == (paid, capped)


def test_one_side_takes_the_first_role_and_scores_only_its_own_tallies():
    scenario, tallies = Scenario(objective="ambush", role_side=1), {"home": 2, "loot": 3}
    tallies["cowards"] = 1
    roles = [scenarios.role_of(AMBUSH, scenario, side).name for side in range(3)]
    assert roles == ["Bandits", "Wagons", "Bandits"]
    assert [scenarios.score(AMBUSH, scenario, side, tallies) for side in (0, 1)] == [2, 3]
    paid = [scenarios.objective_pay(AMBUSH, scenario, side, tallies).total for side in (0, 1)]
    assert paid == [0, 6]


@pytest.mark.parametrize(
    ("counts", "count"),
    [
        ("by_hand", 0),
        ("kills", 6),
        ("leaders", 1),
        ("other_kills", 6),
        ("creatures", 2),
        ("departures", 3),
    ],
)
def test_a_tally_counts_itself_up_to_its_most(counts, count):
    tally = Tally(key="any", name="Any", counts=counts, most=6)
    assert scenarios.count_of(tally, kills=7, leaders=1, creatures=2, departures=3) == count


def test_the_sides_share_five_eggs_and_each_has_its_own_loot():
    assert scenarios.tally_problems(RULES, NEST_RAID, {0: {"eggs": 3}, 1: {"eggs": 2}}) == []
    assert scenarios.tally_problems(RULES, NEST_RAID, {0: {"eggs": 3}, 1: {"eggs": 3}}) == [
        "Eggs: there are only 5 to share, and that makes 6."
    ]
    ambush = Scenario(objective="ambush")
    assert scenarios.tally_problems(AMBUSH, ambush, {1: {"loot": 4}, 2: {"loot": 4}}) == []
    assert scenarios.tally_problems(AMBUSH, ambush, {1: {"loot": 5}}) == [
        "Loot: a side has at most 4, not 5."
    ]


@pytest.mark.parametrize(
    ("scores", "results"),
    [
        ((3, 2), "win loss"),
        ((0, 0), "draw draw"),
        ((2, 1, 2), "draw loss draw"),
        ((1, 1, 4), "loss loss win"),
        ((-2, -1), "loss win"),
    ],
)
def test_the_highest_score_wins_and_those_tied_for_it_draw(scores, results):
    proposed = scenarios.proposed_results(dict(enumerate(scores)))
    assert proposed == dict(enumerate(results.split()))


def test_a_showdown_warns_of_each_posse_that_breaks_its_restrictions():
    limits = {"most_sides": 3, "most_characters": 3, "most_rating": 150, "no_dinomounts": True}
    duel = Showdown(name="The Duel", deployment="edge", objective="shootout", **limits)
    within, over = Fielded("Reds", 3, 0, 150), Fielded("Blues", 4, 1, 151)
    assert scenarios.showdown_warnings(duel, [within], 3) == []
    assert scenarios.showdown_warnings(duel, [], 1) == ["The Duel is for at least 2 sides."]
    sides, blues = scenarios.showdown_warnings(duel, [within, over], 4)
    assert sides == "The Duel is for at most 3 sides."
    assert "Blues would field 1 dinomount, 4 characters and a rating of $151" in blues


def test_both_roles_share_the_five_strongboxes():
    stage = Scenario(objective="noon-stage")
    assert not scenarios.tally_problems(RULES, stage, {0: {"saved": 2}, 1: {"cracked": 3}})
    assert scenarios.tally_problems(RULES, stage, {0: {"saved": 3}, 1: {"cracked": 3}})
