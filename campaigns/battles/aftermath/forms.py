from typing import Any

from django import forms

from campaigns.battles.aftermath.recording import LARGEST_REWARD, MOST_KILLS
from campaigns.battles.core.limits import REPORT_LENGTH
from campaigns.battles.core.lineup import Lineup
from campaigns.battles.core.stale import StepForm, version_field
from posses.adjustments.forms import gear_choices, reason_field
from posses.core.dice import DiceForm
from posses.core.submitting import EditForm
from posses.models import Result
from rules.engine.rulebook import Rules
from rules.engine.schema.scenarios import MAX_TALLY
from trailboss.text.labels import distinct
from trailboss.web.forms import Form, Prose, RowNumber, Text, WholeNumber, hidden_choice


class ResultForm(Form):
    side = RowNumber()
    result = hidden_choice(Result.values)
    was = version_field()


class StepperForm(Form):
    """A number that is typed as `count`, or moved by one."""

    step = forms.IntegerField(min_value=-1, max_value=1, required=False, widget=forms.HiddenInput)
    was = version_field()

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        return values | {name: values.get(name) or 0 for name in ("count", "step")}


class CountForm(StepperForm):
    count = WholeNumber("Kills", 0, MOST_KILLS, required=False)
    in_all = forms.BooleanField(widget=forms.HiddenInput, required=False)


class TallyForm(StepperForm):
    side = RowNumber()
    key = Text("", 70, widget=forms.HiddenInput)
    count = WholeNumber("Tally", 0, MAX_TALLY, required=False)


class PrivateForm(StepForm):
    member = RowNumber()


class VictimForm(StepForm):
    victim = Text("", 70, widget=forms.HiddenInput)
    in_all = forms.BooleanField(widget=forms.HiddenInput, required=False)


class OutForm(Form):
    out = forms.BooleanField(widget=forms.HiddenInput, required=False)


class RollForm(StepForm, DiceForm):
    step = hidden_choice(["check", "table", "again"])


class ChoiceForm(Form):
    choice = hidden_choice(["new", "existing"])


class SettleForm(Form):
    confirms = version_field()


class ReportForm(EditForm):
    report = Prose("Report", REPORT_LENGTH)
    corrects = forms.BooleanField(widget=forms.HiddenInput, required=False)


class RewardForm(Form):
    KINDS = ("money", "kills", "gear")

    def __init__(self, data: Any, kind: str, lineup: Lineup, rules: Rules) -> None:
        super().__init__(data)
        names = distinct(posse.name for posse in lineup.posses)
        takers = {posse.number: name for posse, name in zip(lineup.posses, names, strict=True)}
        if kind == "kills":
            fighters = (each for *_, each in lineup.places.values() if not each.is_mount)
            takers = {each.number: lineup.labels[each.number] for each in fighters}
        self.fields["to"] = forms.TypedChoiceField(label="For", choices=takers, coerce=int)
        if kind == "gear":
            help_text = "It goes to the posse's stash."
            self.fields["gear"] = forms.ChoiceField(
                label="What", choices=gear_choices(rules), help_text=help_text
            )
        elif kind == "money":
            self.fields["amount"] = WholeNumber("Neodollars", 1, LARGEST_REWARD)
        else:
            self.fields["amount"] = WholeNumber("Kills", 1, MOST_KILLS)
        self.fields["reason"] = reason_field()
