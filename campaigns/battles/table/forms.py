from collections.abc import Sequence
from typing import Any, Literal, get_args

from django import forms

from campaigns.battles.core.limits import MOST_OF_A_KIND
from campaigns.battles.core.stale import StepForm
from posses.core.dice import DiceForm
from rules.engine.attacks import Plan
from rules.engine.rulebook import offered
from rules.engine.table import events
from rules.engine.table.state import WILD, Table
from trailboss.text.labels import distinct
from trailboss.web.forms import (
    Form,
    RowNumber,
    Text,
    WholeNumber,
    hidden_choice,
    tick,
)


def _kinds(event: type[events.Deed | events.Test]) -> tuple[str, ...]:
    return get_args(event.model_fields["kind"].annotation)


def _key(*, required: bool = True) -> forms.Field:
    return Text("", 100, widget=forms.HiddenInput, required=required)


class EventForm(StepForm):
    """Cleans to the arguments of `services.record`."""

    def event(self) -> events.Event:
        raise NotImplementedError

    def clean(self) -> dict[str, Any] | None:
        return None if self.errors else {"event": self.event(), "was": self.cleaned_data["was"]}


class DeedForm(EventForm):
    model = _key()
    # The event's `kind`, then a colon and its `what` if it has one: "reload:0".
    deed = _key()

    # With "hurt": whose kill it would be.
    by = _key(required=False)

    def event(self) -> events.Deed | events.Damage:
        kind, _, what = self.cleaned_data["deed"].partition(":")
        if kind == "hurt":
            values = self.cleaned_data
            return events.Damage(model=values["model"], by=values["by"], direct=True)
        if kind not in _kinds(events.Deed):
            raise forms.ValidationError("The table knows no such action.")
        return events.Deed(kind=kind, model=self.cleaned_data["model"], what=what)


class DamageForm(EventForm):
    model = _key()
    amount = WholeNumber("Damage", 1, events.MOST_DAMAGE)
    by = _key(required=False)

    def event(self) -> events.Damage:
        values = self.cleaned_data
        return events.Damage(model=values["model"], amount=values["amount"], by=values["by"])


class MarkerForm(EventForm):
    model = _key()
    marker = Text("Marker", 200)
    off = forms.BooleanField(widget=forms.HiddenInput, required=False)

    def event(self) -> events.Mark:
        values = self.cleaned_data
        marker = " ".join(values["marker"].split())
        return events.Mark(model=values["model"], marker=marker, off=values["off"])


class TallyForm(EventForm):
    side = RowNumber()
    tally = _key()
    step = hidden_choice(("1", "-1"))

    def event(self) -> events.Score:
        values = self.cleaned_data
        step: Literal[1, -1] = 1 if values["step"] == "1" else -1
        return events.Score(side=values["side"], tally=values["tally"], step=step)


class CountForm(Form):
    """Cleans to the `hits`, `empty` and `rerolls` of `services.counted_attack`."""

    empty = tick("Gun ran empty")
    rerolls = forms.TypedChoiceField(
        label="Re-rolls spent", choices=[(n, n) for n in range(100)], coerce=int, required=False
    )

    def __init__(self, data: Any, plans: Sequence[Plan]) -> None:
        super().__init__(data)
        first, *others = dict.fromkeys(plan.needed.value for plan in plans)
        self.names = {first: "hits"} | {needed: f"hits_{needed}" for needed in others}
        for needed, name in self.names.items():
            told = f"Count the hits needing {needed}."
            self.fields[name] = forms.TypedChoiceField(
                label=f"Hits needing {needed}",
                choices=lambda: ((n, n) for n in range(1000)),
                coerce=int,
                error_messages={
                    "required": told,
                    "invalid_choice": f"{told} Give a number, 0 or more.",
                },
            )

    def clean(self) -> dict[str, Any] | None:
        if self.errors:
            return None
        values = self.cleaned_data
        hits = {needed: values[name] for needed, name in self.names.items()}
        return {"hits": hits, "empty": values["empty"], "rerolls": values["rerolls"] or 0}


class OrderForm(StepForm):
    model = _key()
    together = forms.BooleanField(widget=forms.HiddenInput, required=False)


class ObeyForm(OrderForm):
    answer = _key()
    target = _key(required=False)
    cover = forms.BooleanField(widget=forms.HiddenInput, required=False)


class SpendForm(EventForm):
    posse = RowNumber()

    def event(self) -> events.Spend:
        return events.Spend(posse=self.cleaned_data["posse"])


class RoundForm(EventForm):
    def event(self) -> events.Call:
        return events.Call(kind="round")


class SurpriseForm(StepForm, DiceForm):
    pass


class RollForm(StepForm, DiceForm):
    kind = hidden_choice(_kinds(events.Test))
    model = _key()


class RerollForm(StepForm, DiceForm):
    rolls_unasked = True
    die = RowNumber()


class ReleaseForm(StepForm):
    called_off = forms.BooleanField(widget=forms.HiddenInput, required=False)


class CreaturesForm(Form):
    def __init__(self, data: Any, table: Table) -> None:
        super().__init__(data)
        creatures = {
            slug: f"{each.name} ({each.hp} HP)"
            for slug, each in offered(table.rules.creatures).items()
        }
        sides = {WILD: "Nobody's"} | {
            place: side.name for place, side in table.sides.items() if place != WILD
        }
        self.fields["slug"] = forms.ChoiceField(label="Creature", choices=creatures)
        self.fields["head"] = WholeNumber("How many", 1, MOST_OF_A_KIND, initial=1)
        self.fields["side"] = forms.TypedChoiceField(
            label="On whose side",
            choices=list(zip(sides, distinct(sides.values()), strict=True)),
            coerce=int,
        )
