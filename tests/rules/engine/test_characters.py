import pytest

from rules.engine.facts import Tweak
from rules.engine.posses import recruit_cost, size_problems, stable_problems
from rules.engine.words import money
from tests.rules.making import RULES, character, edited


def values(card):
    return [stat.value for stat in card.stats]


def test_a_posse_has_at_most_five_characters():
    assert size_problems(RULES, 5) == []
    assert size_problems(RULES, 6) == ["A posse has at most 5 characters."]


def test_a_posse_keeps_at_most_one_dinomount_for_each_character():
    assert not stable_problems(RULES, characters=2, mounts=2)
    assert stable_problems(RULES, characters=2, mounts=3)


def test_a_posse_starts_with_100_neodollars():
    assert money(RULES.posse.starting_cash) == "$100"


@pytest.mark.parametrize(("has_fought", "costs"), [(False, [0, 0, 20, 20]), (True, [0, 0, 25, 25])])
def test_two_characters_are_free_and_recruits_cost_more_after_a_battle(has_fought, costs):
    assert [recruit_cost(RULES, ever_recruited=n, has_fought=has_fought) for n in range(4)] == costs


def test_a_recruit_has_movement_4_ar_3_hp_8_courage_0_and_skill_4_at_level_1():
    assert values(character()) == [4, 3, 8, 0, 4]
    assert (character().level, character().facts.kills) == (1, 0)


def test_the_leader_has_2_more_hp_and_1_more_courage():
    assert values(character(leader=True)) == [4, 3, 10, 1, 4]


@pytest.mark.parametrize(
    ("allegiance", "effects"),
    [
        ("bandit", {}),
        ("duster", {"hp": 2, "movement": -1}),
        ("savage", {"movement": 1, "ranged_attacks": -1}),
        ("neotechnoist", {"ranged_attacks": 1, "hp": -2}),
    ],
)
def test_an_allegiance_trades_one_thing_for_another(allegiance, effects):
    card = character(allegiance=allegiance)
    assert RULES.allegiances[allegiance].effects.active == effects
    assert card.hp.value == 8 + effects.get("hp", 0)
    assert card.movement.value == 4 + effects.get("movement", 0)


def test_an_allegiance_does_nothing_where_they_are_off():
    rules = edited(posse={"allegiances": False})
    assert values(character(rules, allegiance="duster")) == [4, 3, 8, 0, 4]


@pytest.mark.parametrize(
    ("stat", "low", "high"),
    [("movement", 1, 8), ("armor", 0, 12), ("skill", 0, 12), ("hp", 1, 58), ("courage", -50, 50)],
)
def test_a_stat_stays_in_its_range(stat, low, high):
    ends = [character(tweaks=(Tweak(stat, amount, "test"),)) for amount in (-50, 50)]
    assert [getattr(card, stat).value for card in ends] == [low, high]


def test_a_stat_is_clamped_last_so_a_hidden_effect_is_still_there():
    fast = (Tweak("movement", 6, "boots"),)
    assert character(tweaks=fast, hurts="limp").movement.value == 8
    assert character(tweaks=fast, hurts="limp crushed-foot").movement.value == 7


def test_a_stat_adds_up_every_source():
    card = character(
        allegiance="duster",
        leader=True,
        kills=10,
        picks="tough-as-boots",
        has="lucky-tooth",
        hurts="gutshot",
        tweaks=(Tweak("hp", 3, "stew"),),
    )
    assert card.hp.value == 8 + 2 + 2 + 1 + 1 + 1 - 1 + 3


def test_a_stat_shows_its_working():
    assert character(hurts="limp").movement.working == "Movement 3 = 4 base, -1 Limp"


def test_a_second_piece_of_the_same_gear_adds_no_effect():
    assert character(has="hip-flask hip-flask").courage.value == 1


@pytest.mark.parametrize(("reading", "target"), [("as_written", 4), ("bonus", 9)])
def test_a_penalty_makes_a_skill_check_harder_under_either_reading(reading, target):
    rules = edited(combat={"skill_check": reading})
    rattled = character(rules, hurts="rattled")
    assert character(rules).skill_target.value == target
    assert (rattled.skill.value, rattled.skill_target.value) == (4, target + 2)
