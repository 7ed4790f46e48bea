"""What the phones were told, held against what the database has."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from django.db import connection, transaction

from benchmarks.phone import Form
from campaigns.battles.core.result_sheet import ResultSheet
from campaigns.front.audit import audit_figures
from campaigns.frontier.audit import audit_world
from campaigns.models import Battle, BattleEvent
from campaigns.models.frontier import Downtime
from posses.core.loading import load_cards
from posses.core.seats import Seat
from posses.models import Item, JournalEntry, Kill, Status, World
from trailboss.models import UsedKey

KINDS = (
    *("buy", "begin", "attack", "order", "record", "settle"),
    *("answer", "downtime", "photo", "job"),
)
_LAST_WORDS = " began| was settled| made| coming| took the job"
# One thing that an action leaves in the database, such as its journal entry or its item.
Trace = tuple[object, ...]


@dataclass
class Action:
    kind: str
    form: Form
    values: Mapping[str, object]
    traces: Sequence[Trace]
    double: bool
    acknowledged: bool = False

    @property
    def key(self) -> str:
        return self.form.hidden["once"]


class Books:
    """Opened once the campaign is laid out. All that is stored after that needs an action."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.actions: dict[str, Action] = {}
        self.faults: list[str] = []
        self._opened_at = World.objects.get(pk=seat.world.pk).sequence

    def has_sent(self, form: Form) -> bool:
        return form.hidden["once"] in self.actions

    @property
    def acknowledged(self) -> Counter[str]:
        return Counter(each.kind for each in list(self.actions.values()) if each.acknowledged)

    @property
    def has_every_kind(self) -> bool:
        return len(self.acknowledged) == len(KINDS)

    def check(self, unanswered: Sequence[Action] = ()) -> int:
        """An unanswered action may be there whole, or not at all. Returns how many are there."""
        with transaction.atomic():
            world = World.objects.select_for_update().get(pk=self.seat.world.pk)
            players = world.campaign.memberships.values("user")
            spent = set(UsedKey.objects.filter(user__in=players).values_list("key", flat=True))
            found = Counter(self._traces(world)) + Counter(("key", key) for key in spent)
            self.faults += _damage(world)
        landed = [each for each in unanswered if each.key in spent and not each.acknowledged]
        due = Counter(
            trace
            for action in (*(each for each in self.actions.values() if each.acknowledged), *landed)
            for trace in (*action.traces, ("key", action.key))
        )
        self.faults += [f"Lost, {n} times: {trace}" for trace, n in (due - found).items()]
        self.faults += [f"Doubled or stray, {n} times: {t}" for t, n in (found - due).items()]
        return len(landed)

    def _traces(self, world: World) -> Iterator[Trace]:
        new = {"world": world, "number__gt": self._opened_at}
        # Ending a table and rolling for its fallen leave what the fight decides: only keys tell.
        rolled = (JournalEntry.Kind.ROLL, JournalEntry.Kind.DOWNTIME)
        entries = JournalEntry.objects.filter(**new).exclude(kind__in=rolled)
        entries = entries.exclude(text__contains="ended at the table")
        for actor, text in entries.values_list("actor", "text"):
            # Up to the part that depends on what other phones did first.
            yield "journal", actor, re.sub(rf"({_LAST_WORDS})\b.*", r"\1", text)
        for holder, slug in Item.objects.filter(**new).values_list("holder__number", "slug"):
            yield "item", holder, slug
        for posse in Downtime.objects.filter(**new).values_list("posse__number", flat=True):
            yield "downtime", posse
        for event in BattleEvent.objects.filter(data__kind="orders", **new):
            yield "order", event.actor_id, event.data["models"][0]
        for event in BattleEvent.objects.filter(data__kind="attack", **new):
            yield "event", event.actor_id, event.data["aim"]["model"], tuple(event.data["faces"])
        kills: Counter[int] = Counter()
        for job in Battle.objects.filter(**new).exclude(job=None).values_list("job__number"):
            yield "job", *job
        for battle in Battle.objects.filter(**new, job=None):
            yield "battle", battle.name
            if battle.status == Status.SETTLED:
                yield "settled", battle.name
            else:
                kills.update(ResultSheet.of(battle).counts)
        for card in load_cards(world=world):
            kills.update({each.number: each.facts.kills for each in card.characters})
        at_the_table = Kill.objects.filter(void=False, **new).exclude(victim_name="")
        kills.subtract(at_the_table.values_list("appearance__member__number", flat=True))
        yield from (("kill", killer) for killer in kills.elements())


def _damage(world: World) -> Iterator[str]:
    yield from (f"The audit: {fault}" for fault in audit_world(world.pk) or audit_figures(world.pk))
    yield from (f"{card.name} overspent." for card in load_cards(world=world) if card.cash < 0)
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            for check in ("integrity_check", "foreign_key_check"):
                rows = cursor.execute(f"PRAGMA {check}").fetchall()
                yield from (f"SQLite's {check}: {row}" for row in rows if row != ("ok",))
