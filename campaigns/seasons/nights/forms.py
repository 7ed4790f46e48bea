import re
from typing import Any

from django import forms

from campaigns.battles.core.stale import StepForm
from campaigns.seasons.nights.draw import Draw, Plan, Sides
from campaigns.seasons.nights.scheduling import MOST_IN_A_RUN
from posses.core.submitting import EditForm
from rules.engine.rulebook import offered
from rules.fields import GameDate
from trailboss.grouping import grouped
from trailboss.web.forms import Form, Text, WholeNumber, chips, tick

_REPEATS = {"once": "Once", "weekly": "Weekly", "fortnightly": "Every two weeks"}
_REPEATS |= {"monthly": "Monthly, on that weekday"}
_DAYS = {0: "Leave it", 1: "A day", 3: "Three days", 7: "A week", 14: "Two weeks", 30: "30 days"}
_TEAMS = {"": "Own side", "a": "Allies A", "b": "Allies B"}
ODD, OUT = "odd", "out"


class RealDay(GameDate):
    default_error_messages = dict.fromkeys(
        ["required", "invalid"], "Give a day, such as 5 March 2030."
    )

    def validate(self, value: Any) -> None:
        forms.DateField.validate(self, value)


class TimeOfDay(forms.TimeField):
    widget = forms.TimeInput({"type": "time"}, "%H:%M")
    input_formats = ["%H:%M", "%H:%M:%S", "%I:%M%p", "%I%p", "%H"]
    default_error_messages = dict.fromkeys(["required", "invalid"], "Give a time, such as 19:30.")

    def to_python(self, value: Any) -> Any:
        text = re.sub(r"(?<=\d)\.(?=\d)", ":", str(value or ""))
        return super().to_python(re.sub(r"[\s.]", "", text))


class NightFields(Form):
    day = RealDay(label="Day")
    at = TimeOfDay(label="Time")
    place = Text("Place", 100, required=False, help_text="Only your players see it.")


class NightForm(NightFields):
    repeat = chips("How often", _REPEATS, initial="once")
    times = WholeNumber("If it repeats, how many nights", 1, MOST_IN_A_RUN, initial=8)


class MoveForm(EditForm, NightFields):
    later = tick("Move the later nights of its run too")


class CallOffForm(Form):
    later = forms.BooleanField(widget=forms.HiddenInput, required=False)


class EndForm(Form):
    days = forms.TypedChoiceField(
        label="Move the calendar on", choices=_DAYS, coerce=int, initial=0, widget=forms.RadioSelect
    )


class PairForm(StepForm):
    """A table and a team for each posse. Whatever it does not name follows the proposal."""

    def __init__(self, data: Any, draw: Draw) -> None:
        self.draw, proposal = draw, draw.proposal
        initial: dict[str, Any] = {"was": draw.version, "odd_choice": proposal.odd_choice}
        for number in draw.entrants:
            initial[f"seat-{number}"] = ODD if number in proposal.odd else OUT
        for table, sides in enumerate(proposal.tables, start=1):
            teams = iter("ab")
            for side in sides:
                team = next(teams, "") if len(side) > 1 else ""
                for number in side:
                    initial |= {f"seat-{number}": str(table), f"team-{number}": team}
        super().__init__(data, initial=initial)
        self.first_table = len(draw.night.battles.exclude(status__in=["cancelled", "void"]))
        tables = range(1, max(len(proposal.tables) + 1, len(draw.entrants) // 2) + 1)
        seats = {str(n): f"Table {self.first_table + n}" for n in tables}
        seats |= {ODD: "Odd one out", OUT: "Not playing"}
        for number in draw.entrants:
            self.fields[f"seat-{number}"] = forms.ChoiceField(choices=seats, required=False)
            self.fields[f"team-{number}"] = forms.ChoiceField(choices=_TEAMS, required=False)
        choices = {each.value: each.label for each in draw.odd_choices}
        self.fields["odd_choice"] = chips("The odd one out", choices, required=False)
        if offered(draw.world.rules.private_objectives):
            self.fields["private"] = tick("Deal private objectives")
        for number, each in draw.entrants.items():
            self.fields[f"seat-{number}"].widget.attrs["aria-label"] = f"Table of {each.name}"
            self.fields[f"team-{number}"].widget.attrs["aria-label"] = f"Side of {each.name}"

    def _value(self, name: str) -> str:
        given = getattr(self, "cleaned_data", {}).get(name) if name in self.data else None
        known = given or (given == "" and name.startswith("team"))
        return str(given if known else self.initial.get(name, ""))

    def tables(self) -> dict[str, Sides]:
        """By the seat's value, with the odd ones out and those who are not playing."""
        seats = grouped(self.draw.entrants, lambda number: self._value(f"seat-{number}"))
        return {
            seat: tuple(map(tuple, grouped(own, lambda n: self._value(f"team-{n}") or n).values()))
            for seat, own in sorted(seats.items(), key=lambda each: each[0].rjust(9))
        }

    def plan(self) -> Plan:
        tables = self.tables()
        odd = [number for side in tables.get(ODD, ()) for number in side]
        played = [sides for seat, sides in tables.items() if seat.isdecimal()]
        return Plan(played, odd, self._value("odd_choice"))
