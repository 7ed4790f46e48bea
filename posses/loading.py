"""Builds the cards of any number of posses in a fixed number of queries."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from django.db.models import Count, Exists, F, Max, OuterRef, Q, Subquery, Sum

from posses.cards import PosseCard, Service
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
from rules.engine.characters import CharacterCard, character_card
from rules.engine.dinomounts import MountCard, mount_card
from rules.engine.facts import CharacterFacts, Hurt, MountFacts, Pick, Piece, Tweak
from rules.engine.items import item_card
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules
from rules.versions import load_rules
from trailboss.grouping import grouped
from trailboss.queries import fetch

_OUTINGS = Outing.objects.filter(posse=OuterRef("pk")).order_by()
_LEDGER = LedgerEntry.objects.filter(posse=OuterRef("pk")).order_by().values("posse")
_POSSES = Posse.objects.select_related("world", "owner").annotate(
    cash=Subquery(_LEDGER.annotate(total=Sum("amount")).values("total")),
    has_fought=Exists(_OUTINGS.filter(status__in=FOUGHT)),
    in_battle=Subquery(_OUTINGS.filter(status=Status.STARTED).values("battle")[:1]),
)
_FIELDINGS = Purchase.fielded_in.through.objects.filter(outing__status__in=FOUGHT)
_PURCHASES = (
    Purchase.objects.filter(void=False, state=Purchase.State.HELD, casualty=None)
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
    )
    .order_by("number")
)
_ADJUSTMENTS = Adjustment.objects.filter(
    kind__in=[Adjustment.Kind.KILLS, Adjustment.Kind.STAT, Adjustment.Kind.GEAR]
).annotate(status=F("outing__status"))
WOUNDS = Wound.objects.order_by("source")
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


def hurt_of(wound: Wound) -> Hurt:
    return Hurt(
        wound.source, wound.slug, wound.location, wound.permanent, wound.lingers, wound.alternative
    )


def load_cards(*, on: date | None = None, **where: Any) -> list[PosseCard]:
    """The posses that match. Mounts are down or not as of `on`, or else their world's date."""
    posses = fetch(_POSSES, **where)
    if not posses:
        return []
    books = _Books([posse.pk for posse in posses], on)
    return [books.card(posse, on or posse.world.date) for posse in posses]


def load_card(posse: Posse) -> PosseCard:
    for card in load_cards(pk=posse.pk):
        return card
    raise Refusal("That posse no longer exists.")


class _Books:
    def __init__(self, posses: Sequence[int], on: date | None) -> None:
        members = fetch(_MEMBERS, posse__in=posses)
        self.by_id = {member.pk: member for member in members}
        self.members = grouped(members, lambda row: row.posse_id)
        self.purchases = grouped(fetch(_PURCHASES, posse__in=posses), lambda row: row.posse_id)
        picks = fetch(LevelUp, posse__in=posses, void=False)
        self.picks = grouped(picks, lambda row: row.member_id)
        wounds = fetch(WOUNDS, member__posse__in=posses)
        self.wounds = grouped(wounds, lambda row: row.member_id)

        self.kills: Counter[int | None] = Counter({row.pk: row.kills_earned for row in members})
        self.service = {
            row.pk: Service(row.battles, row.last_started_at, row.outings) for row in members
        }
        self.tweaks: defaultdict[int | None, list[Tweak]] = defaultdict(list)
        self.unearned = set()
        for each in fetch(_ADJUSTMENTS, posse__in=posses):
            if each.void or each.status not in (None, Status.SETTLED):
                self.unearned.add(each.item_id)
            elif each.kind == Adjustment.Kind.KILLS:
                self.kills[each.member_id] += each.amount
            elif each.kind == Adjustment.Kind.STAT:
                self.tweaks[each.member_id].append(Tweak(each.subject, each.amount, each.reason))

        mounts = [member.pk for member in members if member.is_mount and not member.left_on]
        falls = fetch(_FALLS, appearance__member__in=mounts) if mounts else []
        # Only the last fall counts, so that one revival is always enough.
        last = {fall[0]: fall[1:] for fall in falls if on is None or fall[2] <= on}
        fielded = {member.pk: member.last_fielded_on for member in members}
        self.falls: dict[int, tuple[int, date]] = {}
        for member, (casualty, when, rulebook, revived) in last.items():
            up_on = when + timedelta(days=load_rules(rulebook).mounts.revive_days)
            # Battles may run ahead of the calendar, and one that it fought in shows it to be up.
            if not revived and (on or fielded[member] < up_on):
                self.falls[member] = casualty, up_on

    def card(self, posse: Any, today: date) -> PosseCard:
        rules, members = posse.world.rules, self.members[posse.pk]
        purchases = grouped(
            self.purchases[posse.pk],
            lambda row: row.item.number if row.item else self.by_id[row.member_id or 0].number,
        )
        items = {number: rows[0].item for number, rows in purchases.items() if rows[0].item}
        pieces: defaultdict[int | None, list[Piece]] = defaultdict(list)
        for number, item in items.items():
            upgrades = tuple(row.upgrade for row in purchases[number] if row.upgrade)
            pieces[item.holder_id].append(Piece(number, item.kind, item.slug, upgrades))
        cards = [
            self._mount(rules, member, today)
            if member.is_mount
            else self._character(rules, member, pieces[member.pk])
            for member in sorted(members, key=lambda member: not member.leader)
        ]
        by_number: dict[int, Member] = {member.number: member for member in members}
        present = [card for card in cards if not by_number[card.number].left_on]
        mounts = [card for card in present if isinstance(card, MountCard)]
        return PosseCard(
            posse=posse,
            rules=rules,
            cash=posse.cash or 0,
            characters=[card for card in present if isinstance(card, CharacterCard)],
            mounts=mounts,
            stash=[item_card(rules, piece) for piece in pieces[None]],
            former=[card for card in cards if by_number[card.number].left_on],
            has_fought=posse.has_fought or posse.veteran,
            in_battle=posse.in_battle,
            members=by_number,
            items=items,
            picks={pick.number: pick for member in members for pick in self.picks[member.pk]},
            purchases={number: [*rows] for number, rows in purchases.items()},
            service={each.number: self.service[each.pk] for each in members},
            downed_by={
                mount.number: self.falls[by_number[mount.number].pk][0]
                for mount in mounts
                if mount.down
            },
            unearned=[number for number, item in items.items() if item.pk in self.unearned],
            battle_tested={
                row.number for row in self.purchases[posse.pk] if row.battle_tested or row.used
            },
        )

    def _character(self, rules: Rules, member: Member, pieces: list[Piece]) -> CharacterCard:
        facts = CharacterFacts(
            number=member.number,
            name=member.name,
            gender=member.gender,
            allegiance=member.allegiance,
            leader=member.leader,
            kills=max(self.kills[member.pk], 0),
            picks=tuple(Pick(row.number, row.kind, row.choice) for row in self.picks[member.pk]),
            pieces=tuple(pieces),
            tweaks=tuple(self.tweaks[member.pk]),
            hurts=tuple(map(hurt_of, self.wounds[member.pk])),
        )
        return character_card(rules, facts)

    def _mount(self, rules: Rules, member: Member, today: date) -> MountCard:
        fall = self.falls.get(member.pk)
        up_on = fall[1] if fall else today
        facts = MountFacts(
            number=member.number,
            name=member.name,
            breed=member.breed,
            rider=self.by_id[member.rider_id].number if member.rider_id else None,
            down_until=up_on if today < up_on else None,
            tweaks=tuple(self.tweaks[member.pk]),
            hurts=tuple(map(hurt_of, self.wounds[member.pk])),
        )
        return mount_card(rules, facts)
