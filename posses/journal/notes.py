"""An entry's notes list the rows that it made and changed, which is all that reversing it needs."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from typing import Any

from django.apps import apps
from django.db.models import Model

from posses.core.acts import Act
from posses.core.rows import PosseRows
from posses.models import Adjustment, JournalEntry, Member, Purchase, Row
from posses.models.roster import DETAILS

COSMETIC = {"name", "notes", *DETAILS}
Note = dict[str, Any]


def is_cosmetic(note: Note) -> bool:
    return "fields" in note and note["fields"].keys() <= COSMETIC


def numbers_of(note: Note) -> range:
    first: int = note["number"]
    return range(first, note.get("last", first) + 1)


def rests_on(later: Note, earlier: Note) -> bool:
    fields = set(later.get("fields", ()))
    if "fields" not in earlier:
        changed = later["number"] in numbers_of(earlier) and bool(fields - COSMETIC)
        return changed or earlier["number"] in later["links"]
    if later["number"] == earlier["number"] and fields & set(earlier["fields"]):
        return True
    # Nothing can go back to someone who has left, or be moved once its owner has.
    return "left_on" in fields and later["number"] in (earlier["number"], *earlier["links"])


def _before(row: Model, note: Note, member: Callable[[int], Any]) -> dict[str, Any]:
    """The values that put the row back. `member` finds a holder or a rider by number."""
    if "fields" not in note:
        return {"void": True}
    values = {}
    for name, (was, _) in note["fields"].items():
        field: Any = row._meta.get_field(name)
        values[name] = (was and member(was)) if field.is_relation else field.to_python(was)
    return values


def reverse_rows(act: Act, entry: JournalEntry) -> None:
    members = Member.objects.filter(world=act.world)
    for note in reversed(entry.notes):
        number, model = note["number"], apps.get_model(note["model"])
        if "last" in note:
            made = model.objects.filter(world=act.world, number__range=(number, note["last"]))
            made.update(void=True)
            continue
        row = model.objects.filter(world=act.world, number=number).first() if number else act.world
        # A move of the calendar outlasts a posse that rode in it.
        if row is not None:
            act.change(row, **_before(row, note, lambda each: members.get(number=each)))


def without(rows: PosseRows, entry: JournalEntry) -> PosseRows:
    """The posse as `reverse_rows` would leave it, with nothing written."""
    facts, cash = dict(rows.facts), rows.cash
    for note in reversed(entry.notes):
        # The others, such as a journey, are not on a card.
        if now := facts.get(note["number"]):
            row = facts[now.number] = copy(now)
            for name, value in _before(row, note, facts.get).items():
                setattr(row, name, value)
            cash += _balance(row) - _balance(now)
    return replace(rows, facts=facts, cash=cash)


def _balance(row: Row) -> int:
    if isinstance(row, Adjustment) and row.kind == Adjustment.Kind.MONEY and not row.void:
        return row.amount
    return row.balance if isinstance(row, Purchase) else 0
