from fractions import Fraction

import pytest

from rules.engine.attacks import Attack, Strike, band_at, bare_hands, plan_attack, strike
from rules.engine.refusal import Refusal
from rules.engine.schema.effects import Effects
from tests.rules.making import RULES, character, edited, item

REVOLVER, KATANA, BAZOOKA, GATLING = (
    RULES.weapons[slug] for slug in ("laser-revolver", "katana", "bazooka", "plasma-gatling")
)


def plan(weapon, band="", armor=6, *, cover=False, has=None, hurts="", **how):
    sources = (*character(hurts=hurts).sources, ("Knack", Effects(**has or {})))
    return plan_attack(RULES, Attack(weapon, band, sources=sources, **how), armor, cover=cover)


def test_the_posts_8_6_12_3_needs_7_and_does_5_damage():
    shot = plan(REVOLVER, "short", cover=True)
    assert shot.dice.working == "Dice 4 = 3 Laser Revolver, +1 Short range"
    assert shot.dice.in_words == "4 dice: 3 from the Laser Revolver, +1 from Short range"
    assert shot.needed.in_words == "Each die needs 7 or more: 6 from the AR, +1 from cover"
    assert shot.needed.working == "Needs 7 = 6 AR, +1 cover"
    assert strike(RULES, shot, (8, 6, 12, 3)) == Strike(hits=3, damage=5, must_reload=False)


@pytest.mark.parametrize(
    ("weapon", "distance", "band"),
    [
        *((REVOLVER, each, "short") for each in ("0", "0.5", "3")),
        *((REVOLVER, each, "medium") for each in ("3.5", "8")),
        *((REVOLVER, each, "long") for each in ("8.01", "12")),
        *((BAZOOKA, each, "medium") for each in ("6", "10")),
        (item("laser-revolver", "range").entry, "13", "long"),
    ],
)
def test_a_distance_is_in_the_first_band_whose_far_edge_reaches_it(weapon, distance, band):
    assert band_at(weapon, Fraction(distance)) == band


@pytest.mark.parametrize(("distance", "why"), [("5.9", "Too close"), ("14.1", "Out of range")])
def test_there_is_no_shot_outside_the_bands(distance, why):
    with pytest.raises(Refusal, match=why):
        band_at(BAZOOKA, Fraction(distance))


@pytest.mark.parametrize(
    ("weapon", "band", "how", "dice", "damage"),
    [
        (REVOLVER, "medium", {}, 3, 2),
        (REVOLVER, "long", {}, 2, 2),
        (BAZOOKA, "long", {}, 1, 6),
        (bare_hands(RULES), "", {}, 1, 0),
        (KATANA, "", {"charge": True}, 3, 4),
        (KATANA, "", {"mount": (2, "Rex")}, 4, 4),
        (REVOLVER, "medium", {"mount": (2, "Rex")}, 3, 2),
        (KATANA, "", {"hurts": "torn-shoulder"}, 1, 4),
        (KATANA, "", {"hurts": "shaky-hand"}, 2, 4),
        (REVOLVER, "medium", {"hurts": "shaky-hand"}, 2, 2),
        (KATANA, "", {"has": {"charge_attacks": 1, "melee_damage": 1}}, 2, 5),
        (KATANA, "", {"has": {"charge_attacks": 1, "ranged_damage": 1}, "charge": True}, 4, 4),
        (REVOLVER, "short", {"has": {"short_attacks": 1, "long_attacks": 5}}, 5, 2),
        (REVOLVER, "long", {"has": {"long_attacks": 1, "ranged_damage": -3}}, 3, 0),
        (REVOLVER, "medium", {"has": {"double_shot": True}}, 3, 2),
        (REVOLVER, "medium", {"has": {"double_shot": True}, "double_shot": True}, 5, 1),
    ],
)
def test_dice_and_damage_add_up_and_stop_at_1_and_0(weapon, band, how, dice, damage):
    made = plan(weapon, band, **how)
    assert (made.dice.value, made.damage.value) == (dice, damage)


@pytest.mark.parametrize(
    ("weapon", "band", "how", "needed"),
    [
        (REVOLVER, "short", {"armor": 0}, 1),
        (REVOLVER, "short", {"armor": 0, "cover": True}, 1),
        (REVOLVER, "short", {"armor": 12, "cover": True}, 12),
        (REVOLVER, "short", {"night": True}, 7),
        (REVOLVER, "short", {"night": True, "cover": True}, 7),
        (REVOLVER, "long", {"night": True, "has": {"night_sight": True}}, 6),
        (REVOLVER, "short", {"cover": True, "has": {"ignores_cover": True}}, 6),
        (KATANA, "", {"night": True, "cover": True}, 6),
    ],
)
def test_cover_counts_once_and_only_at_range_and_a_12_always_hits(weapon, band, how, needed):
    assert plan(weapon, band, **how).needed.value == needed


@pytest.mark.parametrize(
    ("weapon", "band", "how", "why"),
    [
        (REVOLVER, "short", {"charge": True}, "is ranged"),
        (KATANA, "", {"charge": True, "hurts": "wrenched-knee"}, "Wrenched Knee"),
        (REVOLVER, "long", {"night": True}, "at Night"),
        (REVOLVER, "long", {"hurts": "clouded-eye"}, "Clouded Eye"),
        (BAZOOKA, "short", {}, "range bands"),
        (REVOLVER, "short", {"double_shot": True}, "Double Shot"),
        (KATANA, "", {"double_shot": True, "has": {"double_shot": True}}, "ranged weapon"),
    ],
)
def test_a_forbidden_attack_says_why(weapon, band, how, why):
    with pytest.raises(Refusal, match=why):
        plan(weapon, band, **how)


def test_a_miss_does_damage_only_under_damage_on_miss():
    assert strike(RULES, plan(KATANA), (5, 5)).damage == 0
    assert strike(edited(combat={"damage_on_miss": True}), plan(KATANA), (5, 5)).damage == 4


def test_enough_1s_force_a_reload_and_the_attack_still_resolves():
    burst = plan(GATLING, "medium")
    assert strike(RULES, burst, (1, 1, 2, 2, 2, 6)) == Strike(1, 2, must_reload=False)
    assert strike(RULES, burst, (1, 1, 1, 2, 2, 6)) == Strike(1, 2, must_reload=True)
    assert not strike(RULES, plan(KATANA), (1, 1)).must_reload


@pytest.mark.parametrize(
    ("weapon", "shift", "ones"), [(REVOLVER, 1, 2), (REVOLVER, -1, 1), (BAZOOKA, 1, 0)]
)
def test_an_effect_shifts_a_reload_but_never_adds_or_removes_one(weapon, shift, ones):
    assert plan(weapon, "medium", has={"reload_ones": shift}).reload_ones == ones


def test_the_wrong_count_of_dice_is_refused():
    with pytest.raises(Refusal, match="takes 2 dice, and you gave 3"):
        strike(RULES, plan(KATANA), (1, 2, 3))
