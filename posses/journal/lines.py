"""Journal entries as lines in a list."""

from collections.abc import Container, Iterable
from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.timesince import timesince

from posses.core.seats import Seat
from posses.journal.reading import entries_of
from posses.models import JournalEntry

_Kind = JournalEntry.Kind


class EntryLine(NamedTuple):
    number: int
    text: str
    undone: bool
    actor: str
    person: str
    date: date
    at: datetime
    ago: str
    changes: tuple[tuple[str, str], ...]
    undo_url: str


def lines_of(entries: Iterable[JournalEntry], offered: Container[int] = ()) -> list[EntryLine]:
    """Only the journal passes the entries `offered` for undoing, as finding them loads posses."""
    now = timezone.now()
    return [
        EntryLine(
            entry.number,
            entry.text,
            entry.is_undone,
            entry.actor.username if entry.actor else "",
            entry.person.username if entry.person else "",
            entry.date,
            entry.at,
            _ago(entry.at, now),
            # A battle's own page tells these.
            ()
            if entry.kind == _Kind.BATTLE
            else tuple((c["title"], " ".join(c["lines"])) for c in entry.data.get("changes", ())),
            entry.undo_url if entry.number in offered else "",
        )
        for entry in entries
    ]


def latest_about(seat: Seat, subject: int, count: int) -> list[EntryLine]:
    return lines_of(entries_of(seat.world, [subject])[:count])


def _ago(when: datetime, now: datetime) -> str:
    """True in any time zone, which the server cannot know."""
    if now - when < timedelta(minutes=1):
        return "just now"
    return f"{timesince(when, now, depth=1)} ago"
