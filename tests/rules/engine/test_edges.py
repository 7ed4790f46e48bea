"""Boundaries that ordinary play seldom reaches."""

from datetime import date

from rules.engine.items import money_problems
from rules.engine.replay import Infliction, replay
from rules.engine.travel import gaits_of
from tests.rules.making import RULES, character, hurt, mount


def test_only_a_wound_lingers():
    assert hurt("punctured-lung").lingers == 1
    assert hurt("punctured-lung", permanent=True).lingers == 0


def test_a_posse_in_debt_can_take_what_is_free_and_nothing_else():
    assert money_problems(-5, 0) == []
    assert "Needs $6 more" in money_problems(-5, 1)[0]


def test_a_dinomount_carries_its_rider_again_on_the_day_that_it_revives():
    ducky = mount(rider=1, down_until=date(2285, 4, 4))
    before, on = (gaits_of(RULES, [character()], [ducky], date(2285, 4, day)) for day in (3, 4))
    assert (before[0].movement, on[0].movement) == (4, 4 + RULES.breeds["ducky"].movement)


def test_a_trait_above_a_characters_level_lies_dormant_though_a_pick_is_earned():
    assert list(character(picks="bull-rush haymaker", kills=29).traits) == ["bull-rush"]
    assert list(character(picks="bull-rush haymaker", kills=30).traits) == ["bull-rush", "haymaker"]


def test_an_injury_can_be_given_where_there_is_already_a_wound():
    wound, injury = hurt("limp"), hurt("crushed-foot", permanent=True, source=1)
    assert replay([Infliction(1, wound), Infliction(1, injury)]).hurts[1] == [wound, injury]
