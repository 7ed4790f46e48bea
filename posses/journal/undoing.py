"""Undo: an entry notes the rows that it made and changed, so one service can reverse any."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.apps import apps
from django.db.models import Model

from posses.acts import Act, service
from posses.audit import faults_of
from posses.cards import PosseCard
from posses.flags import flags_of
from posses.journal.reading import entries_of
from posses.loading import load_card
from posses.models import FOUGHT, Adjustment, JournalEntry, Member, Outing, Posse
from posses.reckoning import reckon
from posses.wounds.history import WOUND_RULINGS
from rules.engine.refusal import Refusal, refuse_if
from rules.engine.words import day, money

COSMETIC = {"name", "notes", "gender"}
Note = dict[str, Any]


@service
def undo(act: Act, number: int) -> JournalEntry:
    entry = entries_of(act.world).filter(number=number).first()
    if entry is None or not entry.can_be_undone:
        raise Refusal("That has been undone already, or is not something that can be.")
    if entry.kind == JournalEntry.Kind.CALENDAR:
        _undo_move(act, entry)
    else:
        _undo_in_posse(act, entry)
    subjects = entry.mentions.values_list("subject", flat=True)
    return act.record(JournalEntry.Kind.UNDO, f"Undone: {entry.text}", subjects, undoes=entry)


def _undo_move(act: Act, entry: JournalEntry) -> None:
    _require_nothing_rests_on(act, entry, [])
    _reverse(act, entry)
    fought = Outing.objects.filter(world=act.world, status__in=FOUGHT, started_at__gt=entry.number)
    for outing in fought:
        if outing.moment > act.world.now:
            raise Refusal(f"{outing.title} has been fought since, on {outing.moment}.")
    rulings = Adjustment.objects.filter(world=act.world, void=False, number__gt=entry.number)
    for ruling in rulings.filter(kind__in=WOUND_RULINGS, date__gt=act.world.date):
        raise Refusal(f"A Wound was adjusted on {day(ruling.date)}: undo that first.")


def _undo_in_posse(act: Act, entry: JournalEntry) -> None:
    posse = Posse.objects.get(world=act.world, number__in=entry.mentions.values("subject"))
    if not act.seat.keeps(posse):
        raise Refusal(f"{posse.name} is no longer yours.")
    posse.require_active()
    before = load_card(posse)
    _require_nothing_rests_on(act, entry, [posse.number])
    _reverse(act, entry)
    reckon(act, [posse], "Undone")
    after = load_card(posse)

    battle = posse.outings.filter(status__in=FOUGHT, started_at__gt=entry.number).first()
    # A game master may still take back what a battle saw, short of someone who was in it.
    binding = not act.seat.is_game_master or set(before.members) - set(after.members)
    if battle and binding and _as_fielded(before) != _as_fielded(after):
        raise Refusal(f"{battle.dated} has depended on that since, so it stands.")
    if entry.kind == JournalEntry.Kind.SHOP:
        before.require_open_shop()
    refuse_if(f"That cannot be undone as things stand. {each}" for each in _harm(before, after))


def _as_fielded(card: PosseCard) -> list[Any]:
    return [
        *(replace(each.facts, name="", gender="") for each in card.characters),
        *(replace(each.facts, name="") for each in card.mounts),
    ]


def _harm(before: PosseCard, after: PosseCard) -> Iterator[str]:
    if after.cash < min(before.cash, 0):
        yield f"The money has been spent: the posse would owe {money(-after.cash)}."
    known = {flag.text for flag in flags_of(replace(before, cash=0))}
    new = [flag.text for flag in flags_of(replace(after, cash=0)) if flag.text not in known]
    yield from (f"It would leave this: {text}" for text in (*new, *faults_of(after)))


def _require_nothing_rests_on(act: Act, entry: JournalEntry, subjects: list[int]) -> None:
    later = entries_of(act.world, subjects).filter(
        number__gt=entry.number, undoes=None, undoing=None
    )
    for other in later:
        if any(rests_on(theirs, ours) for theirs in other.notes for ours in entry.notes):
            way_out = ", and must be undone first" if other.can_be_undone else ""
            raise Refusal(f"Something later rests on that{way_out}: {other.text}")


def rests_on(later: Note, earlier: Note) -> bool:
    fields = set(later.get("fields", ()))
    if "fields" not in earlier:
        made = range(earlier["number"], earlier["last" if "last" in earlier else "number"] + 1)
        changed = later["number"] in made and bool(fields - COSMETIC)
        return changed or earlier["number"] in later["links"]
    if later["number"] == earlier["number"] and fields & set(earlier["fields"]):
        return True
    # Nothing can go back to someone who has left, or be moved once its owner has.
    return "left_on" in fields and later["number"] in (earlier["number"], *earlier["links"])


def _reverse(act: Act, entry: JournalEntry) -> None:
    for note in reversed(entry.notes):
        model = apps.get_model(note["model"])
        if "last" in note:
            made = model.objects.filter(
                world=act.world, number__range=(note["number"], note["last"])
            )
            made.update(void=True)
            continue
        number = note["number"]
        row = model.objects.filter(world=act.world, number=number).first() if number else act.world
        # A move of the calendar outlasts a posse that rode in it.
        if row is None:
            continue
        if "fields" in note:
            old = {name: _value(act, row, name, was) for name, (was, _) in note["fields"].items()}
            act.change(row, **old)
        else:
            act.change(row, void=True)


def _value(act: Act, row: Model, name: str, stored: Any) -> Any:
    field: Any = row._meta.get_field(name)
    if stored is not None and field.is_relation:
        return Member.objects.get(world=act.world, number=stored)
    return stored if field.is_relation else field.to_python(stored)
