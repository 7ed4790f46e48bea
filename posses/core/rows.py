"""The rows behind one posse's card. Changing them in memory shows what an act would leave."""

from collections import Counter, defaultdict
from dataclasses import dataclass, fields
from datetime import date
from typing import Any

from posses.core.cards import PosseCard, Service
from posses.models import Adjustment, Item, LevelUp, Member, Purchase, Row, Wound
from posses.models.roster import DETAILS
from rules.engine.characters import CharacterCard, character_card
from rules.engine.dinomounts import MountCard, mount_card
from rules.engine.facts import CharacterFacts, Hurt, MountFacts, Pick, Piece, Tweak
from rules.engine.items import item_card
from trailboss.grouping import grouped
from trailboss.text.labels import distinct

_NO_SERVICE = Service(battles=0, last_started_at=0, outings=0, kills=0)
# The details that cards show, and so that battles record.
_ON_CARD = [field.name for field in fields(CharacterFacts) if field.name in DETAILS]


def hurt_of(wound: Wound) -> Hurt:
    return Hurt(
        wound.source, wound.slug, wound.location, wound.permanent, wound.lingers, wound.alternative
    )


@dataclass(frozen=True)
class PosseRows:
    # With the annotations of `loading`.
    posse: Any
    cash: int
    today: date
    # Members, items, purchases, picks and adjustments, by number. Those that no longer count
    # may be among them.
    facts: dict[int, Row]
    # These three are by the member's id.
    service: dict[int, Service]
    wounds: dict[int, list[Wound]]
    # The id of the casualty, and the day on which the mount gets up.
    falls: dict[int, tuple[int, date]]
    # The numbers of the purchases that have been in a battle.
    battle_tested: set[int]
    # The numbers of the characters for whom nothing was paid.
    free_recruits: set[int]
    # The numbers of the rewards from battles that are not settled.
    unsettled: set[int]

    def card(self) -> PosseCard:
        return _Builder(self).card()


class _Builder:
    def __init__(self, rows: PosseRows) -> None:
        self.rows, self.rules = rows, rows.posse.world.rules
        kinds: dict[type, list[Any]] = grouped(
            (rows.facts[number] for number in sorted(rows.facts)), type
        )
        self.members: dict[int, Member] = {row.pk: row for row in kinds[Member] if not row.void}
        # Those who are still here keep their names as typed, before any who have left.
        present_first = sorted(self.members.values(), key=lambda member: bool(member.left_on))
        names = distinct(member.name for member in present_first)
        self.names = {member.pk: name for member, name in zip(present_first, names, strict=True)}
        self.picks = grouped((row for row in kinds[LevelUp] if not row.void), lambda r: r.member_id)
        self._read_purchases(kinds[Purchase], {row.pk: row for row in kinds[Item]})
        self._read_adjustments(kinds[Adjustment])

    def _read_purchases(self, purchases: list[Purchase], items: dict[int, Item]) -> None:
        self.items: dict[int, Item] = {}
        self.purchases: dict[int, list[Purchase]] = {}
        for row in purchases:
            if row.void or row.state != Purchase.State.HELD or row.casualty_id:
                continue
            thing = items[row.item_id] if row.item_id else self.members[row.member_id or 0]
            self.purchases.setdefault(thing.number, []).append(row)
            if isinstance(thing, Item):
                self.items[thing.number] = thing
        self.pieces: defaultdict[int | None, list[Piece]] = defaultdict(list)
        for number, item in self.items.items():
            upgrades = tuple(row.upgrade for row in self.purchases[number] if row.upgrade)
            self.pieces[item.holder_id].append(Piece(number, item.kind, item.slug, upgrades))

    def _read_adjustments(self, adjustments: list[Adjustment]) -> None:
        self.kills: Counter[int | None] = Counter(
            {pk: self._service(pk).kills for pk in self.members}
        )
        self.tweaks: defaultdict[int | None, list[Tweak]] = defaultdict(list)
        self.unearned: set[int | None] = set()
        for each in adjustments:
            if each.void or each.number in self.rows.unsettled:
                self.unearned.add(each.item_id)
            elif each.kind == Adjustment.Kind.KILLS:
                self.kills[each.member_id] += each.amount
            elif each.kind == Adjustment.Kind.STAT:
                self.tweaks[each.member_id].append(Tweak(each.subject, each.amount, each.reason))

    def _service(self, member: int) -> Service:
        return self.rows.service.get(member, _NO_SERVICE)

    def card(self) -> PosseCard:
        rows, posse = self.rows, self.rows.posse
        members = {member.number: member for member in self.members.values()}
        cards = [
            self._mount(member) if member.is_mount else self._character(member)
            for member in sorted(members.values(), key=lambda member: not member.leader)
        ]
        present = [card for card in cards if not members[card.number].left_on]
        mounts = [card for card in present if isinstance(card, MountCard)]
        return PosseCard(
            posse=posse,
            rules=self.rules,
            cash=rows.cash,
            characters=[card for card in present if isinstance(card, CharacterCard)],
            mounts=mounts,
            stash=[item_card(self.rules, piece) for piece in self.pieces[None]],
            former=[card for card in cards if members[card.number].left_on],
            has_fought=posse.has_fought or posse.veteran,
            in_battle=posse.in_battle,
            members=members,
            items=self.items,
            picks={pick.number: pick for picks in self.picks.values() for pick in picks},
            purchases=self.purchases,
            service={number: self._service(member.pk) for number, member in members.items()},
            downed_by={
                mount.number: rows.falls[members[mount.number].pk][0]
                for mount in mounts
                if mount.down
            },
            battle_tested=rows.battle_tested,
            free_recruits=len(rows.free_recruits & members.keys()),
            unearned=[number for number, item in self.items.items() if item.pk in self.unearned],
            kills_owed={
                number: -self.kills[member.pk]
                for number, member in members.items()
                if self.kills[member.pk] < 0
            },
        )

    def _hurts(self, member: Member) -> tuple[Hurt, ...]:
        return tuple(map(hurt_of, self.rows.wounds.get(member.pk, ())))

    def _character(self, member: Member) -> CharacterCard:
        facts = CharacterFacts(
            number=member.number,
            name=self.names[member.pk],
            allegiance=member.allegiance,
            leader=member.leader,
            kills=max(self.kills[member.pk], 0),
            picks=tuple(Pick(row.number, row.kind, row.choice) for row in self.picks[member.pk]),
            pieces=tuple(self.pieces[member.pk]),
            tweaks=tuple(self.tweaks[member.pk]),
            hurts=self._hurts(member),
            **{name: getattr(member, name) for name in _ON_CARD},
        )
        return character_card(self.rules, facts)

    def _mount(self, member: Member) -> MountCard:
        _, up_on = self.rows.falls.get(member.pk, (0, date.min))
        rider = self.members.get(member.rider_id or 0)
        facts = MountFacts(
            number=member.number,
            name=self.names[member.pk],
            breed=member.breed,
            rider=rider.number if rider else None,
            down_until=up_on if self.rows.today < up_on else None,
            tweaks=tuple(self.tweaks[member.pk]),
            hurts=self._hurts(member),
        )
        return mount_card(self.rules, facts)
