"""Loads the cards of any number of posses in a fixed number of queries."""

from datetime import date, timedelta
from typing import Any

from django.db.models import Count, Exists, F, Max, OuterRef, Q, Subquery, Sum

from posses.core.cards import PosseCard, Service
from posses.core.rows import PosseRows
from posses.models import (
    FOUGHT,
    Adjustment,
    Casualty,
    LedgerEntry,
    LevelUp,
    Member,
    Outing,
    Posse,
    Purchase,
    Status,
    Wound,
)
from rules.engine.refusal import Refusal
from rules.versions import load_rules
from trailboss.grouping import grouped

_OUTINGS = Outing.objects.filter(posse=OuterRef("pk")).order_by()
_LEDGER = LedgerEntry.objects.filter(posse=OuterRef("pk")).order_by().values("posse")
_POSSES = Posse.objects.select_related("world", "owner").annotate(
    cash=Subquery(_LEDGER.annotate(total=Sum("amount")).values("total")),
    has_fought=Exists(_OUTINGS.filter(status__in=FOUGHT)),
    in_battle=Subquery(_OUTINGS.filter(status=Status.STARTED).values("battle")[:1]),
)
_FIELDINGS = Purchase.fielded_in.through.objects.filter(outing__status__in=FOUGHT)
_PURCHASES = (
    Purchase.objects.filter(void=False)
    .select_related("item")
    .annotate(battle_tested=Exists(_FIELDINGS.filter(purchase=OuterRef("pk"))))
)
_PRESENT = Q(appearances__outing__status__in=FOUGHT)
_FIELDED = _PRESENT & Q(appearances__fielded=True)
_MEMBERS = (
    Member.objects.filter(void=False)
    .annotate(
        kills_earned=Sum("appearances__earned_kills", filter=_PRESENT, default=0),
        battles=Count("appearances", filter=_FIELDED),
        last_started_at=Max("appearances__outing__started_at", filter=_FIELDED, default=0),
        last_fielded_on=Max("appearances__outing__date", filter=_FIELDED),
        outings=Count("appearances", filter=_PRESENT),
        was_free=Exists(Purchase.objects.filter(member=OuterRef("pk"), price=0)),
    )
    .order_by("number")
)
_ADJUSTMENTS = Adjustment.objects.annotate(status=F("outing__status"))
_ON_CARDS = [Adjustment.Kind.KILLS, Adjustment.Kind.STAT, Adjustment.Kind.GEAR]
_REVIVALS = Purchase.objects.filter(casualty=OuterRef("pk"), void=False)
_FALLS = (
    Casualty.objects.filter(void=False, appearance__outing__status=Status.SETTLED)
    .annotate(revived=Exists(_REVIVALS))
    .order_by(*(f"appearance__outing__{name}" for name in Outing.ORDER))
    .values_list(
        "appearance__member",
        "pk",
        "appearance__outing__date",
        "appearance__outing__rulebook",
        "revived",
    )
)


def load_cards(*, on: date | None = None, **where: Any) -> list[PosseCard]:
    """The posses that match. Mounts are down or not as of `on`, or else their world's date."""
    return [rows.card() for rows in load_rows(on=on, **where)]


def load_card(posse: Posse) -> PosseCard:
    return rows_of(posse).card()


def rows_of(posse: Posse) -> PosseRows:
    for rows in load_rows(pk=posse.pk):
        return rows
    raise Refusal("That posse no longer exists.")


def load_rows(*, on: date | None = None, for_undo: bool = False, **where: Any) -> list[PosseRows]:
    """`for_undo` adds what was sold or given up, and skips Wounds, on which no limit depends."""
    posses = _POSSES.filter(**where)
    ids = [posse.pk for posse in posses]

    def by_posse(source: Any, **current: Any) -> dict[int, list[Any]]:
        found = source.filter(posse__in=ids, **{} if for_undo else current)
        return grouped(found, lambda row: row.posse_id)

    members, picks = by_posse(_MEMBERS), by_posse(LevelUp.objects, void=False)
    purchases = by_posse(_PURCHASES, state=Purchase.State.HELD)
    adjustments = by_posse(_ADJUSTMENTS, kind__in=_ON_CARDS)
    wounds = {} if for_undo else wounds_of(ids)
    falls = {} if for_undo else _falls([each for own in members.values() for each in own], on)

    def rows(posse: Any) -> PosseRows:
        people, bought, rulings = members[posse.pk], purchases[posse.pk], adjustments[posse.pk]
        items = [row.item for row in bought if row.item]
        return PosseRows(
            posse=posse,
            cash=posse.cash or 0,
            today=on or posse.world.date,
            facts={
                row.number: row for row in (*people, *items, *bought, *picks[posse.pk], *rulings)
            },
            service={
                row.pk: Service(row.battles, row.last_started_at, row.outings, row.kills_earned)
                for row in people
            },
            wounds=wounds,
            falls=falls,
            battle_tested={row.number for row in bought if row.battle_tested or row.used},
            free_recruits={row.number for row in people if row.was_free and not row.is_mount},
            unsettled={row.number for row in rulings if row.status not in (None, Status.SETTLED)},
        )

    return [rows(posse) for posse in posses]


def wounds_of(posses: list[int]) -> dict[int, list[Wound]]:
    """By the member's id."""
    held = Wound.objects.filter(member__posse__in=posses).order_by("source")
    return grouped(held, lambda row: row.member_id)


def _falls(members: list[Any], on: date | None) -> dict[int, tuple[int, date]]:
    mounts = {member.pk: member for member in members if member.is_mount and not member.left_on}
    falls = _FALLS.filter(appearance__member__in=[*mounts])
    # Only the last fall counts, so that one revival is always enough.
    last = {fall[0]: fall[1:] for fall in falls if on is None or fall[2] <= on}
    down = {}
    for member, (casualty, when, rulebook, revived) in last.items():
        up_on = when + timedelta(days=load_rules(rulebook).mounts.revive_days)
        # A battle may be dated after the calendar. If the mount fought in one, it was up by then.
        if not revived and (on or mounts[member].last_fielded_on < up_on):
            down[member] = casualty, up_on
    return down
