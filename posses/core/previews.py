"""A preview is the real thing, rolled back."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from typing import Any, TypedDict

from django.db import transaction

from posses.core.acts import Act, version_hash
from posses.core.cards import PosseCard
from posses.core.legality import Rule, breaches_of, worsened
from posses.core.loading import load_cards
from posses.models import JournalEntry
from rules.engine.characters import CharacterCard
from rules.engine.dinomounts import MountCard
from rules.engine.words import counted, day, listed, money, signed_money


class Changes(TypedDict):
    title: str
    lines: list[str]
    # Those of the lines that a player will care about most.
    highlights: list[str]


class Highlight(str):
    __slots__ = ()


class Option(TypedDict):
    value: str
    label: str
    detail: str


class Question(TypedDict):
    """A choice that a change opens, and that must be made before it is applied."""

    key: str
    text: str
    options: list[Option]
    answer: str


class Unconfirmed(Exception):
    """A change that was rolled back, because its user has not seen it as it now is."""

    def __init__(self, entry: JournalEntry) -> None:
        self.entry = entry


class ChangeTracker:
    """Made before a service changes posses, and asked afterwards what came of it."""

    def __init__(self, act: Act, *, mending: bool = False, **where: Any) -> None:
        # A Wound that a correction takes away has not healed: it never was.
        self._act, self._where, self._mending = act, where, mending
        self.before = {card.posse.pk: card for card in load_cards(**where)}

    def narrow(self, posses: Collection[int]) -> None:
        """For a service that knows, by id, the only posses that it can have changed."""
        self._where = {"pk__in": posses}

    def changes(self, first: dict[int, list[str]] | None = None, of: str = "") -> list[Changes]:
        """`first` holds lines of the service's own, by the posse's id. `of` is a battle's title."""
        self._act.save_ledger()
        found = []
        for after in load_cards(**self._where):
            pk = after.posse.pk
            lines = [*(first or {}).get(pk, []), *self._lines(self.before[pk], after, of)]
            if lines:
                highlights: list[str] = [line for line in lines if isinstance(line, Highlight)]
                found.append(Changes(title=after.name, lines=lines, highlights=highlights))
        return found

    def _lines(self, before: PosseCard, after: PosseCard, of: str) -> Iterator[str]:
        for line in self._act.ledger:
            if line.posse_id == after.posse.pk:
                yield f"{signed_money(line.amount)} {line.text.removesuffix(f': {of}')}"
        if before.cash != after.cash:
            debt = f": the posse owes {money(-after.cash)}" if after.cash < 0 else ""
            yield Highlight(f"Cash goes from {money(before.cash)} to {money(after.cash)}{debt}.")
        earlier = {card.number: card for card in (*before.roster, *before.former)}
        for card in (*after.roster, *after.former):
            if card.number in earlier:
                yield from _member_lines(earlier[card.number], card, self._mending)
        for item in after.stash:
            if item.number not in before.items:
                yield f"{item.name} goes into the stash."
        for breach in worsened(breaches_of(before), breaches_of(after)):
            # The line about cash has told of a debt.
            if breach.rule != Rule.DEBT:
                yield Highlight(f"{breach.text} It stays, flagged on the roster.")
        if before.rating.value != after.rating.value:
            yield f"Rating goes from {money(before.rating.value)} to {money(after.rating.value)}."


def _member_lines(
    old: CharacterCard | MountCard, new: CharacterCard | MountCard, mending: bool
) -> Iterator[str]:
    if isinstance(old, CharacterCard) and isinstance(new, CharacterCard):
        if gained := new.facts.kills - old.facts.kills:
            change = f"{'gains' if gained > 0 else 'loses'} {counted(abs(gained), 'kill')}"
            yield f"{new.name} {change}, for {new.facts.kills} in all."
        if new.level != old.level:
            picks = f", with {counted(new.picks_waiting, 'pick')} to make" * bool(new.picks_waiting)
            verb = "rises" if new.level > old.level else "falls"
            yield Highlight(f"{new.name} {verb} to level {new.level}{picks}.")
    yield from _hurt_lines(old, new, mending)
    if isinstance(old, MountCard) and isinstance(new, MountCard):
        if new.facts.down_until and new.facts.down_until != old.facts.down_until:
            until = day(new.facts.down_until)
            yield Highlight(f"{new.name} is down until {until}. Till then it adds no rating.")
        elif old.down and not new.down:
            yield f"{new.name} is back on its feet."
    moved = [
        f"{was.name} {was.value} to {now.value}"
        for was, now in zip(old.stats, new.stats, strict=True)
        if was.value != now.value
    ]
    if moved:
        yield f"{new.name}: {listed(moved)}."


def _hurt_lines(
    old: CharacterCard | MountCard, new: CharacterCard | MountCard, mending: bool
) -> Iterator[str]:
    was, now = (
        {(each.hurt.source, each.hurt.slug, each.kind): each for each in card.hurts}
        for card in (old, new)
    )
    gained = [each for key, each in now.items() if key not in was]
    turned = Counter(each.hurt.slug for each in gained if each.hurt.permanent)
    for key, each in was.items():
        if key in now:
            if each.hurt.lingers > now[key].hurt.lingers:
                yield f"{new.name}'s {each.name} lingers."
        elif each.hurt.permanent or mending:
            yield f"{new.name} no longer has the {each.kind} {each.name}."
        elif not turned[each.hurt.slug]:
            yield f"{new.name}'s {each.name} heals."
    for each in gained:
        kind = "a permanent Injury" if each.hurt.permanent else "a Wound"
        effect = each.row.effects.words if each.hurt.permanent else each.row.words
        text = f"{new.name} {'now has' if mending else 'takes'} {kind}: {each.name} ({effect})."
        if each.alternative:
            text += f" It is provisional: the owner may choose {each.alternative.name} instead."
        yield Highlight(text)


def preview_hash(entry: JournalEntry) -> str:
    return version_hash(entry.text, entry.data.get("changes"))


def unanswered(entry: JournalEntry) -> bool:
    return any(not question["answer"] for question in entry.data.get("questions", ()))


def rehearse(action: Callable[[], JournalEntry]) -> JournalEntry:
    """The entry that the action would write."""
    with transaction.atomic():
        entry = action()
        transaction.set_rollback(True)
    return entry


def perform(action: Callable[[], JournalEntry], seal: str) -> JournalEntry:
    with transaction.atomic():
        entry = action()
        if preview_hash(entry) != seal or unanswered(entry):
            raise Unconfirmed(entry)
    return entry
