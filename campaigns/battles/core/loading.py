"""Loads the posses of a battle: as they are today until it starts, and then as it recorded them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from django.db.models import F, Q

from campaigns.battles.core.advantages import advantages_now
from campaigns.battles.core.lineup import Carried, Fielding, Fighter, Lineup, LineupPosse, line_up
from campaigns.models import Battle, Side
from campaigns.models.house_rules import RulesVersion
from posses.core.cards import PosseCard
from posses.core.loading import load_cards
from posses.core.snapshots import fought_under, recorded_card
from posses.models import Appearance, Outing, World
from rules.engine.advantages import Advantage, read_advantages, total_for
from rules.engine.characters import CharacterCard, character_card
from rules.engine.dinomounts import MountCard
from rules.engine.rulebook import Rules
from rules.engine.scenarios import Scenario
from rules.engine.underdogs import rating_of
from trailboss.grouping import grouped


def load_posses(
    world: World,
    numbers: Sequence[int],
    on: date,
    battle: Battle | None,
    wanted: Collection[int] | None,
) -> dict[int, LineupPosse]:
    """These posses, by number, as the battle has them or else as they are today.

    Members that it did not record are added if `wanted` names any of them, or is None.
    """
    return _lineup_posses(world, numbers, on, _outings_of(battle) if battle else [], wanted)


def load_lineup(world: World, battle: Battle) -> Lineup:
    outings = _outings_of(battle)
    numbers = [outing.posse.number for outing in outings]
    lineup_posses = _lineup_posses(world, numbers, battle.date, outings)
    by_side = grouped(outings, lambda outing: outing.side)
    return line_up(
        rules_of(world, battle),
        (
            (side, [lineup_posses[outing.posse.number] for outing in by_side[side.position]])
            for side in Side.objects.filter(battle=battle)
        ),
        Scenario.from_data(battle.scenario),
        battle,
    )


def load_lineups(world: World, battles: Sequence[Battle]) -> list[Lineup]:
    """In the same queries however many they are, if the planned ones share a date."""
    rows = Outing.objects.filter(world=world, battle__in=[each.number for each in battles])
    outings = sorted(rows.select_related("posse__owner").order_by(), key=lambda row: row.number)
    stored = _appearances_in(outings)
    found = {e.pk: _recorded(world, e, stored[e.pk]) for e in outings if e.started_at}
    for on, planned in grouped((e for e in outings if not e.started_at), lambda e: e.date).items():
        cards = {e.posse.pk: e for e in load_cards(pk__in=[e.posse_id for e in planned], on=on)}
        advantages = advantages_now(list(cards.values()))
        for each in planned:
            today = _today(cards[each.posse_id], on, each, stored[each.pk])
            found[each.pk] = _given(today, advantages[each.posse_id])
    by_side = grouped(outings, lambda outing: (outing.battle, outing.side))
    sides = grouped(Side.objects.filter(battle__in=battles), lambda side: side.battle_id)
    return [
        line_up(
            rules_of(world, battle),
            (
                (side, [found[e.pk] for e in by_side[battle.number, side.position]])
                for side in sides[battle.pk]
            ),
            Scenario.from_data(battle.scenario),
            battle,
        )
        for battle in battles
    ]


def digest_on(world: World, on: date | None) -> str:
    """The digest of the rulebook in force on an earlier date, or else today's."""
    if on is None:
        return world.rulebook_id
    versions = RulesVersion.objects.filter(Q(date=None) | Q(date__lte=on), world=world)
    return versions.values_list("rulebook", flat=True).last() or world.rulebook_id


def rules_of(world: World, battle: Battle | None, as_of: date | None = None) -> Rules:
    """A battle follows the campaign's rules until it starts."""
    digest = battle.rulebook_id if battle and battle.started_at else digest_on(world, as_of)
    return fought_under(digest, world.rulebook_id)


def fielding_of(lineup: Lineup) -> Fielding:
    parts = [(each, one) for each in lineup.lineup_posses for one in each.fighters if not one.extra]
    return Fielding(
        {fighter.number: fighter.fielded for _, fighter in parts},
        {posse.number: fighter.number for posse, fighter in parts if fighter.leads},
        {
            piece.number: Carried(fighter.number, piece.upgrades)
            for _, fighter in parts
            if isinstance(fighter.card, CharacterCard)
            for piece in fighter.card.facts.pieces
        },
    )


def refield(rules: Rules, lineup_posse: LineupPosse, fielding: Fielding) -> LineupPosse:
    leader = fielding.leaders.get(lineup_posse.number)
    if not any(each.number == leader and not each.is_mount for each in lineup_posse.fighters):
        leader = None
    fighters = []
    for fighter in lineup_posse.fighters:
        card = fighter.card
        if leader and isinstance(card, CharacterCard):
            card = character_card(rules, replace(card.facts, leader=card.number == leader))
        fielded = fielding.fielded.get(card.number, fighter.fielded)
        extra = fighter.extra and not fielded and card.number != leader
        fighters.append(replace(fighter, card=card, fielded=fielded, extra=extra))
    return _rated(replace(lineup_posse, fighters=fighters))


def _outings_of(battle: Battle) -> list[Outing]:
    outings = Outing.objects.filter(world=battle.world_id, battle=battle.number)
    # With ORDER BY, SQLite would scan all the world's outings rather than use the battle's index.
    return sorted(outings.select_related("posse__owner").order_by(), key=lambda row: row.number)


def _appearances_in(outings: list[Outing]) -> dict[int, list[Any]]:
    rows = Appearance.objects.filter(outing__in=outings).annotate(photo=F("member__photo"))
    return grouped(rows, lambda row: row.outing_id)


def _lineup_posses(
    world: World,
    numbers: Sequence[int],
    on: date,
    outings: list[Outing],
    wanted: Collection[int] | None = (),
) -> dict[int, LineupPosse]:
    stored = _appearances_in(outings)
    by_posse = {outing.posse.number: outing for outing in outings}
    found = {
        number: _recorded(world, outing, stored[outing.pk])
        for number, outing in by_posse.items()
        if outing.started_at
    }
    recorded = {fighter.number for each in found.values() for fighter in each.fighters}
    everyone = wanted is None or not recorded.issuperset(wanted)
    if fresh := [number for number in numbers if everyone or number not in found]:
        cards = load_cards(world=world, number__in=fresh, on=on)
        advantages = advantages_now([card for card in cards if card.posse.number not in found])
        for card in cards:
            number, outing = card.posse.number, by_posse.get(card.posse.number)
            if number in found:
                found[number].fighters.extend(_extras(card, recorded))
                found[number] = _given(found[number], found[number].advantages)
            else:
                today = _today(card, on, outing, stored[outing.pk] if outing else [])
                found[number] = _given(today, advantages[card.posse.pk])
    return found


def _given(lineup_posse: LineupPosse, advantages: tuple[Advantage, ...]) -> LineupPosse:
    fighters = lineup_posse.fighters
    if bonus := total_for(advantages, "injury"):
        fighters = [replace(each, injury_bonus=bonus) for each in fighters]
    return replace(lineup_posse, fighters=fighters, advantages=advantages)


def _extras(card: PosseCard, recorded: set[int]) -> Iterator[Fighter]:
    for each in (*card.roster, *card.former):
        if each.number not in recorded:
            if isinstance(each, CharacterCard):
                each = character_card(card.rules, replace(each.facts, leader=False))
            yield Fighter(each, card.members[each.number].pk, fielded=False, extra=True)


def _recorded(world: World, outing: Outing, appearances: list[Any]) -> LineupPosse:
    rules = fought_under(outing.rulebook_id, world.rulebook_id)
    fighters = [
        Fighter(
            recorded_card(rules, row.facts or {}), row.member_id, row.fielded, row, photo=row.photo
        )
        for row in appearances
    ]
    fighters.sort(key=lambda each: (each.is_mount, not each.leads, each.number))
    recorded = LineupPosse(outing.posse, outing.rating, fighters, outing)
    return _given(recorded, read_advantages(outing.advantages))


def _today(
    card: PosseCard, on: date, outing: Outing | None, appearances: list[Appearance]
) -> LineupPosse:
    """Everyone is fielded, but for the benched and the mounts that are down."""
    rows = {row.member_id: row for row in appearances}
    fighters = []
    for member in card.roster:
        pk = card.members[member.number].pk
        down = isinstance(member, MountCard) and member.down
        fielded = not down and (pk not in rows or rows[pk].fielded)
        photo = card.members[member.number].photo
        fighters.append(Fighter(member, pk, fielded, rows.get(pk), photo=photo))
    # A battle entered late may have had someone in it who has left since.
    for former in card.former:
        row = card.members[former.number]
        if row.left_on and row.left_on >= on and on < card.posse.world.date:
            kept = rows.get(row.pk)
            fighters.append(
                Fighter(
                    former,
                    row.pk,
                    bool(kept and kept.fielded),
                    kept,
                    extra=not kept,
                    photo=row.photo,
                )
            )
    lineup_posse = LineupPosse(card.posse, card.rating.value, fighters, outing, card)
    named = (each.number for each in fighters if each.appearance and each.appearance.leader)
    return refield(card.rules, lineup_posse, Fielding(leaders={card.posse.number: next(named, 0)}))


def _rated(lineup_posse: LineupPosse) -> LineupPosse:
    """Until it is recorded, the rating includes former members who are fielded."""
    if lineup_posse.card is None:
        return lineup_posse
    cards = [each.card for each in lineup_posse.fighters if not each.extra]
    characters = [each for each in cards if isinstance(each, CharacterCard)]
    mounts = [each for each in cards if isinstance(each, MountCard)]
    rating = rating_of(lineup_posse.card.rules, characters, mounts, len(lineup_posse.posse.claims))
    return replace(lineup_posse, rating=rating.value)
