from collections.abc import Iterable
from typing import Any

from django import forms

from campaigns.battles.core.stale import StepForm
from posses.models import Posse
from rules.engine.claims import has_claims
from rules.engine.rulebook import Rules
from trailboss.text.labels import distinct
from trailboss.text.sorting import Alphabetical
from trailboss.web.forms import Form, RowNumber, Text, chips


class AttackForm(Form):
    gives_up = RowNumber(required=False)


def _one_of(label: str, names: dict[int, str], **options: Any) -> forms.Field:
    choices = list(zip(names, distinct(names.values()), strict=True))
    gone = {"invalid_choice": "That has changed meanwhile. Choose again."}
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, empty_value=None, error_messages=gone, **options
    )


class ChallengeForm(Form):
    def __init__(self, data: Any, posse: Posse, rules: Rules, rival: str = "") -> None:
        super().__init__(data, initial={"defender": rival})
        others = Posse.objects.filter(world=posse.world_id, archived=False).exclude(pk=posse.pk)
        rivals = list(others.order_by(Alphabetical("name")).defer("notes"))
        self.fields["defender"] = _one_of("Who", {each.number: each.name for each in rivals})
        self.fields["taunt"] = Text(
            "Taunt", 200, required=False, help_text="The gazette may quote it."
        )
        held = {
            claim.number: f"{claim.name}, held by {each.name}"
            for each in (rivals if has_claims(rules) else ())
            for claim in each.holdings
        }
        self.fields["claim"] = self.fields["gives_up"] = RowNumber(required=False)
        if held:
            self.fields["claim"] = _one_of(
                "For a claim of theirs", {0: "None"} | held, required=False
            )
        if held and len(posse.claims) >= rules.frontier.most_claims:
            own = {each.number: each.name for each in posse.holdings}
            self.fields["gives_up"] = _one_of("If you win one, give up", own, required=False)
        told = "Such as “The loser buys the pies”. You settle it between you."
        self.fields["wager"] = Text("A stake of your own", 100, required=False, help_text=told)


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
