from typing import Any, get_args

from django import forms

from posses.core.cards import PosseCard
from posses.shop.expected_damage import Matchup
from posses.shop.shelves import AISLES, SORTS
from rules.engine.characters import CharacterCard
from rules.engine.dice import SIDES
from rules.engine.items import UPGRADE_NAMES
from rules.engine.schema.base import Size
from rules.engine.schema.entries import WeaponType
from trailboss.web.forms import Form, RowNumber, Text, WholeNumber, hidden_choice, tick

ARMORS = range(SIDES + 1)


def _any_of(label: str, values: tuple[str, ...]) -> forms.ChoiceField:
    choices = [("", "Any"), *((value, value.title()) for value in values)]
    return forms.ChoiceField(label=label, choices=choices, required=False)


class MatchupForm(Form):
    """Who would use the weapons, and on what AR."""

    buyer = RowNumber(required=False)
    armor = WholeNumber("The target's AR", ARMORS[0], ARMORS[-1], required=False)

    def matchup_in(self, card: PosseCard) -> tuple[CharacterCard, Matchup]:
        """Whatever makes no sense gives way to the Leader, and to a new character's AR."""
        self.is_valid()
        number = self.cleaned_data.get("buyer")
        buyer = next((each for each in card.characters if each.number == number), None)
        buyer = buyer or card.characters[0]
        return buyer, Matchup.of(card, buyer, self.cleaned_data.get("armor"))


class BrowseForm(MatchupForm):
    aisle = forms.ChoiceField(choices=AISLES, required=False)
    q = Text("Search", 100, required=False)
    type = _any_of("Type", get_args(WeaponType))
    size = _any_of("Size", get_args(Size))
    sort = forms.ChoiceField(
        label="Sort by", choices={key: label for key, (label, _) in SORTS.items()}, required=False
    )
    buyable = tick("Only what I can buy")

    def reasons(self) -> list[str]:
        """What was asked for and could not be used."""
        return [
            f"{self[name].label}: {errors[0]} The shelves are shown without that."
            for name, errors in self.errors.items()
        ]

    def filters(self) -> dict[str, Any]:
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
    kind = hidden_choice(UPGRADE_NAMES)


class HandOverForm(Form):
    character = RowNumber(required=False)
