from collections.abc import Iterable
from datetime import date
from typing import Any

from django import forms

from posses.adjustments import services
from posses.core.cards import PosseCard
from posses.core.seats import Seat
from posses.models import JournalEntry
from posses.shop.shelves import AISLES
from rules.engine.characters import CharacterCard
from rules.engine.dinomounts import MountCard
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules, offered
from rules.fields import GameDate
from trailboss.web.forms import Form, Text, WholeNumber, chips


def reason_field(**options: Any) -> Text:
    field = Text("Reason", 200, help_text="The journal shows it to everyone.", **options)
    field.error_messages["required"] = "Give a reason."
    return field


def change_field(label: str, limit: int, example: str) -> WholeNumber:
    def not_zero(amount: int) -> None:
        if not amount:
            raise forms.ValidationError("A change of 0 changes nothing.")

    return WholeNumber(label, -limit, limit, help_text=example, validators=[not_zero])


def member_field(
    members: Iterable[CharacterCard | MountCard], *more: tuple[str, str]
) -> forms.Field:
    choices = [*((str(each.number), each.name) for each in members), *more]
    return forms.TypedChoiceField(
        label="Who", choices=choices, coerce=int, empty_value=None, required=not more
    )


def gear_choices(rules: Rules) -> list[tuple[str, Any]]:
    return [
        (
            AISLES[kind],
            [(f"{kind}:{slug}", each.name) for slug, each in offered(rules.items(kind)).items()],
        )
        for kind in ("weapon", "armor", "gear")
    ]


class AdjustmentForm(Form):
    title = ""

    def __init__(self, data: Any, card: PosseCard, today: date, **options: Any) -> None:
        super().__init__(data, **options)
        self.card, self.today = card, today
        self.fields |= {**self.own_fields(), "reason": reason_field()}

    def own_fields(self) -> dict[str, forms.Field]:
        raise NotImplementedError

    def apply(self, seat: Seat) -> JournalEntry:
        raise NotImplementedError

    def date_field(self) -> GameDate:
        help_text = "It follows the battles already settled on that date."
        return GameDate(label="On", initial=self.today, help_text=help_text)


class MoneyForm(AdjustmentForm):
    title = "Money"

    def own_fields(self) -> dict[str, forms.Field]:
        return {"amount": change_field("Neodollars", 100_000, "20 gives $20, and -5 is a fine.")}

    def apply(self, seat: Seat) -> JournalEntry:
        return services.adjust_money(seat, self.card.posse, **self.cleaned_data)


class KillsForm(AdjustmentForm):
    title = "Kills"

    def own_fields(self) -> dict[str, forms.Field]:
        return {
            "member": member_field(self.card.characters),
            "amount": change_field(
                "Kills", 1000, "2 awards two, and -1 takes one away. They earn no pay."
            ),
        }

    def apply(self, seat: Seat) -> JournalEntry:
        return services.adjust_kills(seat, self.card.posse, **self.cleaned_data)


class StatForm(AdjustmentForm):
    title = "Stat"

    def own_fields(self) -> dict[str, forms.Field]:
        stats = services.CHARACTER_STATS | (services.MOUNT_STATS if self.card.mounts else {})
        return {
            "member": member_field(self.card.roster),
            "stat": forms.ChoiceField(label="Stat", choices=stats),
            "amount": change_field("Change", 50, "1 raises it, and -1 lowers it, for good."),
        }

    def apply(self, seat: Seat) -> JournalEntry:
        return services.adjust_stat(seat, self.card.posse, **self.cleaned_data)


class WoundForm(AdjustmentForm):
    title = "Wound"

    def own_fields(self) -> dict[str, forms.Field]:
        def rows(table: str) -> list[tuple[str, str]]:
            entries = offered(self.card.rules.injuries(dinomount=table == "dinomount"))
            return [
                (f"{table}:{slug}", f"{row.location.title()}: {row.name} ({row.words})")
                for slug, row in entries.items()
            ]

        tables = ["character", "dinomount"] if self.card.mounts else ["character"]
        return {
            "member": member_field(self.card.roster),
            "row": forms.ChoiceField(
                label="Row", choices=[(f"{each.title()}s", rows(each)) for each in tables]
            ),
            "kind": chips(
                "As", {"wound": "A Wound", "injury": "A permanent Injury"}, initial="wound"
            ),
            "on": self.date_field(),
        }

    def apply(self, seat: Seat) -> JournalEntry:
        values = self.cleaned_data
        table, slug = values["row"].split(":")
        member = self.card.members[values["member"]]
        if member.is_mount != (table == "dinomount"):
            raise Refusal(f"That row is for a {table}, and {member.name} is not one.", field="row")
        return services.inflict(
            seat,
            self.card.posse,
            member.number,
            slug,
            values["on"],
            values["reason"],
            permanent=values["kind"] == "injury",
        )


class CureForm(AdjustmentForm):
    title = "Cure"

    def own_fields(self) -> dict[str, forms.Field]:
        held = {
            hurt.hurt.source: f"{member.name}: {hurt.name} ({hurt.kind})"
            for member in self.card.roster
            for hurt in member.hurts
        }
        source = forms.TypedChoiceField(
            label="Wound or Injury to remove",
            choices=held,
            coerce=int,
            help_text="" if held else "Nobody in this posse has one.",
        )
        return {"source": source, "on": self.date_field()}

    def apply(self, seat: Seat) -> JournalEntry:
        return services.cure(seat, self.card.posse, **self.cleaned_data)


class GiftForm(AdjustmentForm):
    title = "Gift"

    def own_fields(self) -> dict[str, forms.Field]:
        return {
            "member": member_field(self.card.characters, ("", "The stash")),
            "gear": forms.ChoiceField(label="What", choices=gear_choices(self.card.rules)),
        }

    def apply(self, seat: Seat) -> JournalEntry:
        return services.give_gear(seat, self.card.posse, **self.cleaned_data)


FORMS = {
    form.title.lower(): form
    for form in (MoneyForm, KillsForm, StatForm, WoundForm, CureForm, GiftForm)
}
