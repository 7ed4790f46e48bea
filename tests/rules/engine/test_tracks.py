import pytest

from rules.engine.refusal import Refusal
from rules.engine.tracks import Marking, mark, penalty
from tests.rules.making import RULES, edited

DUCKY = ("-", "M", "-", "B", "A", "AR", "-", "HP", "X")
EVERY_HIT = edited(mounts={"rider_damage": "every_hit"})


@pytest.mark.parametrize(
    ("marked", "damage", "marking"),
    [
        (0, 0, Marking(0, 0, 0, False)),
        (0, 3, Marking(3, 0, 0, False)),
        (3, 1, Marking(4, 1, 0, False)),
        (4, 1, Marking(5, 0, 0, False)),
        (0, 8, Marking(8, 1, 1, False)),
        pytest.param(0, 9, Marking(9, 0, 1, True), id="taken out, so no test"),
        pytest.param(8, 4, Marking(9, 0, 3, True), id="left over"),
    ],
)
def test_each_point_marks_a_box_that_takes_effect(marked, damage, marking):
    assert mark(RULES, DUCKY, marked, damage) == marking


@pytest.mark.parametrize(
    ("damage", "marking"),
    [
        pytest.param(8, Marking(7, 1, 1, False), id="the post's 8 damage marks 7 boxes"),
        (0, Marking(0, 0, 0, False)),
        (1, Marking(0, 0, 1, False)),
        pytest.param(9, Marking(8, 1, 1, False), id="HP boxes are blank"),
        (12, Marking(9, 0, 3, True)),
    ],
)
def test_under_every_hit_the_rider_takes_the_first_point(damage, marking):
    assert mark(EVERY_HIT, DUCKY, 0, damage) == marking


@pytest.mark.parametrize("rules", [RULES, EVERY_HIT], ids=["track", "every_hit"])
def test_a_mount_without_a_rider_takes_it_all_and_makes_no_test(rules):
    assert mark(rules, DUCKY, 0, 8, ridden=False) == Marking(8, 0, 0, False)


def test_only_marked_boxes_count():
    assert [penalty(DUCKY, 5, box) for box in ("M", "A", "AR")] == [-1, -1, 0]


def test_a_full_track_takes_no_more():
    with pytest.raises(Refusal, match="marked to its end"):
        mark(RULES, DUCKY, 9, 1)
