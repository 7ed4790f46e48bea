import pytest

from rules.engine.advancement import stat_problems, trait_problems, trait_trees
from rules.engine.levels import gains_at, level_for
from rules.engine.rulebook import preset
from tests.rules.making import RULES, character, edited


def gained(name):
    return [getattr(gains_at(RULES, level), name) for level in range(1, 10)]


@pytest.mark.parametrize(("kills", "level"), [(0, 1), (9, 1), (10, 2), (19, 2), (20, 3), (200, 21)])
def test_every_ten_kills_make_a_level_without_end(kills, level):
    assert level_for(RULES, kills) == level


def test_levels_stop_at_a_highest_level_where_one_is_set():
    veteran = character(edited(levels={"max_level": 14}), kills=500)
    assert (veteran.level, veteran.kills_to_next) == (14, None)


def test_every_level_after_the_first_gives_1_hp():
    assert gained("hp") == [0, 1, 2, 3, 4, 5, 6, 7, 8]


def test_every_second_level_gives_1_skill():
    assert gained("skill") == [0, 1, 1, 2, 2, 3, 3, 4, 4]


def test_every_third_level_gives_a_pick_of_courage_or_movement():
    assert gained("stat_picks") == [0, 0, 1, 1, 1, 2, 2, 2, 3]
    card = character(kills=50, picks="courage movement")
    assert [stat.value for stat in card.stats] == [5, 3, 13, 1, 7]


def test_a_trait_comes_at_level_1_and_at_every_second_level():
    assert gained("trait_picks") == [1, 2, 2, 3, 3, 4, 4, 5, 5]


def test_picks_from_several_levels_wait_until_they_are_made():
    card = character(kills=53, picks="courage fast-move")
    assert (card.stat_picks_waiting, card.trait_picks_waiting, card.kills_to_next) == (1, 3, 7)


def test_movement_is_not_offered_at_an_own_movement_of_8_whatever_slows_it():
    slowed = {"kills": 150, "has": "biosteel-armor", "hurts": "limp"}
    assert not stat_problems(RULES, character(picks="movement " * 3, **slowed), "movement")
    fastest = character(picks="movement " * 4, **slowed)
    assert stat_problems(RULES, fastest, "movement")
    assert not stat_problems(RULES, fastest, "courage")


def test_a_trait_needs_its_level_and_the_trait_above_it():
    assert trait_problems(RULES, character(), "double-shot") == [
        "Needs level 2: 10 more kills.",
        "Needs Quick Draw first.",
    ]
    assert not trait_problems(RULES, character(kills=10, picks="quick-draw"), "double-shot")


def test_a_trait_is_picked_only_once():
    assert trait_problems(RULES, character(kills=10, picks="fast-move"), "fast-move")


def test_a_pick_lies_dormant_while_its_level_is_lost():
    card = character(kills=19, picks="movement")
    assert card.movement.value == 4
    assert [pick.choice for pick in card.dormant] == ["movement"]


def test_a_tree_shows_what_is_taken_open_and_locked():
    root = trait_trees(RULES, character(kills=10, picks="quick-draw"))["Gunslinger"][0]
    child = root.children[0]
    assert [root.state, child.state, child.children[0].state] == ["taken", "open", "locked"]


def test_a_short_season_has_five_kills_a_level_and_skill_as_a_bonus():
    rules = preset(short_season=True)
    assert (level_for(rules, 10), rules.combat.skill_check) == (3, "bonus")
    assert preset() == RULES
