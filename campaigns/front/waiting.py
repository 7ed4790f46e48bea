"""What a campaign is waiting for one person to do."""

from collections.abc import Iterator, Sequence

from django.db.models import Exists, OuterRef, Q

from campaigns.frontier.travel.meetings import meetings_for
from campaigns.models import Battle, CorrectionRequest
from campaigns.seasons.waiting import season_tasks
from posses.core.cards import PosseCard
from posses.core.seats import Seat
from posses.core.today import latest_moment
from posses.core.waiting import Task, tasks_of
from posses.models import Outing, Status
from rules.engine.words import day

_MOST_BATTLES = 10
_BATTLES = Battle.objects.defer("report").order_by("-status", *Battle.ORDER)
_OPEN = (Status.STARTED, Status.PLANNED)
_ASKED = CorrectionRequest.objects.filter(battle=OuterRef("pk"), waiting=True)
_UNFINISHED = _BATTLES.filter(
    Q(status__in=_OPEN) | Q(status=Status.SETTLED, sheet__isnull=False) | Exists(_ASKED)
)
_OPEN_OUTINGS = Outing.objects.filter(status__in=_OPEN).order_by().values_list("battle", flat=True)


def _battles_due(seat: Seat) -> list[Battle]:
    if seat.is_game_master:
        return list(_UNFINISHED.filter(world=seat.world)[:_MOST_BATTLES])
    own = _OPEN_OUTINGS.filter(world=seat.world, posse__owner=seat.user)
    return list(_BATTLES.filter(world=seat.world, number__in=own)[:_MOST_BATTLES])


def tasks_for(seat: Seat, own: Sequence[PosseCard]) -> Iterator[Task]:
    if seat.world.archived:
        return
    for battle in _battles_due(seat):
        url = battle.get_absolute_url()
        if battle.settled_at and battle.sheet is not None:
            yield Task(f"Finish correcting {battle.dated}", f"{url}aftermath/", "icon-ledger")
        elif battle.settled_at:
            yield Task(f"A player asks to correct {battle.dated}", url, "icon-ledger")
        elif battle.status == Status.STARTED:
            verb = (
                "Record and settle" if seat.is_game_master else "Record kills and roll injuries for"
            )
            if battle.sheet is None:
                yield Task(f"Play or record {battle.title}", url, "icon-battle")
            else:
                yield Task(f"{verb} {battle.title}", f"{url}aftermath/", "icon-battle")
        else:
            verb = "Start" if seat.is_game_master else "Choose who you field in"
            yield Task(f"{verb} {battle.title}", url, "icon-battle")
    if seat.is_game_master and (latest := latest_moment(seat.world)).date > seat.world.date:
        text = f"Battles have run ahead of the calendar: move it on to {day(latest.date)}"
        yield Task(text, f"{seat.url}calendar/#to-date", "icon-calendar")
    for meeting, theirs in meetings_for(seat, [card.posse.number for card in own]):
        if theirs:
            url = f"{seat.url}calendar/#meeting-{meeting.number}"
            yield Task(f"{meeting.names} met at {meeting.place}: a battle?", url, "icon-map")
    yield from season_tasks(seat)
    for card in own:
        yield from tasks_of(card)
