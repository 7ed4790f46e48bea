from fractions import Fraction

import pytest

from rules.engine.injuries import chance_of, is_unharmed, outcome_of
from rules.engine.refusal import Refusal
from tests.rules.making import RULES, dice_making, hurt

CHARACTER_TABLE = [
    (3, 8, "legs", "Crushed Foot", {"movement": -2}),
    (9, 11, "legs", "Wrenched Knee", {"no_charge": True}),
    (12, 14, "legs", "Limp", {"movement": -1}),
    (15, 16, "gut", "Gutshot", {"hp": -1}),
    (17, 18, "gut", "Queasy", {"courage": -1}),
    (19, 20, "chest", "Cracked Ribs", {"armor": -1}),
    (21, 21, "chest", "Punctured Lung", {"hp": -2}),
    (22, 23, "arms", "Fumbling Fingers", {"guns_empty": True}),
    (24, 25, "arms", "Torn Shoulder", {"melee_attacks": -1}),
    (26, 26, "arms", "Shaky Hand", {"ranged_attacks": -1}),
    (27, 28, "head", "Ringing Ears", {"random_facing": True}),
    (29, 30, "head", "Rattled", {"skill_checks": -2, "courage": -1}),
    (31, 33, "head", "Clouded Eye", {"ranged_attacks": -1, "no_long_shots": True}),
    (
        34,
        36,
        "head",
        "Cracked Skull",
        {"hp": -2, "movement": -1, "courage": -1, "skill_checks": -1},
    ),
]
DINOMOUNT_TABLE = [
    (3, 8, "legs", "Lamed", {"movement": -2}),
    (9, 14, "legs", "Split Claw", {"movement": -1}),
    (15, 16, "tail", "Kinked Tail", {"no_charge": True}),
    (17, 18, "tail", "Off Balance", {"random_facing": True}),
    (19, 20, "flank", "Torn Hide", {"armor": -1}),
    (21, 22, "flank", "Deep Gash", {"marked_boxes": 2}),
    (23, 24, "back", "Saddle Sores", {"starts_on_foot": True}),
    (25, 26, "back", "Skittish", {"fear": 1}),
    (27, 30, "head", "Broken Tooth", {"melee_attacks": -1}),
    (31, 33, "head", "Wild Eyed", {"fear": 2}),
    (34, 36, "head", "Addled", {"movement": -2, "melee_attacks": -1, "fear": 2}),
]
LINGERING = ("Punctured Lung", "Cracked Skull", "Addled")


def rolled(total, *held):
    return outcome_of(RULES, "member", 1, dice_making(total), held)


@pytest.mark.parametrize(("entity", "lowest"), [("member", 8), ("dinomount", 7), ("leader", 6)])
def test_8_or_more_is_unharmed_with_1_for_a_dinomount_and_2_for_a_leader(entity, lowest):
    safe = [face for face in range(1, 13) if is_unharmed(RULES, entity, face)]
    assert safe == list(range(lowest, 13))


@pytest.mark.parametrize(
    ("entity", "low", "high", "location", "name", "effects"),
    [("member", *row) for row in CHARACTER_TABLE]
    + [("dinomount", *row) for row in DINOMOUNT_TABLE],
)
def test_each_total_gives_its_row(entity, low, high, location, name, effects):
    for total in range(low, high + 1):
        outcome = outcome_of(RULES, entity, 1, dice_making(total), [])
        row = RULES.injuries(dinomount=entity == "dinomount")[outcome.result]
        assert (outcome.kind, outcome.location, row.name) == ("wound", location, name)
        assert (row.effects.active, row.lingers) == (effects, name in LINGERING)
        assert (outcome.result, row.origin) == (name.lower().replace(" ", "-"), "house")


@pytest.mark.parametrize("dice", [(), (1, 2), (1, 2, 3, 4)])
def test_the_table_takes_three_dice(dice):
    with pytest.raises(Refusal, match="3 dice"):
        outcome_of(RULES, "member", 7, dice, [])


def test_a_second_hit_in_a_location_is_an_injury_with_a_choice_of_rows():
    outcome = rolled(3, hurt("limp"))
    assert (outcome.kind, outcome.choices) == ("injury", ["crushed-foot", "limp"])


def test_the_same_row_twice_leaves_one_choice():
    assert rolled(12, hurt("limp")).choices == ["limp"]


def test_a_wound_elsewhere_makes_no_injury():
    assert rolled(15, hurt("limp")).kind == "wound"


def test_an_injury_in_the_same_location_makes_no_injury():
    assert rolled(12, hurt("limp", permanent=True)).kind == "wound"


def test_a_rows_chance_is_its_share_of_the_1728_rolls():
    # The totals up to n, for n up to 14, can be rolled in "n choose 3" ways.
    assert chance_of(RULES.character_injuries["crushed-foot"]) == Fraction(56, 1728)
    assert chance_of(RULES.character_injuries["cracked-skull"]) == Fraction(10, 1728)
    for table in (RULES.character_injuries, RULES.dinomount_injuries):
        assert sum(map(chance_of, table.values())) == 1
