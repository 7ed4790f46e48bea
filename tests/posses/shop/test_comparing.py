"""Against AR 12 only a 12 hits, so n dice expect n/6 hits, plus the Damage if any die is a 12."""

import pytest

from tests.visitor import Visitor


@pytest.fixture
def shop(club, reds):
    return lambda page="", **query: Visitor(club.owner).get(f"{reds.url}shop/{page}", **query)


def test_the_shop_shows_each_bands_expected_damage_on_the_chosen_ar(shop):
    assert "on AR 12 Short 1.3 · Medium 1.0 · Long 0.7" in shop(q="laser revolver", armor=12).text
    assert "on AR 0 Melee 6.2 · Charge 7.2" in shop(q="katana", armor=0).text
    assert "on AR 3 " in shop(armor="tough").text


def test_the_figures_are_the_buyers_own(club, reds, shop):
    reds.wound("Bo", "clouded-eye")
    page = shop(q="laser revolver", armor=12, buyer=club.number("Bo"))
    assert "Short 1.0 · Medium 0.7 · Long none" in page.text


def test_a_carried_weapon_is_compared_with_its_upgrades_inch_by_inch(reds, shop):
    gun = reds.buy("Ada", "laser-revolver")
    reds.upgrade(gun, "attacks")
    page = shop("compare/", first="bazooka", armor=12)
    assert page.html.count(f'value="own:{gun}" selected') == 1
    table = "0-3 none 1.5 3-6 none 1.3 6-8 0.7 1.3 8-10 0.7 1.0 10-12 0.7 1.0 12-14 0.7 none"
    assert f"Bazooka Laser Revolver +1A {table}" in page.text


def test_a_blade_and_a_gun_share_one_chart(shop):
    page = shop("compare/", first="katana", second="bazooka", armor=12)
    assert "Melee 1.0 none Charge 1.4 none 6-10 none 0.7" in page.text


@pytest.mark.parametrize("query", [{}, {"first": "own:999", "second": "\0", "buyer": "x"}])
def test_a_comparison_that_names_nothing_still_shows_two_weapons(shop, query):
    assert shop("compare/", **query).html.count('<h2 class="name">') == 2
