from datetime import date

import pytest

from rules.engine.calendar import Moment, check_move, start_date
from rules.engine.refusal import Refusal
from tests.rules.making import RULES

START = Moment(date(2285, 4, 1))


def test_a_campaign_starts_on_1_april_2285():
    assert str(Moment(start_date(RULES))) == "1 April 2285, Day"


def test_day_turns_to_night_and_night_to_the_next_day():
    assert str(START.later(1)) == "1 April 2285, Night"
    assert str(START.later(2)) == "2 April 2285, Day"
    assert str(Moment(date(2285, 12, 31), night=True).later(1)) == "1 January 2286, Day"


def test_moments_are_ordered_by_date_then_day_before_night():
    assert START < Moment(START.date, night=True) < Moment(date(2285, 4, 2))


def test_the_calendar_only_moves_on():
    check_move(START, START.later(1))
    for back in (START, START.later(-1)):
        with pytest.raises(Refusal, match="only moves on"):
            check_move(START, back)


def test_a_mistyped_year_is_refused():
    with pytest.raises(Refusal, match="Check the year"):
        check_move(START, Moment(date(2825, 4, 1)))
