"""Correcting a settled battle: its result sheet is opened as a draft, and settled again."""

from collections.abc import Iterator

from campaigns.battles.aftermath.consequences import Answers, Consequences
from campaigns.battles.aftermath.storing import read_sheet, write_dice
from campaigns.battles.core.loading import load_lineup
from campaigns.battles.core.result_sheet import ResultSheet
from campaigns.battles.core.saving import battle_that_is, save_battle
from campaigns.models import Battle, CorrectionRequest
from posses.core.acts import Act, service
from posses.models import JournalEntry, Outing, Posse, Purchase, Status
from rules.engine.refusal import Refusal
from rules.engine.words import money, sentence

_CORRECTION = JournalEntry.Kind.CORRECTION


@service
def begin(act: Act, number: int) -> None:
    """Saves a draft, which changes nothing yet."""
    battle = battle_that_is(act, number, Status.SETTLED)
    if battle.sheet is None:
        battle.sheet = read_sheet(load_lineup(act.world, battle)).stored()
        battle.save(update_fields=["sheet"])


def _drop_draft(act: Act, battle: Battle) -> None:
    if battle.sheet is not None:
        write_dice(act, load_lineup(act.world, battle), ResultSheet.of(battle), None)
        battle.sheet = None


@service
def discard(act: Act, number: int) -> JournalEntry:
    """Dice that were rolled for it are kept, so that beginning again is no re-roll."""
    battle = battle_that_is(act, number, Status.SETTLED)
    if battle.sheet is None:
        raise Refusal("No correction of this battle is open.")
    _drop_draft(act, battle)
    battle.save(update_fields=["sheet"])
    text = f"The correction of {battle.title} was discarded."
    return act.record(JournalEntry.Kind.RECORD, text, [battle])


def _posses_in(act: Act, battles: list[Battle]) -> list[Posse]:
    numbers = [battle.number for battle in battles]
    return list(Posse.objects.filter(world=act.world, outings__battle__in=numbers).distinct())


@service
def set_void(act: Act, number: int, *, void: bool, answers: Answers | None = None) -> JournalEntry:
    """Strike a battle from the record, or restore it. Nothing of it is deleted."""
    battle = battle_that_is(act, number, Status.SETTLED if void else Status.VOID)
    posses = _posses_in(act, [battle])
    consequences = Consequences(act, posses, mending=True)
    _drop_draft(act, battle)
    battle.status = Status.VOID if void else Status.SETTLED
    save_battle(battle)
    consequences.follow(battle)
    battle.requests.update(waiting=False)
    text = f"{battle.title}, of {battle.moment}, was {'voided' if void else 'restored'}."
    where = " in the standings" * battle.ranked
    standing = f"The battle {'no longer counts' if void else 'counts again'}{where}."
    told = consequences.recalculate(
        answers, battle.title, {posse.pk: [standing] for posse in posses}
    )
    warnings = [] if void else list(_refunded_since(battle))
    return act.record(_CORRECTION, text, [battle, *posses], warnings=warnings, **told)


def _refunded_since(battle: Battle) -> Iterator[str]:
    """While a battle is void, what it fielded counts as unused."""
    fielded = Purchase.objects.filter(world=battle.world_id, fielded_in__battle=battle.number)
    for row in fielded.filter(void=False, state=Purchase.State.REFUNDED).select_related("posse"):
        if row.price:
            yield (
                f"{row.posse.name} has had {money(row.price)} back in full for {row.name}, which "
                "was in this battle. That stands, unless you undo it or fine them."
            )


def battles_at_same_time(battle: Battle) -> list[Battle]:
    """In the order that they were fought, this one among them."""
    same = Battle.objects.filter(world=battle.world_id, date=battle.date, night=battle.night)
    return list(
        same.exclude(status=Status.CANCELLED).defer("sheet", "report").order_by(*Battle.ORDER)
    )


@service
def reorder(act: Act, number: int, place: int, answers: Answers | None = None) -> JournalEntry:
    """`place` counts from 1."""
    battle = battle_that_is(act, number, Status.PLANNED, Status.STARTED, Status.SETTLED)
    battles = battles_at_same_time(battle)
    if not 1 <= place <= len(battles) or battles[place - 1] == battle:
        raise Refusal("Choose another place among that date's battles.", field="place")
    posses = _posses_in(act, battles)
    consequences = Consequences(act, posses, mending=True)
    battles.insert(place - 1, battles.pop(battles.index(battle)))
    # Below 0, so that a battle recorded later still comes after them all.
    ranks = {each.number: index - len(battles) for index, each in enumerate(battles)}
    outings = list(Outing.objects.filter(world=act.world, battle__in=ranks))
    for each in battles:
        each.rank = ranks[each.number]
    for outing in outings:
        outing.rank = ranks[outing.battle]
    Battle.objects.bulk_update(battles, ["rank"])
    Outing.objects.bulk_update(outings, ["rank"])
    order = "; ".join(each.title for each in battles)
    text = f"The battles of {battle.moment} now run: {order}."
    return act.record(_CORRECTION, text, [battle, *posses], **consequences.recalculate(answers, ""))


@service
def ask(act: Act, number: int, note: str) -> JournalEntry:
    battle = battle_that_is(act, number, Status.SETTLED, Status.VOID)
    act.create(CorrectionRequest, battle=battle, asker=act.seat.user, note=note)
    return act.record(
        _CORRECTION, f"A correction of {battle.dated} was asked for: {sentence(note)}", [battle]
    )


@service
def dismiss(act: Act, number: int, request: int) -> JournalEntry:
    waiting = CorrectionRequest.objects.filter(world=act.world, battle__number=number, waiting=True)
    row = waiting.filter(number=request).first()
    if row is None:
        raise Refusal("That request has been dealt with.")
    act.change(row, waiting=False)
    return act.record(
        _CORRECTION, f"A request was closed with no correction: {sentence(row.note)}", [number]
    )
