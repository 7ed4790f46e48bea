from collections.abc import Sequence
from typing import Any, Literal, get_args

from django import forms
from django.utils.html import format_html

from campaigns.battles.core.limits import MOST_OF_A_KIND
from campaigns.battles.core.stale import StepForm
from posses.core.dice import DiceForm
from rules.engine.attacks import Plan, band_at
from rules.engine.refusal import Refusal
from rules.engine.rulebook import offered
from rules.engine.schema.entries import Statline
from rules.engine.table import events
from rules.engine.table.models import Model
from rules.engine.table.state import WILD, Table
from rules.fields import Inches
from trailboss.text.labels import distinct
from trailboss.web.forms import (
    Form,
    RowNumber,
    Text,
    WholeNumber,
    chips,
    hidden_choice,
    tick,
    two_lines,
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

    empty = tick("Ran empty")
    rerolls = WholeNumber("Re-rolls spent", 0, 99, required=False)

    def __init__(self, data: Any, plans: Sequence[Plan]) -> None:
        super().__init__(data)
        first, *others = dict.fromkeys(plan.needed.value for plan in plans)
        self.names = {first: "hits"} | {needed: f"hits_{needed}" for needed in others}
        for needed, name in self.names.items():
            self.fields[name] = WholeNumber(f"Hits needing {needed}", 0, 999)
            self.fields[name].error_messages["required"] = f"Count the hits needing {needed}."

    def clean(self) -> dict[str, Any] | None:
        if self.errors:
            return None
        values = self.cleaned_data
        hits = {needed: values[name] for needed, name in self.names.items()}
        return {"hits": hits, "empty": values["empty"], "rerolls": values["rerolls"] or 0}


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


class AimForm(Form):
    """Filled in from the address, so that a reload or a poll finds the same attack."""

    weapon = RowNumber(required=False)

    def __init__(self, data: Any, table: Table, attacker: Model) -> None:
        super().__init__(data)
        self.table, self.attacker = table, attacker
        self.caught, self.sheltered = data.getlist("blast"), data.getlist("sheltered")
        weapons = {str(place): each.name for place, each in enumerate(attacker.weapons)}
        self.place = int(data["weapon"]) if data.get("weapon") in weapons else 0
        self.data = data.copy()
        self.data["weapon"] = str(self.place)
        self.fields["weapon"] = chips("Weapon", weapons, required=False)
        self._add_targets()
        if self.arm.melee:
            self.fields |= {"charge": tick("Charge"), "free": tick("Free attack")}
            return
        bands = {
            name: format_html('{} <small>{}"</small>', name.title(), band)
            for name, band in self.arm.bands.items()
        }
        self.fields["band"] = chips("Range", bands, required=False)
        self.fields["distance"] = Inches("Or in inches", required=False)
        self.fields["band"].widget.attrs["data-clears"] = "distance"
        self.fields["distance"].widget.attrs["data-clears"] = "band"
        self.fields["cover"] = tick("In cover")
        if attacker.has("double_shot"):
            self.fields["double_shot"] = tick("Double Shot")

    @property
    def arm(self) -> Statline:
        return self.attacker.weapons[self.place]

    @property
    def missing(self) -> str:
        if not self.data.get("target"):
            return "Choose a target." if self.arm.melee else "Choose a target and the range."
        without_armor = self.data["target"] == "other" and not self.data.get("armor")
        return "Give the target's AR." if without_armor else "Choose the range."

    def query(self) -> dict[str, Any]:
        return {name: self[name].data for name in self.fields if self[name].data}

    def _add_targets(self) -> None:
        table, chosen = self.table, {self.data.get("target"), *self.caught}
        # One that has just fallen stays in the list, so that the page can say so.
        models = [
            each
            for each in table.models.values()
            if (not each.out or each.key in chosen)
            and not (each.dinomount and each.partner and each.key not in chosen)
        ]
        models.sort(key=lambda each: each.side == self.attacker.side)
        targets = {each.key: self._label(each) for each in models if each is not self.attacker}
        self.friends = [each.key for each in models if each.side == self.attacker.side]
        if any(side.outsider for side in table.sides.values()):
            targets = {"other": two_lines("Someone else", "Give their AR.")} | targets
            self.fields["armor"] = WholeNumber("Their AR", 0, 12, required=False)
        self.fields["target"] = chips("Target", targets, required=False)
        if self.arm.blast:
            caught = {each.key: each.name for each in models if each.key != self.data.get("target")}
            for name, label in (
                ("blast", f'Also within the {self.arm.blast}" Blast'),
                ("sheltered", "Of those, in cover"),
            ):
                self.fields[name] = forms.MultipleChoiceField(
                    label=label, choices=caught, required=False, widget=forms.CheckboxSelectMultiple
                )

    def _label(self, model: Model) -> str:
        mount = self.table.partner(model)
        left = f"{model.left} {'boxes' if model.dinomount else 'HP'}"
        return two_lines(
            model.name,
            f"AR {self.table.armor(model)}, {left}{f', on {mount.name}' if mount else ''}",
        )

    def aim(self, night: bool) -> events.Aim | None:
        """None until enough is chosen. A choice that the weapon has no use for is passed over."""
        self.is_valid()
        for name in ("weapon", "band", "blast", "sheltered"):
            self.errors.pop(name, None)
        values, band = self.cleaned_data, self.cleaned_data.get("band", "")
        if self.errors:
            raise Refusal(*(str(error) for errors in self.errors.values() for error in errors))
        if values.get("distance") is not None:
            band = band_at(self.arm, values["distance"])
        other = values["target"] == "other"
        if (
            not values["target"]
            or not (band or self.arm.melee)
            or (other and values["armor"] is None)
        ):
            return None
        first = events.Target(
            model="" if other else values["target"],
            cover=values.get("cover", False),
            armor=values["armor"] if other else 0,
        )
        caught = [key for key in self.caught if self.arm.blast and key != values["target"]]
        return events.Aim(
            model=self.attacker.key,
            weapon=self.place,
            targets=(
                first,
                *(events.Target(model=key, cover=key in self.sheltered) for key in caught),
            ),
            band=band,
            night=night,
            **{name: values.get(name, False) for name in ("charge", "free", "double_shot")},
        )
