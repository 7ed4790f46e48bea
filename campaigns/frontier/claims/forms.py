from collections.abc import Iterable
from typing import Any

from django import forms

from campaigns.battles.core.stale import StepForm
from posses.models import Posse
from trailboss.text.labels import distinct
from trailboss.web.forms import Form, RowNumber, Text, chips


class AttackForm(Form):
    gives_up = RowNumber(required=False)


class ChallengeForm(AttackForm):
    defender = RowNumber()
    claim = RowNumber(required=False)
    taunt = Text("Taunt", 200, required=False)


class WaiveForm(Form):
    anywhere = forms.BooleanField(widget=forms.HiddenInput, required=False)


class HandoverForm(StepForm):
    def __init__(self, data: Any, posses: Iterable[Posse], holder: int) -> None:
        super().__init__(data, initial={"was": str(holder)})
        names = {0: "Nobody: it is guarded"} | {each.number: each.name for each in posses}
        choices = list(zip(names, distinct(names.values()), strict=True))
        self.fields["to"] = forms.TypedChoiceField(label="To", choices=choices, coerce=int)
        self.fields["reason"] = Text("Reason", 200)


class StakeForm(Form):
    def __init__(self, data: Any, stakes: dict[str, str], now: str) -> None:
        super().__init__(data)
        choices = {"": "Nothing"} | stakes
        self.fields["stake"] = chips("At stake", choices, required=False, initial=now)
