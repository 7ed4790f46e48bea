"""Turns a sheet into the outings' own rows, and lets the reckoning do the rest."""

from collections.abc import Iterator

from campaigns.aftermath.drafts import Draft, open_draft
from campaigns.aftermath.sheet import Reward, kill_cautions
from campaigns.battles.saving import save_battle
from campaigns.models import Side
from posses.acts import Act, service
from posses.models import Adjustment, Casualty, JournalEntry, Kill, Outing, Result, Status
from posses.previews import Watch
from posses.reckoning import reckon
from posses.shop.buying import acquire
from rules.engine.facts import Piece
from rules.engine.items import item_card
from rules.engine.refusal import refuse_if
from rules.engine.words import counted, listed


@service
def settle(act: Act, number: int) -> JournalEntry:
    draft = open_draft(act, number)
    battle, lineup = draft.battle, draft.lineup
    refuse_if(draft.sheet.problems(lineup))
    watch = Watch(act, pk__in=[posse.pk for posse in lineup.posses])
    _write_results(draft)
    _write_kills(draft)
    _write_casualties(draft)
    _write_rewards(draft)
    battle.status, battle.settled_at, battle.sheet = Status.SETTLED, act.next_number(), None
    save_battle(battle)
    reckon(act, lineup.posses)
    results = [f"{flank.name} {Result(flank.side.result).label.lower()}" for flank in lineup.flanks]
    return act.record(
        JournalEntry.Kind.BATTLE,
        f"{battle.name or 'The battle'} was settled: {listed(results)}.",
        [battle, *lineup.posses, *lineup.places],
        changes=watch.changes(_bonus_kills(draft), of=battle.title),
        warnings=list(_warnings(draft)),
    )


def _bonus_kills(draft: Draft) -> dict[int, list[str]]:
    return {
        contingent.posse.pk: [
            f"As underdogs, all who were fielded get {counted(kills, 'bonus kill')}."
        ]
        for flank in draft.lineup.flanks
        for contingent in flank.contingents
        if (kills := flank.bonus.bonus_kills)
    }


def _warnings(draft: Draft) -> Iterator[str]:
    if {flank.side.result for flank in draft.lineup.flanks} in ({"win"}, {"loss"}):
        yield "Every side has the same result, and it is not a draw. Is that meant?"
    yield from kill_cautions(draft.sheet, draft.lineup)
    unsettled = Outing.objects.filter(
        posse__in=draft.lineup.posses, status__in=[Status.PLANNED, Status.STARTED]
    )
    for outing in unsettled.select_related("posse"):
        if outing.place < draft.battle.place:
            yield (
                f"{outing.posse.name} has an earlier battle that is not settled: {outing.title}, "
                f"on {outing.moment}. Settling that later may change these Wounds and Injuries."
            )


def _write_results(draft: Draft) -> None:
    outings = []
    for flank in draft.lineup.flanks:
        flank.side.result = draft.sheet.results[flank.position]
        for contingent in flank.contingents:
            assert contingent.outing
            contingent.outing.result = flank.side.result
            outings.append(contingent.outing)
    Side.objects.bulk_update([flank.side for flank in draft.lineup.flanks], ["result"])
    Outing.objects.bulk_update(outings, ["result"])


def _write_kills(draft: Draft) -> None:
    act, places = draft.act, draft.lineup.places
    named = [
        act.new(
            Kill,
            appearance=places[each.killer][2].appearance,
            victim=each.victim,
            victim_name=each.victim_name,
        )
        for each in draft.sheet.named_kills(draft.lineup)
    ]
    plain = [
        act.new(Kill, appearance=places[member][2].appearance, count=count)
        for member, count in draft.sheet.counts.items()
        if count and member in places
    ]
    Kill.objects.bulk_create(named + plain)


def _write_casualties(draft: Draft) -> None:
    Casualty.objects.bulk_create(
        draft.act.new(
            Casualty,
            appearance=fighter.appearance,
            check_die=fall.check,
            dice=list(fall.dice),
            choice=fall.choice,
        )
        for fighter, fall in draft.sheet.fallen(draft.lineup)
    )


def _write_rewards(draft: Draft) -> None:
    for reward in draft.sheet.rewards_due(draft.lineup):
        _grant(draft, reward)


def _grant(draft: Draft, reward: Reward) -> None:
    act = draft.act
    contingent = next(
        each for each in draft.lineup.contingents if each.posse.number == reward.posse
    )
    gift = None
    if reward.gear:
        kind, slug = reward.gear.split(":")
        gift = acquire(act, contingent.posse, item_card(act.rules, Piece(0, kind, slug)), None, 0)
    act.create(
        Adjustment,
        posse=contingent.posse,
        outing=contingent.outing,
        kind=reward.kind,
        member_id=draft.lineup.places[reward.member][2].member_id if reward.member else None,
        item=gift,
        amount=reward.amount,
        subject=reward.gear,
        reason=reward.reason,
        date=draft.battle.date,
        rulebook_id=act.world.rulebook_id,
    )
