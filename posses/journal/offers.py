"""Which entries of a list get an Undo button.

Only the undo itself can tell for sure, as it may also cause debt or rest under an entry that is
not in the list. This leaves out those that it is known to refuse, within the list's own query.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Case, Exists, OuterRef, Subquery, When

from posses.journal.reading import ENTRIES
from posses.journal.undoing import COSMETIC, Note, rests_on
from posses.models import FOUGHT, JournalEntry, Member, Mention, Outing, Posse, Status
from posses.seats import Seat

_Kind = JournalEntry.Kind

_MENTIONED = Mention.objects.filter(entry=OuterRef(OuterRef("pk"))).values("subject")
_POSSES = Posse.objects.filter(world=OuterRef("world"), number__in=_MENTIONED, archived=False)
_SINCE = (
    Outing.objects.filter(status__in=FOUGHT, started_at__gt=OuterRef("number"))
    .order_by()
    .values("status")
)
_ON_THE_CALENDAR = _SINCE.filter(world=OuterRef("world"), date__gte=OuterRef("date"))
_OF_THE_POSSE = _SINCE.filter(posse__world=OuterRef("world"), posse__number__in=_MENTIONED)
WITH_WHAT_FOLLOWED = ENTRIES.annotate(
    has_posse=Exists(_POSSES),
    actor_keeps=Exists(_POSSES.filter(owner=OuterRef("actor"))),
    battle_since=Case(
        When(kind=_Kind.CALENDAR, then=Subquery(_ON_THE_CALENDAR[:1])),
        When(
            kind__in=JournalEntry.MASTERS_UNDO,
            then=Subquery(_OF_THE_POSSE.order_by("-started_at")[:1]),
        ),
    ),
)


def undo_offers(seat: Seat, entries: Iterable[Any]) -> Iterator[bool]:
    """For each of these entries of `WITH_WHAT_FOLLOWED`, newest first."""
    later: dict[int, list[Note]] = defaultdict(list)
    for entry in entries:
        yield (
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


def _touched(note: Note) -> Iterable[int]:
    first: int = note["number"]
    return (*range(first, note.get("last", first) + 1), *note["links"])


def _stands(seat: Seat, entry: Any) -> bool:
    if entry.kind == _Kind.CALENDAR:
        return bool(entry.battle_since)
    if not (entry.has_posse if seat.is_game_master else entry.actor_keeps):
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
