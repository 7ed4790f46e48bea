from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from rules.engine.attacks import Attack, plan_attack, strike
from rules.engine.odds import odds_of
from rules.templatetags.odds import chance
from tests.rules.making import RULES, edited

HARSH = edited(combat={"damage_on_miss": True, "critical_hits": 3})


def plan(dice, armor, reload):
    """Damage 2."""
    weapon = RULES.weapons["laser-revolver"].model_copy(update={"attacks": dice, "reload": reload})
    return plan_attack(RULES, Attack(weapon, "medium"), armor)


@pytest.mark.parametrize("rules", [RULES, HARSH], ids=["default", "harsh"])
@pytest.mark.parametrize(("armor", "reload"), [(0, 1), (2, 0), (7, 2), (12, 3)])
@pytest.mark.parametrize("dice", [1, 2, 3, 4])
def test_the_odds_are_those_of_every_roll_tried_in_turn(rules, dice, armor, reload):
    shot = plan(dice, armor, reload)
    strikes = [strike(rules, shot, faces) for faces in product(range(1, 13), repeat=dice)]
    ways, rolls = Counter(each.damage for each in strikes), len(strikes)
    odds = odds_of(rules, shot)
    assert odds.damage == {amount: Fraction(ways[amount], rolls) for amount in {0, *ways}}
    assert odds.expected_damage == Fraction(sum(each.damage for each in strikes), rolls)
    assert odds.reload_chance == Fraction(sum(each.must_reload for each in strikes), rolls)


@pytest.mark.parametrize("armor", [1, 4, 9, 12])
@pytest.mark.parametrize("dice", [5, 8, 13, 30])
def test_the_odds_of_more_dice_agree_with_icepool(dice, armor):
    hits = dice @ icepool.d12.map(lambda face: 2 if face == 12 else int(face >= armor))
    damage = hits.map(lambda count: count + 2 if count else 0)
    ones = dice @ icepool.d12.map(lambda face: int(face == 1))
    odds = odds_of(RULES, plan(dice, armor, reload=3))
    assert odds.damage == {each: damage.probability(each) for each in {0, *damage.outcomes()}}
    assert list(odds.damage) == sorted(odds.damage)
    assert odds.expected_damage == damage.mean()
    assert odds.at_least(8) == damage.probability(">=", 8)
    assert odds.reload_chance == ones.probability(">=", 3)


@pytest.mark.parametrize(
    ("share", "shown"),
    [("0", "0%"), ("1/5000", "<0.1%"), ("1/12", "8.3%"), ("4999/5000", ">99.9%"), ("1", "100%")],
)
def test_rounding_never_makes_a_chance_look_certain(share, shown):
    assert chance(Fraction(share)) == shown
