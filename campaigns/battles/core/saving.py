"""Writes a line-up into a battle's sides, outings and appearances."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from django.utils.text import Truncator

from campaigns.battles.core.lineup import Lineup, LineupPosse, LineupSide
from campaigns.battles.core.private_objectives import deal
from campaigns.battles.core.scenario import title_of
from campaigns.models import Battle, Side
from posses.core.acts import Act
from posses.core.seats import Seat
from posses.core.snapshots import snapshot
from posses.models import Appearance, Outing, Purchase, Status
from rules.engine.characters import CharacterCard
from rules.engine.claims import advantages_of
from rules.engine.dinomounts import MountCard
from rules.engine.jobs import share_of
from rules.engine.refusal import Refusal
from rules.engine.words import listed

SHARED = (*Battle.ORDER, "title", "status", "rulebook_id", "settled_at", "ranked")
_Fielded = Purchase.fielded_in.through


def battle_that_is(
    act: Act, number: int, *statuses: Status, unless: Callable[[Seat, Battle], bool] | None = None
) -> Battle:
    battle = Battle.objects.filter(world=act.world, number=number).first()
    if battle is None:
        raise Refusal("There is no such battle.")
    if battle.status not in statuses and not (unless and unless(act.seat, battle)):
        wanted = listed(statuses, "or")
        raise Refusal(f"That needs a battle that is {wanted}, and this one is {battle.status}.")
    return battle


def shared_fields(battle: Battle) -> dict[str, Any]:
    return {name: getattr(battle, name) for name in SHARED}


def save_battle(battle: Battle) -> None:
    """For a change to the battle alone, which its outings repeat."""
    battle.save()
    Outing.objects.filter(world=battle.world_id, battle=battle.number).update(
        **shared_fields(battle)
    )


def save_lineup(act: Act, battle: Battle, lineup: Lineup) -> None:
    """Once the battle has started, this is what records each posse as it stands."""
    battle.title = battle.name or Truncator(title_of(lineup)).chars(200)
    # The table may now play out differently. Its next event notes how it stands.
    battle.progress = {}
    battle.save()
    battle.sides.all().delete()
    for side in lineup.sides:
        side.row.pk, side.row.battle = None, battle
    Side.objects.bulk_create(side.row for side in lineup.sides)
    outings = Outing.objects.filter(world=act.world, battle=battle.number)
    outings.exclude(posse__in=lineup.posses).delete()
    for side in lineup.sides:
        for lineup_posse in side.lineup_posses:
            _save_outing(act, battle, side, lineup_posse)
    deal(battle, lineup)


def _save_outing(act: Act, battle: Battle, side: LineupSide, lineup_posse: LineupPosse) -> None:
    outing = lineup_posse.outing or act.new(Outing, posse=lineup_posse.posse, battle=battle.number)
    for name, value in shared_fields(battle).items():
        setattr(outing, name, value)
    outing.side, outing.rating, outing.steps = side.position, lineup_posse.rating, side.bonus.steps
    outing.result = side.row.result
    place = [each.number for each in side.lineup_posses].index(lineup_posse.number)
    outing.reward = share_of(battle.reward, len(side.lineup_posses), place)
    advantages = list(lineup_posse.advantages)
    if lineup_posse.card:
        # A battle that is entered late has the rules of its own date.
        earned = [each for each in advantages if not each.claim]
        advantages = [*advantages_of(battle.rules, lineup_posse.posse.holdings), *earned]
    outing.advantages = [each.stored() for each in advantages if battle.started_at]
    if battle.started_at and not outing.started_at:
        outing.started_at = act.next_number()
    outing.save()

    rows = []
    for fighter in (each for each in lineup_posse.fighters if not each.extra):
        row = fighter.appearance or Appearance(outing=outing, member_id=fighter.member_id)
        # A mount that is down has not been benched, and comes along if it is revived in time.
        down = isinstance(fighter.card, MountCard) and fighter.card.down
        row.fielded = fighter.fielded or (down and not battle.started_at)
        # A plan names only a stand-in, and otherwise takes whoever leads when it starts.
        row.leader = fighter.leads and bool(battle.started_at or lineup_posse.stand_in)
        row.facts = snapshot(fighter.card.facts) if battle.started_at else None
        rows.append(row)
    if lineup_posse.outing:
        outing.appearances.exclude(member__in=[row.member_id for row in rows]).delete()
    Appearance.objects.bulk_update([row for row in rows if row.pk], ["fielded", "leader", "facts"])
    Appearance.objects.bulk_create([row for row in rows if not row.pk])
    _mark_purchases(outing, lineup_posse)


def _mark_purchases(outing: Outing, lineup_posse: LineupPosse) -> None:
    """Whatever is fielded has been in a battle, and can no longer be refunded."""
    if lineup_posse.outing:
        _Fielded.objects.filter(outing=outing).delete()
    if outing.started_at is None:
        return
    cards = [fighter.card for fighter in lineup_posse.fielded]
    # For each item: its own purchase, and one for each upgrade that it had.
    carried = Counter(
        (piece.number, upgrade)
        for card in cards
        if isinstance(card, CharacterCard)
        for piece in card.facts.pieces
        for upgrade in ("", *piece.upgrades)
    )
    members, started_at = {each.member_id for each in lineup_posse.fielded}, outing.started_at
    bought = Purchase.objects.filter(posse=outing.posse_id, void=False).select_related("item")
    marked = []
    # Of like upgrades, those held at the start come first.
    for row in sorted(
        bought, key=lambda row: (row.number > started_at, row.state == Purchase.State.REFUNDED)
    ):
        if row.item and carried[row.item.number, row.upgrade]:
            carried[row.item.number, row.upgrade] -= 1
        elif row.member_id not in members:
            continue
        marked.append(_Fielded(outing=outing, purchase=row))
    _Fielded.objects.bulk_create(marked)
