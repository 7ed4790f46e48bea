"""The one way to write: lock the world, change its rows, and write one journal entry."""

import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, overload

from django.db import transaction
from django.utils import timezone

from posses.core.bulk import update_rows
from posses.core.cards import PosseCard
from posses.core.legality import Breach, breaches_of, worsened
from posses.core.loading import rows_of
from posses.core.rows import PosseRows
from posses.core.seats import Seat
from posses.core.signals import recording
from posses.models import JournalEntry, LedgerEntry, Mention, Posse, Row, World
from rules.engine.refusal import Refusal, refuse_if
from rules.engine.rulebook import Rules
from trailboss.models import User

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R", bound=Row)


class Numbered(Protocol):
    @property
    def number(self) -> int: ...


class Stale(Refusal):
    """A row changed after it was read. Sending the form again with this hash overwrites it."""

    def __init__(self, reason: str, version_hash: str) -> None:
        super().__init__(reason)
        self.version_hash = version_hash


class Unchanged(Refusal):
    """An edit that would change nothing. It is no mistake, and nothing for the journal."""

    def __init__(self) -> None:
        super().__init__("Nothing was changed.")


def differing(row: object, **fields: Any) -> dict[str, Any]:
    """Those of an edit's values that the row does not hold already. There must be one."""
    changed = {name: value for name, value in fields.items() if getattr(row, name) != value}
    if not changed:
        raise Unchanged
    return changed


def version_hash(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, default=str).encode()).hexdigest()[:16]


def require_unchanged(was: str | None, now: str, told: str) -> None:
    if was is not None and was != now:
        raise Stale(f"Someone changed this meanwhile: {told} Send it again to replace that.", now)


class Act:
    """One service's run. It notes the rows that it makes and changes, for the journal."""

    def __init__(self, seat: Seat, world: World) -> None:
        self.seat = seat
        self.world = world
        self.ledger: list[LedgerEntry] = []
        self._rows: list[dict[str, Any]] = []
        self._made: list[Row] = []
        self._opened: tuple[PosseRows, list[Breach], bool] | None = None

    @property
    def rules(self) -> Rules:
        return self.world.rules

    def open(self, posse: Posse, *, overrules: bool = False) -> PosseCard:
        """The posse's card. Pass its own rows (`card.members` and the like) to `change`.

        The act is refused if it leaves the posse less legal, unless it `overrules`, as a fine does.
        """
        rows = rows_of(posse)
        card = rows.card()
        self._opened = rows, breaches_of(card), overrules
        return card

    def _judge(self) -> bool:
        """Returns whether the act has put a breach right."""
        if self._opened is None:
            return False
        rows, before, overrules = self._opened
        facts = rows.facts | {row.number: row for row in self._made}
        cash = rows.cash + sum(line.amount for line in self.ledger)
        after = breaches_of(replace(rows, facts=facts, cash=cash).card())
        if not overrules:
            refuse_if(f"That would leave this: {each.text}" for each in worsened(before, after))
        return bool(worsened(after, before))

    def next_number(self) -> int:
        self.world.sequence += 1
        return self.world.sequence

    def new(self, model: type[R], **fields: Any) -> R:
        """A numbered row that is not saved yet, for bulk writes."""
        return model(world=self.world, number=self.next_number(), **fields)

    def create(self, model: type[R], **fields: Any) -> R:
        row = self.new(model, **fields)
        row.save(force_insert=True)
        self._note(row, fields.values())
        self._made.append(row)
        return row

    def create_all(self, rows: Sequence[Row]) -> None:
        """Rows from `new`, of one model and in their order, in one write and one note."""
        if rows:
            type(rows[0])._default_manager.bulk_create(rows)
            self._note(rows[0], (), last=rows[-1].number)

    def change(self, row: Row | World, **fields: Any) -> None:
        self._assign(row, fields)
        row.save(update_fields=list(fields))

    def change_all(self, changes: Sequence[tuple[Row, dict[str, Any]]]) -> None:
        """The same fields of many rows, in one write."""
        for row, fields in changes:
            self._assign(row, fields)
        update_rows([row for row, _ in changes], list(changes[0][1]) if changes else [])

    def _assign(self, row: Row | World, fields: dict[str, Any]) -> None:
        changes = {name: [plain(getattr(row, name)), plain(new)] for name, new in fields.items()}
        self._note(
            row, [*fields.values(), *(getattr(row, name) for name in fields)], fields=changes
        )
        for name, new in fields.items():
            setattr(row, name, new)

    def _note(self, row: Row | World, values: Iterable[Any], **more: Any) -> None:
        number = row.number if isinstance(row, Row) else 0
        links = [value.number for value in values if isinstance(value, Row)]
        self._rows.append(
            {"model": row._meta.label_lower, "number": number, "links": links, **more}
        )

    def require_open(self) -> None:
        if self.world.archived:
            raise Refusal("This campaign is archived. A game master can restore it.")

    def post(
        self,
        posse: Posse,
        amount: int,
        text: str,
        source: int,
        part: str = "",
        on: date | None = None,
    ) -> None:
        if amount:
            line = {"amount": amount, "text": text, "source": source, "part": part}
            self.ledger.append(
                self.new(LedgerEntry, posse=posse, date=on or self.world.date, **line)
            )

    def save_ledger(self) -> None:
        LedgerEntry.objects.bulk_create([line for line in self.ledger if line._state.adding])

    def record(
        self,
        kind: JournalEntry.Kind,
        text: str,
        about: Iterable[Numbered | int | None] = (),
        *,
        person: User | None = None,
        undoes: JournalEntry | None = None,
        **data: Any,
    ) -> JournalEntry:
        recording.send(Act, act=self, kind=kind)
        self.save_ledger()
        entry = self.new(
            JournalEntry,
            actor=self.seat.user,
            person=person,
            undoes=undoes,
            at=timezone.now(),
            date=self.world.date,
            kind=kind,
            text=text,
            data={**data, "rows": self._rows} if self._rows else data,
        )
        entry.mends = self._judge()
        entry.save(force_insert=True)
        subjects = {each if isinstance(each, int) else each.number for each in about if each}
        Mention.objects.bulk_create(
            Mention(world=self.world, subject=subject, entry=entry) for subject in sorted(subjects)
        )
        return entry


def plain(value: Any) -> Any:
    """A field's value as the journal stores it."""
    if isinstance(value, Row):
        return value.number
    return value.isoformat() if isinstance(value, date) else value


Work = Callable[Concatenate[Act, P], T]
Service = Callable[Concatenate[Seat, P], T]


@overload
def service(work: Work[P, T], /) -> Service[P, T]: ...
@overload
def service(*, allow_archived: bool) -> Callable[[Work[P, T]], Service[P, T]]: ...
def service(work: Any = None, /, *, allow_archived: bool = False) -> Any:
    """Run whole or not at all, with every other writer to this world kept waiting.

    It is refused for a campaign that is archived, or given a posse that is, unless allowed.
    """
    if work is None:
        return lambda work: _service(work, allow_archived=allow_archived)
    return _service(work, allow_archived=False)


def _service(work: Work[P, T], *, allow_archived: bool) -> Service[P, T]:
    @wraps(work)
    def run(seat: Seat, /, *args: P.args, **options: P.kwargs) -> T:
        with transaction.atomic():
            world = World.objects.select_for_update().filter(pk=seat.world.pk).first()
            if world is None:
                raise Refusal("That campaign has been deleted.")
            act = Act(replace(seat, world=world), world)
            if not allow_archived:
                act.require_open()
                for posse in (each for each in args if isinstance(each, Posse)):
                    posse.require_active()
            outcome = work(act, *args, **options)
            World.objects.filter(pk=world.pk).update(sequence=act.next_number())
            return outcome

    return run
