import pytest
from django.forms import ValidationError

from rules.fields import DiceField


@pytest.mark.parametrize("typed", ["10.1.12", "10,1,12", "10. 1 12.", "10\u066b1\u066b12"])
def test_faces_can_be_parted_by_whatever_mark_a_number_pad_has(typed):
    assert DiceField("Dice").clean(typed) == (10, 1, 12)


def test_faces_that_run_together_are_refused_with_the_way_out():
    with pytest.raises(ValidationError, match="Put a point or a space between faces"):
        DiceField("Dice").clean("1112")
