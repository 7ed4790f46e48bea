"""Undo: one service reverses any act, and the journal offers it just where it would work."""

from collections.abc import Sequence
from importlib import import_module

from django.conf import settings
from django.utils.text import Truncator

from posses.core.acts import Act, service
from posses.core.recalculate import recalculate
from posses.core.seats import Seat
from posses.core.signals import undone
from posses.journal.notes import reverse_rows
from posses.journal.obstacles import obstacles
from posses.journal.reading import entries_of
from posses.models import Adjustment, JournalEntry, LedgerEntry, Posse
from rules.engine.refusal import Refusal, refuse_if


@service
def undo(act: Act, number: int) -> JournalEntry:
    entry = entries_of(act.world).filter(number=number).first()
    if entry is None or not entry.can_be_undone:
        raise Refusal("That has been undone already, or is not something that can be.")
    text = f"Undone: {entry.text}"
    subjects = list(entry.mentions.values_list("subject", flat=True))
    if entry.edits_map:
        import_module(settings.MAP_UNDO_MODULE).reverse(act, entry)
    else:
        refuse_if(obstacles(act.seat, [entry]).values())
        reverse_rows(act, entry)
        undone.send(Act, act=act, entry=entry)
    paid = any(note["model"] == Adjustment._meta.label_lower for note in entry.notes)
    if entry.is_about_a_posse or paid:
        posses = list(Posse.objects.filter(world=act.world, number__in=subjects))
        recalculate(act, posses, Truncator(text).chars(LedgerEntry.TEXT_LENGTH))
    return act.record(JournalEntry.Kind.UNDO, text, subjects, undoes=entry)


def undoable(seat: Seat, entries: Sequence[JournalEntry]) -> set[int]:
    """The numbers of those that this person can undo now."""
    own = [each for each in entries if each.can_be_undone and seat.may_undo(each)]
    if seat.world.archived:
        return set()
    acts = [each for each in own if not each.edits_map]
    found = {each.number for each in acts} - obstacles(seat, acts).keys()
    if edits := [each for each in own if each.edits_map]:
        found |= import_module(settings.MAP_UNDO_MODULE).undoable(seat.world, edits)
    return found
