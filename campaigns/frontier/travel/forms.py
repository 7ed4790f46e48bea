from typing import Any

from django import forms

from campaigns.frontier.travel.services import MOST_MARCH_DAYS
from posses.adjustments.forms import reason_field
from rules.engine.rulebook import Rules
from rules.engine.travel import day_miles, march_price
from rules.engine.words import counted
from trailboss.web.forms import Form, RowNumber, Text, WholeNumber, two_lines


def place_field(label: str, **options: Any) -> Text:
    widget = forms.TextInput({"list": "towns", "autocomplete": "off"})
    return Text(label, 100, widget=widget, **options)


class JourneyForm(Form):
    to = place_field("Where to", help_text="Tap the map, or give a town or a hex such as K12.")
    march_days = WholeNumber("Days of Forced March", 1, MOST_MARCH_DAYS, required=False)

    def __init__(self, data: Any, rules: Rules, pace: int) -> None:
        super().__init__(data)
        # A cleared waypoint keeps its field, so that the next does not move under the cursor.
        self.typed_via = data.getlist("via")
        self.via = [text for each in data.getlist("via") if (text := each.strip()[:100])]
        hours = {0: two_lines("Usual pace", f"{pace} miles a day")}
        for extra in range(1, rules.travel.max_extra_hours + 1):
            miles, price = int(day_miles(rules, pace, extra)), march_price(rules, extra)
            gain = f"{miles} miles a day, at -{price} surprise each day"
            hours[extra] = two_lines(f"+{counted(extra, 'hour')}", gain)
        self.fields["extra_hours"] = forms.TypedChoiceField(
            label="Hours",
            choices=hours,
            coerce=int,
            required=False,
            widget=forms.RadioSelect,
        )
        self.data = data.copy()
        self.data.setdefault("extra_hours", "0")
        self.fields["march_days"].widget.attrs["placeholder"] = "1"

    @property
    def places(self) -> list[str]:
        return [*self.via, self.cleaned_data["to"]]

    @property
    def march(self) -> tuple[int, int]:
        return self.cleaned_data["extra_hours"] or 0, self.cleaned_data["march_days"] or 1

    def query(self) -> dict[str, Any]:
        return {"via": self.via} | {name: self[name].data or "" for name in self.fields}

    @property
    def onward_via(self) -> list[str]:
        """With the destination made a waypoint."""
        return [*self.via, self["to"].data]


class DeclineForm(Form):
    posse = RowNumber(required=False)


class PlaceForm(Form):
    to = place_field("Where", help_text="A town, or a hex such as K12. Any journey is called off.")
    reason = reason_field()
