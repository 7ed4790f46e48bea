from typing import Any

from django import forms
from django.http import QueryDict

from rules.engine import travel
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules
from rules.engine.words import parted
from rules.tools.fields import Named
from rules.tools.tool import Answer, Tool
from trailboss.web.forms import Text, WholeNumber

_MOST_TRAVELLERS = 100
_MOVEMENT = WholeNumber("Movement", 1, 99)


class TravelTool(Tool):
    slug = "travel"
    title = "A day's travel"
    about = "The miles that a posse covers, and what a Forced March costs."
    topic = "travel"

    movement = Text(
        "Each traveller's Movement", 400, help_text="With any mount's bonus, such as 4 4 10."
    )
    terrain = Named("Terrain", lambda rules: rules.terrain, required=False, initial="plains")
    extra_hours = WholeNumber("Extra hours of Forced March", 0, 99, required=False)

    def __init__(self, rules: Rules, query: QueryDict | None = None) -> None:
        super().__init__(rules, query)
        if self.is_bound and not self.data.get("terrain", "").strip():
            self.data = {**dict(self.data.items()), "terrain": "plains"}

    def clean_movement(self) -> list[int]:
        typed = parted(self.cleaned_data["movement"])
        if not 1 <= len(typed) <= _MOST_TRAVELLERS:
            raise forms.ValidationError(f"Give the Movement of 1 to {_MOST_TRAVELLERS} travellers.")
        return [_MOVEMENT.clean(each) for each in typed]

    def answer(self, given: dict[str, Any]) -> Answer:
        terrain, hours = given["terrain"], given["extra_hours"] or 0
        if terrain.cost is None:
            raise Refusal(f"{terrain.name} cannot be crossed.", field="terrain")
        travel.check_march(self.rules, 0, hours)
        pace = travel.pace_of(self.rules, given["movement"])
        miles = int(travel.day_miles(self.rules, pace, hours) / terrain.cost)
        reply = {"miles": miles, "surprise": -travel.march_price(self.rules, hours)}
        return Answer(reply, {"pace": pace, "terrain": terrain, "hours": hours})
