"""The game master's acts for a whole night. Those that compose services run whole or not at all."""

from django.db import transaction

from campaigns.battles.aftermath.settling import settle
from campaigns.battles.core.result_sheet import ResultSheet
from campaigns.battles.setup.services import start
from campaigns.frontier.calendar.services import advance
from campaigns.frontier.stocking import stock
from campaigns.models import Battle
from campaigns.models.nights import GameNight
from campaigns.seasons.nights.listing import open_night
from posses.core.acts import Act, service
from posses.core.seats import Seat
from posses.models import JournalEntry, Posse, Status
from rules.engine.refusal import Refusal
from rules.engine.words import counted


def _battles(seat: Seat, number: int, status: Status) -> list[Battle]:
    return list(Battle.objects.filter(world=seat.world, game_night__number=number, status=status))


@transaction.atomic
def start_all(seat: Seat, number: int) -> str:
    """One that cannot start holds up no other."""
    started, told = 0, []
    for battle in _battles(seat, number, Status.PLANNED):
        try:
            told += start(seat, battle.number).data["warnings"]
            started += 1
        except Refusal as refusal:
            told.append(f"{battle.title} could not start. {refusal}")
    if not started:
        raise Refusal(*told or ["Every battle has been started already."])
    return " ".join([f"{counted(started, 'battle')} began.", *told])


def has_a_result(battle: Battle) -> bool:
    """A score gives a result from the first tally on, so a table that is still in play has none."""
    return bool(ResultSheet.of(battle).results) and battle.progress.get("ended", True)


def _settle_one(seat: Seat, battle: Battle) -> JournalEntry:
    if not has_a_result(battle):
        raise Refusal("Its result is not in.")
    with transaction.atomic():
        entry = settle(seat, battle.number)
        if entry.data["questions"]:
            raise Refusal("It opens an Injury choice, so settle it on its own page.")
    return entry


@transaction.atomic
def settle_ready(seat: Seat, number: int) -> JournalEntry:
    """Each battle has its own journal entry. This returns their sum, unsaved, for the preview."""
    entries, warnings, left = [], [], []
    for battle in _battles(seat, number, Status.STARTED):
        try:
            entries.append(entry := _settle_one(seat, battle))
            warnings += [f"{battle.title}: {each}" for each in entry.data["warnings"]]
        except Refusal as refusal:
            left.append(f"{battle.title} stays open. {refusal}")
    if not entries:
        raise Refusal(*left or ["No battle is waiting to be settled."])
    changes = [change for each in entries for change in each.data["changes"]]
    return JournalEntry(
        kind=JournalEntry.Kind.BATTLE,
        text=" ".join(e.text.removeprefix("The battle was settled: ") for e in entries),
        data={"changes": changes, "warnings": warnings + left},
    )


@service
def _end(act: Act, number: int, *, refill: bool) -> JournalEntry:
    night = open_night(act, number)
    posses = Posse.objects.filter(world=act.world).values_list("number", "villain")
    act.change(night, posses={str(number): villain for number, villain in posses})
    act.change(night, ended_at=act.next_number(), ended_on=act.world.date)
    jobs = stock(act, refill=True) if refill else []
    text = f"The game night of {night.when} ended, and its gazette is out."
    text += f" The board has {counted(len(jobs), 'new job')}." if jobs else ""
    return act.record(JournalEntry.Kind.NIGHT, text, [night])


@transaction.atomic
def end(seat: Seat, number: int, days: int = 0) -> str:
    """Moving the calendar refills the board by itself."""
    ended = _end(seat, number, refill=not days).text
    return f"{ended} {advance(seat, days=days).text}" if days else ended


@service
def reopen(act: Act, number: int) -> JournalEntry:
    ended = GameNight.objects.filter(world=act.world, ended_at__isnull=False)
    night = ended.order_by("ended_at").last()
    if night is None or night.number != number:
        raise Refusal("Only the night that ended last can be reopened.")
    act.change(night, ended_at=None, ended_on=None)
    text = f"The game night of {night.when} was reopened. Its gazette waits until it ends again."
    return act.record(JournalEntry.Kind.NIGHT, text, [night])
