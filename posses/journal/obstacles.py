"""Why entries cannot be undone. The undo itself and the journal's buttons both ask here."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import Q

from posses.core.cards import PosseCard
from posses.core.legality import Breach, Rule, breaches_of, worsened
from posses.core.loading import load_rows
from posses.core.rows import PosseRows
from posses.core.seats import Seat
from posses.core.wound_history import WOUND_RULINGS
from posses.journal.notes import Note, is_cosmetic, numbers_of, rests_on, without
from posses.models import FOUGHT, Adjustment, JournalEntry, Mention, Outing, Purchase, Status
from rules.engine.calendar import Moment
from rules.engine.words import day, money

_Kind = JournalEntry.Kind


class _Standing(NamedTuple):
    """An entry that has not been undone."""

    number: int
    kind: str
    text: str
    notes: list[Note]
    subject: int | None


class _Posse(NamedTuple):
    rows: PosseRows
    card: PosseCard
    breaches: list[Breach]


def obstacles(seat: Seat, entries: Sequence[JournalEntry]) -> dict[int, str]:
    """By number, the first reason against each that has one, in a fixed number of queries."""
    if not entries:
        return {}
    history = _History(seat, entries)
    reasons = {entry.number: next(history.against(entry), "") for entry in entries}
    return {number: reason for number, reason in reasons.items() if reason}


class _History:
    """All that has happened since these entries, to the posses that they are about."""

    def __init__(self, seat: Seat, entries: Sequence[JournalEntry]) -> None:
        self.seat, self.world = seat, seat.world
        self.first = min(entry.number for entry in entries)
        self.shared = [entry for entry in entries if not entry.is_about_a_posse]
        about = Mention.objects.filter(entry__in=[e for e in entries if e not in self.shared])
        self.posses = {
            rows.posse.number: _Posse(rows, card := rows.card(), breaches_of(card))
            for rows in load_rows(
                for_undo=True, world=self.world, number__in=about.values("subject")
            )
        }
        self.subjects: defaultdict[int, set[int]] = defaultdict(set)
        self.touching: defaultdict[int, list[_Standing]] = defaultdict(list)
        self.outings, self.rulings, self.last_move = self._outings(), self._rulings(), 0
        for each in self._standing():
            if each.kind == _Kind.CALENDAR:
                self.last_move = max(self.last_move, each.number)
            self.subjects[each.number].add(each.subject or 0)
            for number in {n for note in each.notes for n in (note["number"], *note["links"])}:
                self.touching[number].append(each)

    def _standing(self) -> Iterator[_Standing]:
        since = JournalEntry.objects.filter(
            world=self.world, number__gte=self.first, undoes=None, undoing=None
        )
        # Any later act may rest on a change to the calendar, whoever it is about.
        first_shared = min((entry.number for entry in self.shared), default=self.world.sequence)
        about = Mention.objects.filter(world=self.world, subject__in=self.posses).values("entry")
        wanted = Q(pk__in=about) | Q(kind=_Kind.CALENDAR) | Q(number__gt=first_shared)
        rows = since.filter(wanted, data__has_key="rows").order_by("-number")
        fields = ("number", "kind", "text", "data__rows", "mentions__subject")
        return map(_Standing._make, rows.values_list(*fields))

    def _outings(self) -> list[Outing]:
        """A battle that is void counts, since it may be restored."""
        since = Outing.objects.filter(
            world=self.world, status__in=(*FOUGHT, Status.VOID), started_at__gt=self.first
        )
        ids = [each.rows.posse.pk for each in self.posses.values()]
        return list(since.select_related("posse") if self.shared else since.filter(posse__in=ids))

    def _rulings(self) -> list[Adjustment]:
        since = Adjustment.objects.filter(world=self.world, void=False, number__gt=self.first)
        return list(since.filter(kind__in=WOUND_RULINGS))

    def against(self, entry: JournalEntry) -> Iterator[str]:
        if not entry.is_about_a_posse:
            yield from self._resting_on(entry)
            if entry.kind == _Kind.CALENDAR:
                yield from self._since_the_move(entry)
        elif about := self.posses.keys() & self.subjects[entry.number]:
            posse = self.posses[about.pop()]
            row = posse.card.posse
            if not self.seat.keeps(row):
                yield f"{row.name} is no longer yours."
            if row.archived:
                yield f"{row.name} is archived. Restore it first."
            yield from self._resting_on(entry)
            on_trail = entry.kind == _Kind.TRAIL
            yield from (self._on_the_trail if on_trail else self._in_posse)(entry, posse)
        else:
            yield "That posse no longer exists."

    def _resting_on(self, entry: JournalEntry) -> Iterator[str]:
        near = [n for ours in entry.notes for n in (*numbers_of(ours), *ours["links"])]
        later = {each.number: each for number in near for each in self.touching[number]}
        found = [
            other
            for other in later.values()
            if other.number > entry.number
            and any(rests_on(theirs, ours) for theirs in other.notes for ours in entry.notes)
        ]
        if found:
            last = max(found, key=lambda other: other.number)
            way_out = ", and must be undone first" if last.kind in entry.MASTERS_UNDO else ""
            yield f"Something later rests on that{way_out}: {last.text}"

    def _since_the_move(self, entry: JournalEntry) -> Iterator[str]:
        was = next(note["fields"] for note in entry.notes if not note["number"])
        then = Moment(date.fromisoformat(was["date"][0]), was["night"][0])
        rode = self.subjects[entry.number]
        for outing in self._battles_since(entry):
            if outing.status in FOUGHT and outing.moment > then:
                yield f"{outing.title} has been fought since, on {outing.moment}."
            if outing.status == Status.STARTED and outing.posse.number in rode:
                yield f"{outing.posse.name} rode then, and is now in the middle of a battle."
        for ruling in self.rulings:
            if ruling.number > entry.number and ruling.date > then.date:
                yield f"A Wound was adjusted on {day(ruling.date)}: undo that first."

    def _battles_since(self, entry: JournalEntry) -> list[Outing]:
        return [each for each in self.outings if (each.started_at or 0) > entry.number]

    def _on_the_trail(self, entry: JournalEntry, posse: _Posse) -> Iterator[str]:
        if posse.card.in_battle:
            yield f"{posse.card.name} is in the middle of a battle. Settle or cancel that first."
        if self.last_move > entry.number:
            yield "The calendar has moved on since. Plan another journey instead."
        # A note without `fields` created a row, which only a game master's placing does.
        if not self.seat.is_game_master and any("fields" not in note for note in entry.notes):
            yield "Only a game master can undo that."

    def _in_posse(self, entry: JournalEntry, posse: _Posse) -> Iterator[str]:
        before, after = posse.card, without(posse.rows, entry).card()
        made = {note["number"] for note in entry.notes if "fields" not in note}
        recruits = made & before.members.keys()
        # A game master may still take back what a battle saw, short of someone who was in it.
        if recruits or not (self.seat.is_game_master or all(map(is_cosmetic, entry.notes))):
            for outing in self._battles_since(entry):
                if outing.posse_id == before.posse.pk and (recruits or outing.status in FOUGHT):
                    yield f"{outing.dated} has depended on that since, so it stands."
            if made & before.battle_tested or any(before.service[n].outings for n in recruits):
                yield "A corrected battle has depended on that since, so it stands."
        revivals = (posse.rows.facts.get(number) for number in made)
        if self.last_move > entry.number and any(
            getattr(row, "casualty_id", 0) for row in revivals
        ):
            yield "The calendar has moved on since, with that dinomount up, so it stands."
        if before.in_battle and _needs_open_shop(entry):
            yield before.why_shop_is_closed
        # The gear of someone who leaves stays with the posse, so the shop's acts can be undone.
        for member in after.former:
            if member.number in self.subjects[entry.number] and entry.kind != _Kind.SHOP:
                yield f"{member.name} has left the posse since."
        for breach in worsened(posse.breaches, breaches_of(after)):
            harm = f"It would leave this: {breach.text}"
            if breach.rule == Rule.DEBT:
                harm = f"The posse would owe {money(breach.excess)}."
            yield f"That cannot be undone as things stand. {harm}"


def _needs_open_shop(entry: JournalEntry) -> bool:
    comes_or_goes = any(
        note["model"] == Purchase._meta.label_lower or "left_on" in note.get("fields", ())
        for note in entry.notes
    )
    return entry.kind == _Kind.SHOP or (entry.kind == _Kind.ROSTER and comes_or_goes)
