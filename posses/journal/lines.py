"""Journal entries as lines in a list."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.timesince import timesince

from posses.journal.offers import WITH_WHAT_FOLLOWED, undo_offers
from posses.models import JournalEntry, Mention
from posses.seats import Seat
from trailboss.queries import fetch

_Kind = JournalEntry.Kind
_NEWS = WITH_WHAT_FOLLOWED.exclude(kind__in=(_Kind.RECORD, _Kind.ROLL))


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


def lines_of(seat: Seat, entries: Sequence[JournalEntry]) -> list[EntryLine]:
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
            entry.undo_url if offered else "",
        )
        for entry, offered in zip(entries, undo_offers(seat, entries), strict=True)
    ]


def news(seat: Seat, count: int) -> list[EntryLine]:
    """The latest, without the small print of battles."""
    return lines_of(seat, fetch(_NEWS, limit=count, world=seat.world))


def _mentioning(limit: int, **where: int) -> QuerySet[JournalEntry]:
    """Cut short first, or what followed would be looked up for every entry of a long history."""
    latest = Mention.objects.filter(**where).order_by("-entry__number").values("entry")
    return WITH_WHAT_FOLLOWED.filter(pk__in=latest[:limit])


def latest_about(seat: Seat, subject: int, count: int) -> list[EntryLine]:
    return lines_of(seat, fetch(_mentioning, limit=count, world=seat.world, subject=subject))


def _ago(when: datetime, now: datetime) -> str:
    """True in any time zone, which the server cannot know."""
    if now - when < timedelta(minutes=1):
        return "just now"
    return f"{timesince(when, now, depth=1)} ago"
