from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.text import capfirst

from posses.core.cards import PosseCard
from posses.core.submitting import EditForm
from posses.models import Member
from posses.models.roster import DETAILS, Colour
from posses.shop.forms import PriceForm
from rules.engine.ready import legal_posses
from rules.engine.rulebook import Rules
from trailboss.web.forms import Form, Prose, RowNumber, Text, chips, two_lines

NAME_LENGTH = 60
_SWATCH = '<span class="colour-{}"><i class="swatch"></i>{}</span>'
NOTES_LENGTH = 2000


class _Suggestions(forms.TextInput):
    template_name = "posses/roster/gender.html"


_WIDGETS = {"gender": _Suggestions({"list": "genders"})}


class CharacterForm(Form):
    def add_character_fields(self, rules: Rules, current: str = "") -> None:
        """`current` is the character's allegiance, which stays on offer even if it is retired."""
        for name, field in DETAILS.items():
            label, widget = capfirst(field.verbose_name), _WIDGETS.get(name)
            self.fields[name] = Text(label, field.max_length, required=False, widget=widget)
        choices = {
            slug: two_lines(each.name, each.effects.words or "no change")
            for slug, each in rules.allegiances.items()
            if slug == current or not each.retired
        }
        if rules.posse.allegiances and choices:
            first = next(iter(choices))
            self.fields["allegiance"] = chips("Allegiance", choices, initial=first, required=False)

    @property
    def details(self) -> list[forms.BoundField]:
        return [self[name] for name in DETAILS]


class FoundForm(CharacterForm):
    name = Text("Name of the posse", NAME_LENGTH, required=False)
    leader = Text("Name of its Leader", NAME_LENGTH, required=False)

    def __init__(self, data: Any, rules: Rules) -> None:
        super().__init__(data)
        self.starting_cash = rules.posse.starting_cash
        ready = legal_posses(rules)
        choices = {"": two_lines("From nothing", "Name a Leader, then recruit and shop yourself.")}
        choices |= {slug: two_lines(each.name, each.about) for slug, each in ready.items()}
        self.fields["ready"] = chips("Start with", choices, required=False, initial="")
        self.add_character_fields(rules)

    def clean(self) -> None:
        values = self.cleaned_data
        if values.get("ready"):
            return
        for name in ("name", "leader"):
            if values.get(name) == "":
                self.add_error(name, "Fill this in, or start with a ready-made posse.")


class PosseForm(EditForm):
    name = Text("Name", NAME_LENGTH)
    colour = chips(
        "Colour",
        [(each, format_html(_SWATCH, each, label)) for each, label in Colour.choices],
        required=False,
    )
    notes = Prose("Notes", NOTES_LENGTH)


class RecruitForm(CharacterForm, PriceForm):
    name = Text("Name", NAME_LENGTH)

    def __init__(self, data: Any, rules: Rules) -> None:
        super().__init__(data)
        self.add_character_fields(rules)


class MemberForm(CharacterForm, EditForm):
    name = Text("Name", NAME_LENGTH)

    def __init__(self, data: Any, card: PosseCard, member: Member, **options: Any) -> None:
        super().__init__(data, **options)
        if not member.is_mount:
            self.add_character_fields(card.rules, member.allegiance)
            if card.service[member.number].battles:
                self.fields.pop("allegiance", None)
        self.fields["notes"] = Prose("Notes", NOTES_LENGTH)


class RetireForm(Form):
    def __init__(self, data: Any, card: PosseCard, member: Member) -> None:
        super().__init__(data)
        others = {each.number: each.name for each in card.characters[1:]}
        if member.leader and others:
            self.fields["successor"] = forms.TypedChoiceField(
                label="The next Leader",
                choices=others,
                coerce=int,
                initial=next(iter(others)),
                widget=forms.RadioSelect,
            )


class RiderForm(Form):
    character = RowNumber(required=False)


class ReviveForm(PriceForm):
    free = forms.BooleanField(widget=forms.HiddenInput, required=False)
