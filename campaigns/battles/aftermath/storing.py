"""Writes a result sheet into the outings' rows, and reads it back. Outdated rows become void."""

from campaigns.battles.core import scoring
from campaigns.battles.core.lineup import Lineup
from campaigns.battles.core.private_objectives import dealt_in
from campaigns.battles.core.result_sheet import Fall, NamedKill, ResultSheet, Reward
from campaigns.models import Battle
from posses.core.acts import Act
from posses.core.bulk import update_rows
from posses.models import Adjustment, Casualty, Kill
from posses.shop.buying import acquire
from rules.engine.facts import Piece
from rules.engine.items import item_card


def read_sheet(lineup: Lineup) -> ResultSheet:
    members = {each.appearance.pk: each.number for each in lineup.fighters if each.appearance}
    sheet = ResultSheet(results={side.position: side.row.result for side in lineup.sides})
    for kill in Kill.objects.filter(appearance__in=members, void=False):
        killer = members[kill.appearance_id]
        if kill.victim_name:
            named = {"victim": kill.victim, "victim_name": kill.victim_name}
            sheet.kills.append(NamedKill(number=kill.number, killer=killer, **named))
        else:
            sheet.counts[killer] = kill.count
    for row in Casualty.objects.filter(appearance__in=members):
        fall = Fall(out=not row.void, check=row.check_die, dice=row.dice, choice=row.choice)
        sheet.falls[members[row.appearance_id]] = fall
    rewards = Adjustment.objects.filter(outing__in=lineup.outings, void=False)
    sheet.rewards = [
        Reward(
            number=row.number,
            posse=row.posse.number,
            kind=row.kind,
            reason=row.reason,
            member=row.member.number if row.member else None,
            amount=row.amount,
            gear=row.subject,
        )
        for row in rewards.select_related("posse", "member")
    ]
    for side in lineup.sides:
        for tally in scoring.open_to(lineup, side):
            scoring.set_tally(sheet, lineup, side, tally, side.row.tallies.get(tally.key, 0))
    sheet.overruled = scoring.proposal(sheet, lineup) not in ({}, sheet.results)
    dealt = dealt_in(lineup)
    sheet.met_by = {
        each.number: each.outing.private_met_by or 0
        for each in lineup.lineup_posses
        if each.outing and each.number in dealt
    }
    return sheet


def write_sheet(act: Act, battle: Battle, lineup: Lineup, sheet: ResultSheet) -> None:
    tallies, dealt = scoring.tallies_on(sheet, lineup), dealt_in(lineup)
    met_by = {posse: by for posse, by in sheet.private_answers(lineup).items() if posse in dealt}
    for side in lineup.sides:
        side.row.result, side.row.tallies = sheet.results[side.position], tallies[side.position]
    for outing in lineup.outings:
        outing.result, outing.tallies = sheet.results[outing.side], tallies[outing.side]
        outing.objective = lineup.scenario.objective if outing.tallies else ""
        outing.private_met_by = met_by.get(outing.posse.number) or None
    update_rows([side.row for side in lineup.sides], ["result", "tallies"])
    update_rows(lineup.outings, ["result", "objective", "tallies", "private_met_by"])
    _write_kills(act, battle, lineup, sheet)
    write_dice(act, lineup, sheet, {fighter.number for fighter, _ in sheet.fallen(lineup)})
    _write_rewards(act, battle, lineup, sheet)


def _write_kills(act: Act, battle: Battle, lineup: Lineup, sheet: ResultSheet) -> None:
    if battle.settled_at:
        Kill.objects.filter(appearance__outing__in=lineup.outings).update(void=True)
    appearances = {number: fighter.appearance for number, (*_, fighter) in lineup.places.items()}
    named = [
        act.new(
            Kill,
            appearance=appearances[each.killer],
            victim=each.victim,
            victim_name=each.victim_name,
        )
        for each in sheet.named_kills(lineup)
    ]
    plain = [
        act.new(Kill, appearance=appearances[member], count=count)
        for member, count in sheet.counts.items()
        if count and member in appearances
    ]
    Kill.objects.bulk_create(named + plain)


def write_dice(act: Act, lineup: Lineup, sheet: ResultSheet, fallen: set[int] | None) -> None:
    """Dice are kept for those who did not fall too. Without `fallen`, only new dice are added."""
    appearances = {each.number: each.appearance for each in lineup.fighters if each.appearance}
    stored = Casualty.objects.filter(appearance__in=[*appearances.values()])
    rows = {row.appearance_id: row for row in stored}
    written = []
    for member, fall in sheet.falls.items():
        if member not in appearances or fall.check is None:
            continue
        row = rows.get(appearances[member].pk) or act.new(Casualty, appearance=appearances[member])
        if fallen is not None or row.pk is None:
            row.check_die, row.dice, row.choice = fall.check, list(fall.dice), fall.choice
            row.void = member not in (fallen or ())
            written.append(row)
    update_rows([row for row in written if row.pk], ["check_die", "dice", "choice", "void"])
    Casualty.objects.bulk_create([row for row in written if not row.pk])


def _write_rewards(act: Act, battle: Battle, lineup: Lineup, sheet: ResultSheet) -> None:
    due = {reward.number: reward for reward in sheet.rewards_due(lineup)}
    stored = list(Adjustment.objects.filter(outing__in=lineup.outings))
    for row in stored:
        row.void, row.date = due.pop(row.number, None) is None, battle.date
    update_rows(stored, ["void", "date"])
    for reward in due.values():
        lineup_posse = next(each for each in lineup.lineup_posses if each.number == reward.posse)
        gift = None
        if reward.gear:
            kind, slug = reward.gear.split(":")
            item = item_card(act.rules, Piece(0, kind, slug))
            gift = acquire(act, lineup_posse.posse, item, None, 0)
        act.create(
            Adjustment,
            posse=lineup_posse.posse,
            outing=lineup_posse.outing,
            kind=reward.kind,
            member_id=lineup.places[reward.member].fighter.member_id if reward.member else None,
            item=gift,
            amount=reward.amount,
            subject=reward.gear,
            reason=reward.reason,
            date=battle.date,
            rulebook_id=act.world.rulebook_id,
        )
