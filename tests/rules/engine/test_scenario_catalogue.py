"""The default rules' scenario tables."""

from itertools import combinations

import pytest
from django.utils.text import slugify

from rules.engine.drawing import drawing_of
from tests.rules.making import RULES

SIZES = {"deployments": 6, "objectives": 12, "features": 12, "private_objectives": 12}
SIZES |= {"showdowns": 6}
# Rounds, and each tally's points, pay and most.
GIVEN = {
    "shootout": (None, []),
    "nest-raid": (6, [(1, 2, 5)]),
    "hold-the-well": (7, [(1, 1, 8)]),
    "dead-or-alive": (6, [(3, 4, None), (1, 0, None)]),
    "break-through": (6, [(1, 2, None)]),
    "roundup": (6, [(1, 2, 6)]),
}


@pytest.mark.parametrize(("table", "size"), SIZES.items())
def test_each_table_is_full_and_only_edge_is_the_authors(table, size):
    entries = getattr(RULES, table)
    assert len(entries) == size
    for slug, entry in entries.items():
        origin = "later" if slug == "edge" else "house"
        assert (slugify(entry.name), entry.origin, entry.retired) == (slug, origin, False)


def test_the_first_six_objectives_are_as_the_rules_give_them():
    assert list(RULES.objectives)[:6] == list(GIVEN)
    for slug, given in GIVEN.items():
        objective = RULES.objectives[slug]
        tallies = [(each.points, each.pay, each.most) for each in objective.tallies]
        assert (objective.rounds, tallies) == given
    assert RULES.objectives["hold-the-well"].extra_round_on == 7


@pytest.mark.parametrize("slug", list(RULES.objectives)[1:])
def test_an_objective_says_all_that_its_players_need(slug):
    objective = RULES.objectives[slug]
    assert all((objective.story, objective.setup, objective.how, objective.scoring))
    assert objective.rounds
    for role in ("first_role", "second_role"):
        assert any(each.pay and each.role in ("every_side", role) for each in objective.tallies)


def test_some_objectives_have_roles_and_some_suit_a_crowd():
    ours = list(RULES.objectives.values())[6:]
    assert sum(bool(each.roles) for each in ours) >= 2
    assert sum("three or more sides" in each.setup for each in ours) >= 2


def test_one_showdown_suits_a_first_game_and_one_a_whole_club():
    first, *_, finale = RULES.showdowns.values()
    assert (first.most_sides, first.features, first.opposition) == (2, (), ())
    assert (finale.least_sides, finale.most_sides) == (3, 8)


def apart(one, other):
    if one.circle and other.circle:
        gap = abs(complex(*one.center) - complex(*other.center))
        return gap >= (one.width + other.width) / 2
    return any(
        a.x + a.width <= b.x or a.y + a.height <= b.y for a, b in ((one, other), (other, one))
    )


@pytest.mark.parametrize("slug", RULES.deployments)
def test_any_number_of_sides_has_room_of_its_own(slug):
    assert RULES.deployments[slug].more_sides
    for sides in range(2, 9):
        zones = drawing_of(RULES.deployments[slug], sides=sides).zones
        assert {each.side for each in zones} == set(range(1, sides + 1))
        assert all(apart(*pair) for pair in combinations(zones, 2))
        assert all(0 <= z.x <= 30 - z.width and 0 <= z.y <= 30 - z.height for z in zones)
