"""Which entries of a list get an Undo button.

Only the undo itself can tell for sure, as it may also cause debt or rest under an entry that is
not in the list. This leaves out those that it is known to refuse, within the list's own query.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.db.models import Case, Exists, OuterRef, QuerySet, Subquery, When

from posses.journal.undoing import COSMETIC, Note, rests_on
from posses.models import FOUGHT, JournalEntry, Member, Mention, Outing, Posse, Status
from posses.seats import Seat

_Kind = JournalEntry.Kind


def offering_undo(seat: Seat, entries: QuerySet[JournalEntry]) -> list[Any]:
    """These entries, newest first, each with `offers_undo`."""
    listed = list(_with_what_followed(seat, entries))
    later: dict[int, list[Note]] = defaultdict(list)
    for entry in listed:
        entry.offers_undo = (
            not seat.world.archived
            and entry.can_be_undone
            and seat.may_undo(entry)
            and not _stands(seat, entry)
            and not any(
                rests_on(theirs, ours)
                for ours in entry.notes
                for number in _touched(ours)
                for theirs in later.get(number, ())
            )
        )
        if not entry.undoes_id and not entry.is_undone:
            for note in entry.notes:
                for number in (note["number"], *note["links"]):
                    later[number].append(note)
    return listed


def _touched(note: Note) -> Iterable[int]:
    return (*range(note["number"], note.get("last", note["number"]) + 1), *note["links"])


def _with_what_followed(seat: Seat, entries: QuerySet[JournalEntry]) -> QuerySet[Any]:
    mentioned = Mention.objects.filter(entry=OuterRef(OuterRef("pk"))).values("subject")
    posses = Posse.objects.filter(world=seat.world, number__in=mentioned, archived=False)
    since = Outing.objects.filter(
        world=seat.world, status__in=FOUGHT, started_at__gt=OuterRef("number")
    ).values("status")
    own = since.filter(posse__world=seat.world, posse__number__in=mentioned)
    return entries.annotate(
        kept=Exists(posses if seat.is_game_master else posses.filter(owner=seat.user)),
        battle_since=Case(
            When(kind=_Kind.CALENDAR, then=Subquery(since.filter(date__gte=OuterRef("date"))[:1])),
            When(
                kind__in=JournalEntry.MASTERS_UNDO, then=Subquery(own.order_by("-started_at")[:1])
            ),
        ),
    )


def _stands(seat: Seat, entry: Any) -> bool:
    if entry.kind == _Kind.CALENDAR:
        return bool(entry.battle_since)
    if not entry.kept:
        return True
    if not entry.battle_since or entry.kind == _Kind.TRAIL:
        return False
    if entry.kind == _Kind.SHOP and entry.battle_since == Status.STARTED:
        return True
    changes = [note for note in entry.notes if "fields" in note]
    made = [note["model"] for note in entry.notes if "fields" not in note]
    if seat.is_game_master:
        return Member._meta.label_lower in made
    return bool(made) or any(set(note["fields"]) - COSMETIC for note in changes)
