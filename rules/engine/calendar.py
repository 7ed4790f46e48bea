"""Game time: a date, and Day or Night."""

from datetime import date
from typing import NamedTuple

from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules
from rules.engine.words import day, time_of_day

# Well inside what `date` can hold, so that adding days never overflows.
FIRST_YEAR, LAST_YEAR = 1000, 9000
MAX_JUMP_DAYS = 3653


class Moment(NamedTuple):
    date: date
    night: bool = False

    def __str__(self) -> str:
        return f"{day(self.date)}, {time_of_day(self.night)}"

    @property
    def halves(self) -> int:
        return self.date.toordinal() * 2 + self.night

    def later(self, halves: int) -> "Moment":
        ordinal, night = divmod(self.halves + halves, 2)
        return Moment(date.fromordinal(ordinal), bool(night))


def start_date(rules: Rules) -> date:
    start = rules.calendar
    return date(start.start_year, start.start_month, start.start_day)


def check_move(now: Moment, to: Moment) -> None:
    if to <= now:
        raise Refusal(f"The calendar only moves on, and it is already {now}.")
    if (to.date - now.date).days > MAX_JUMP_DAYS:
        raise Refusal(f"{day(to.date)} is more than ten years away. Check the year.")
    if to.date.year > LAST_YEAR:
        raise Refusal(f"The calendar ends in the year {LAST_YEAR}.")
