"""The choices of one attack: the weapon, the targets, the range and the rest."""

from typing import Any

from django import forms
from django.forms.boundfield import BoundWidget
from django.utils.html import format_html

from rules.engine.attacks import band_at
from rules.engine.refusal import Refusal
from rules.engine.schema.entries import Statline
from rules.engine.table import events
from rules.engine.table.models import Model
from rules.engine.table.state import Table
from rules.engine.words import counted
from rules.fields import Inches
from trailboss.web.forms import Form, RowNumber, WholeNumber, chips, tick, two_lines


class AimForm(Form):
    """Filled in from the address, so that a reload or a poll finds the same attack."""

    weapon = RowNumber(required=False)

    def __init__(self, data: Any, table: Table, attacker: Model) -> None:
        super().__init__(data)
        self.table, self.attacker = table, attacker
        self.caught, self.sheltered = data.getlist("blast"), data.getlist("sheltered")
        weapons = {str(place): each.name for place, each in enumerate(attacker.weapons)}
        # Bare hands come last, and are not offered first to someone who could reload.
        loaded = (place for place in range(len(weapons) - 1) if place not in attacker.empty)
        self.place = int(data["weapon"]) if data.get("weapon") in weapons else next(loaded, 0)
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

    @property
    def foes(self) -> list[tuple[str, list[BoundWidget]]]:
        """The targets on other sides, under each side's name where there are several."""
        table = self.table
        by_side: dict[int | None, list[BoundWidget]] = {}
        for option in self["target"]:
            if (key := option.data["value"]) not in self.friends:
                side = table.models[key].side if key in table.models else None
                by_side.setdefault(side, []).append(option)
        return [
            (table.sides[side].name if side is not None and len(by_side) > 1 else "", options)
            for side, options in by_side.items()
        ]

    def query(self) -> dict[str, Any]:
        return {name: self[name].data for name in self.fields if self[name].data}

    def _add_targets(self) -> None:
        table, chosen = self.table, {self.data.get("target"), *self.caught}
        # One that has just fallen stays in the list, so that the page can say so.
        models = [
            each
            for each in table.models.values()
            if (each.present or each.key in chosen)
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
        left = counted(model.left, "box", "boxes") if model.dinomount else f"{model.left} HP"
        if mount and mount.dinomount:
            left += f", mount {counted(mount.left, 'box', 'boxes')}"
        return two_lines(model.name, f"AR {self.table.armor(model)}, {left}")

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
