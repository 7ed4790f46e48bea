from dataclasses import astuple, replace
from datetime import date

import pytest

from rules.engine.facts import Piece
from rules.engine.items import item_card
from rules.engine.pay import pay_for
from rules.engine.underdogs import bonus_for, gaps_of, rating_of, steps_for
from tests.rules.making import RULES, character, mount


def rating(characters=(), mounts=()):
    return rating_of(RULES, characters, mounts).value


def test_a_character_rates_20_and_each_level_above_the_first_5():
    assert rating([character(), character(kills=20)]) == 20 + 20 + 10


def test_what_is_carried_rates_its_list_price_with_upgrades():
    revolver = item_card(RULES, Piece(1, "weapon", "laser-revolver", ("attacks",)))
    assert rating([character(has="katana bazooka")]) == 20 + 12 + 30
    assert rating([replace(character(), items=(revolver,))]) == 20 + 10 + 6


def test_a_dinomount_rates_its_price_unless_it_is_down():
    assert rating(mounts=[mount("raptor"), mount("titan", down_until=date(2285, 4, 4))]) == 40


def test_each_wound_and_injury_takes_3_off_the_rating():
    assert rating([character(hurts="limp queasy")], [mount("raptor", hurts="lamed")]) == 60 - 9


@pytest.mark.parametrize(
    ("gap", "steps"), [(-40, 0), (0, 0), (19, 0), (20, 1), (59, 2), (100, 5), (500, 5)]
)
def test_each_full_20_of_gap_is_a_step_up_to_5(gap, steps):
    assert steps_for(RULES, 100, 100 + gap) == steps


def test_a_sides_gap_is_to_the_strongest_opposing_side():
    assert gaps_of([100, 160, 130]) == [60, 0, 30]


@pytest.mark.parametrize(
    "row",
    [
        (0, 0, 0, 0, 0),
        (1, 2, 3, 0, 0),
        (2, 4, 6, 1, 0),
        (3, 6, 9, 1, 1),
        (4, 8, 12, 2, 1),
        (5, 10, 15, 2, 1),
    ],
)
def test_steps_give_rerolls_pay_surprise_and_from_3_a_bonus_kill(row):
    assert astuple(bonus_for(RULES, row[0])) == row


@pytest.mark.parametrize(("result", "pay"), [("win", 15), ("draw", 10), ("loss", 5)])
def test_fighting_pays_5_a_win_10_more_and_a_draw_5_more(result, pay):
    assert sum(pay_for(RULES, result, kills=0, steps=0).values()) == pay


def test_each_kill_and_each_step_pay_3_even_in_defeat():
    assert sum(pay_for(RULES, "loss", kills=2, steps=3).values()) == 5 + 6 + 9


def test_standings_give_3_1_and_0_points():
    assert (RULES.pay.win_points, RULES.pay.draw_points, RULES.pay.loss_points) == (3, 1, 0)
