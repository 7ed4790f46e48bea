from fractions import Fraction

import pytest

from rules.engine.checks import holds_nerve, move_cost, panic_of, still_to_roll, turn_order
from tests.rules.making import RULES


def test_a_break_test_passes_when_the_d12_and_courage_reach_fear():
    assert holds_nerve(6, 1, 7)
    assert not holds_nerve(5, 1, 7)
    assert not holds_nerve(12, -1, 12)


def test_a_broken_mount_flees_on_1_to_4_and_goes_berserk_from_9():
    panics = [panic_of(RULES, face) for face in range(1, 13)]
    assert panics == ["flees"] * 4 + ["stunned"] * 4 + ["berserk"] * 4


@pytest.mark.parametrize(
    ("totals", "sides"),
    [
        ([[], []], [0, 1]),
        ([[5], []], [1]),
        ([[5], [9], [5]], [0, 2]),
        ([[5, 2], [9], [5]], [2]),
        ([[5, 2], [9], [5, 2]], [0, 2]),
        ([[5, 9], [9], [5, 2]], []),
    ],
)
def test_only_tied_sides_roll_for_surprise_again(totals, sides):
    assert still_to_roll(dict(enumerate(totals))) == sides


def test_a_second_roll_only_orders_those_who_tied():
    assert turn_order({0: [5, 2], 1: [6], 2: [5, 12], 3: [-1]}) == [1, 2, 0, 3]


def test_the_posts_4_inches_of_flat_and_8_of_forest_cost_20():
    assert move_cost(RULES, Fraction(4), Fraction(8)) == 20


def test_turning_about_costs_an_inch():
    assert move_cost(RULES, Fraction(1, 2), Fraction(0), turns=1) == Fraction(3, 2)
