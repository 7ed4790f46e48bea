from typing import Any

from django import forms

from campaigns.map.hex_map import HexMap
from campaigns.map.region import regions
from campaigns.models.map import Place
from posses.core.submitting import EditForm
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules, offered
from rules.engine.schema.base import MAX_PRICE
from trailboss.text.labels import distinct
from trailboss.web.forms import Form, Prose, Text, WholeNumber, chips, tick, two_lines

DESCRIPTION_LENGTH = 500


class RegionForm(Form):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        choices = [(slug, two_lines(each.name, each.about)) for slug, each in regions().items()]
        told = {"required": "Choose one of the regions."}
        self.fields["region"] = chips("Region", choices, error_messages=told)


class PaintForm(Form):
    hexes = Text("Hexes", 5000, help_text="With commas between them: K12, K13, L12.")

    def __init__(self, rules: Rules, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        choices = [(slug, each.name) for slug, each in offered(rules.terrain).items()]
        told = {"required": "Choose a terrain to paint."}
        self.fields["terrain"] = chips("Terrain", choices, error_messages=told)

    def cells(self, hex_map: HexMap) -> set[int]:
        found = set()
        for part in filter(str.strip, self.cleaned_data["hexes"].split(",")):
            try:
                found.add(hex_map.find(part.strip(), "hexes"))
            except Refusal:
                # Spaces separate hexes too, but the whole is tried first as a town's name.
                found |= {hex_map.find(word, "hexes") for word in part.split()}
        if not found:
            raise Refusal("Give at least one hex, such as K12.", field="hexes")
        return found


def add_secrets(form: forms.BaseForm, rules: Rules, *, may_hide: bool) -> None:
    if may_hide:
        form.fields["hidden"] = tick(
            "Hidden",
            help_text="Players learn of a hidden note when a posse enters its hex, or hears of it.",
        )
    form.fields["money"] = WholeNumber(
        "Money for the first to come ($)", 0, MAX_PRICE, required=False
    )
    gear = {
        f"{kind}:{slug}": each.name
        for kind in ("gear", "armor", "weapon")
        for slug, each in rules.items(kind).items()
        if not each.retired or f"{kind}:{slug}" == form.initial.get("gear")
    }
    choices = [("", "None"), *zip(gear, distinct(gear.values()), strict=True)]
    form.fields["gear"] = forms.ChoiceField(
        label="Gear for the first to come", choices=choices, required=False
    )


def secrets_in(values: dict[str, Any]) -> dict[str, Any]:
    blanks = {"hidden": False, "money": 0, "gear": ""}
    return {name: values[name] or blank for name, blank in blanks.items() if name in values}


class NewPlaceForm(Form):
    kind = chips("What", Place.Kind.choices, initial=Place.Kind.TOWN)
    name = Text("Name", 60)
    where = Text("Where", 100, help_text="A hex such as K12, or a town.")
    text = Prose("Description", DESCRIPTION_LENGTH, help_text="Every player can read it.")


class PlaceForm(EditForm):
    name = Text("Name", 60)
    text = Prose("Description", DESCRIPTION_LENGTH, help_text="Every player can read it.")
