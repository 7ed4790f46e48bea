import pytest

from rules.engine.items import carry_problems, money_problems, sale_value, upgrade_problems
from tests.rules.making import RULES, edited, item, piece

SMALL, MEDIUM, LARGE = "laser-revolver", "katana", "bazooka"


def problems(carried, new, kills=100):
    return carry_problems(RULES, kills, [item(slug) for slug in carried], item(new))


def bands(weapon):
    return [str(band) for band in weapon.bands.values()]


@pytest.mark.parametrize(
    "full",
    [[LARGE] * 2, [MEDIUM] * 4, [SMALL] * 8, [LARGE, MEDIUM, SMALL, SMALL]],
)
def test_a_character_carries_the_equal_of_two_large_weapons(full):
    assert not problems(full[:-1], full[-1])
    assert "9 of 8" in problems(full, SMALL)[0]


def test_a_character_must_have_reached_a_weapons_level():
    assert problems([], "plasma-gatling", kills=18) == ["Needs level 4: 12 more kills."]
    assert not problems([], "plasma-gatling", kills=30)


def test_a_refusal_gives_every_reason():
    assert len(problems([LARGE, LARGE], LARGE, kills=0)) == 2


def test_a_character_wears_one_suit_of_armor():
    assert not problems([LARGE, LARGE], "flak-armor")
    assert problems(["cloth-armor"], "flak-armor")


def test_other_gear_has_no_limit():
    assert not problems([LARGE, LARGE, "flak-armor", *RULES.gear], "spurs")


def test_a_plus_weapon_names_what_is_raised():
    assert item("laser-sniper", "attacks").name == "Laser Sniper +1A"
    assert item(SMALL, "range", "damage", "damage").name == "Laser Revolver +2D +1R"


@pytest.mark.parametrize(
    ("upgrade", "attacks", "damage", "price"),
    [("attacks", 4, 2, 16), ("damage", 3, 3, 18), ("range", 3, 2, 12), ("explosive", 3, 2, 20)],
)
def test_an_upgrade_raises_one_thing_at_its_price(upgrade, attacks, damage, price):
    weapon = item(SMALL, upgrade).entry
    assert (weapon.attacks, weapon.damage, weapon.price) == (attacks, damage, price)


def test_range_moves_every_far_edge_out_and_leaves_the_minimum_alone():
    assert bands(item(SMALL, "range").entry) == ["1-4", "5-9", "9-13"]
    assert bands(item(LARGE, "range").entry) == ["6-11", "11-15"]


def test_the_explosive_prefix_gives_a_1_inch_blast():
    weapon = item("bolt-gun", "explosive").entry
    assert (weapon.name, weapon.blast) == ("Explosive Bolt Gun", 1)


def test_explosive_is_for_a_ranged_weapon_with_no_blast():
    assert not upgrade_problems(RULES, piece(SMALL), "explosive")
    for barred in (piece(MEDIUM), piece(LARGE), piece(SMALL, "explosive")):
        assert upgrade_problems(RULES, barred, "explosive")


def test_a_melee_weapon_takes_no_range_and_armor_no_upgrade():
    assert upgrade_problems(RULES, piece(MEDIUM), "range")
    assert upgrade_problems(RULES, piece("flak-armor"), "damage")


def test_a_weapon_takes_three_pluses_and_a_prefix_is_not_one():
    assert not upgrade_problems(RULES, piece(SMALL, "explosive", "range", "damage"), "attacks")
    full = piece(SMALL, "attacks", "range", "damage")
    assert upgrade_problems(RULES, full, "attacks")
    assert not upgrade_problems(RULES, full, "explosive")


def test_a_limit_of_one_plus_is_told_in_the_singular():
    told = upgrade_problems(edited(shop={"max_pluses": 1}), piece(SMALL, "range"), "attacks")
    assert told == ["A weapon takes at most 1 plus."]


@pytest.mark.parametrize(("paid", "back"), [(10, 5), (13, 6), (0, 0)])
def test_selling_gives_half_of_what_was_paid_rounded_down(paid, back):
    assert sale_value(RULES, paid) == back


def test_nothing_is_bought_with_money_that_the_posse_lacks():
    assert not money_problems(cash=10, price=10)
    assert "$1 more" in money_problems(cash=9, price=10)[0]
    assert "$15 more" in money_problems(cash=-5, price=10)[0]
