from typing import Any, get_args

from django import forms

from posses.shop.shelves import AISLES, SORTS
from rules.engine.facts import UPGRADES
from rules.engine.schema.base import Size
from rules.engine.schema.entries import WeaponType
from trailboss.forms import Form, RowNumber, Text, hidden_choice, tick


def _any_of(label: str, values: tuple[str, ...]) -> forms.ChoiceField:
    choices = [("", "Any"), *((value, value.title()) for value in values)]
    return forms.ChoiceField(label=label, choices=choices, required=False)


class BrowseForm(Form):
    buyer = RowNumber(required=False)
    aisle = forms.ChoiceField(choices=AISLES, required=False)
    q = Text("Search", 100, required=False)
    type = _any_of("Type", get_args(WeaponType))
    size = _any_of("Size", get_args(Size))
    sort = forms.ChoiceField(
        label="Sort by", choices={key: label for key, (label, _) in SORTS.items()}, required=False
    )
    buyable = tick("Only what I can buy")

    def wish(self) -> dict[str, Any]:
        """Whatever makes no sense is browsed as if it were not asked for."""
        self.is_valid()
        asked = {name: value for name, value in self.cleaned_data.items() if value}
        return {**dict.fromkeys(self.fields, ""), "aisle": "weapon", "sort": "level", **asked}


class PriceForm(Form):
    """The sum that the button showed."""

    price = RowNumber(required=False)


class BuyForm(PriceForm):
    character = RowNumber()
    kind = hidden_choice(AISLES)
    slug = Text("", 60, widget=forms.HiddenInput)


class UpgradeForm(PriceForm):
    kind = hidden_choice(UPGRADES)


class HandOverForm(Form):
    character = RowNumber(required=False)
