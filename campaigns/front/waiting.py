"""What a campaign is waiting for one person to do."""

from collections.abc import Iterator, Sequence

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse

from campaigns.club.house_rules.additions import addition_tasks
from campaigns.frontier.travel.meetings import meetings_for
from campaigns.models import Battle, CorrectionRequest
from campaigns.seasons.arrivals import waiting_in
from posses.core.cards import PosseCard
from posses.core.seats import Seat
from posses.core.today import latest_moment
from posses.core.waiting import Task, tasks_of
from posses.models import Outing, Status
from rules.engine.words import day

_MOST_BATTLES = 10
_OPEN = (Status.STARTED, Status.PLANNED)


def _battles_due(seat: Seat) -> QuerySet[Battle]:
    own = Outing.objects.filter(world=seat.world, status__in=_OPEN, posse__owner=seat.user)
    due = Q(number__in=own.values("battle"))
    if seat.is_game_master:
        asked = CorrectionRequest.objects.filter(battle=OuterRef("pk"), waiting=True)
        due = Q(status__in=_OPEN) | Q(status=Status.SETTLED, sheet__isnull=False) | Q(Exists(asked))
    battles = Battle.objects.filter(due, world=seat.world).defer("report")
    return battles.order_by("-status", *Battle.ORDER)[:_MOST_BATTLES]


def tasks_for(seat: Seat, own: Sequence[PosseCard]) -> Iterator[Task]:
    if seat.world.archived:
        return
    for battle in _battles_due(seat):
        url, sheet = battle.get_absolute_url(), battle.url_to("aftermath")
        if battle.settled_at and battle.sheet is not None:
            yield Task(f"Finish correcting {battle.dated}", sheet, "icon-ledger")
        elif battle.settled_at:
            yield Task(f"A player asks to correct {battle.dated}", url, "icon-ledger")
        elif battle.status == Status.STARTED:
            verb = (
                "Record and settle" if seat.is_game_master else "Record kills and roll injuries for"
            )
            if battle.sheet is None:
                yield Task(f"Play or record {battle.title}", url, "icon-battle")
            else:
                yield Task(f"{verb} {battle.title}", sheet, "icon-battle")
        else:
            verb = "Start" if seat.is_game_master else "Choose who you field in"
            yield Task(f"{verb} {battle.title}", url, "icon-battle")
    if seat.is_game_master and (latest := latest_moment(seat.world)).date > seat.world.date:
        text = f"Battles have run ahead of the calendar: move it on to {day(latest.date)}"
        yield Task(
            text, reverse("calendar", args=[seat.world.pk], fragment="to-date"), "icon-calendar"
        )
    for meeting, theirs in meetings_for(seat, [card.posse.number for card in own]):
        if theirs:
            url = reverse("calendar", args=[seat.world.pk], fragment=f"meeting-{meeting.number}")
            yield Task(f"{meeting.names} met at {meeting.place}: a battle?", url, "icon-map")
    if seat.is_game_master and not seat.lone:
        for asked in waiting_in(seat).defer("arrival"):
            yield Task(f"{asked.name} asks to ride in", asked.get_absolute_url(), "icon-hat")
    for card in own:
        yield from tasks_of(card)
    yield from addition_tasks(seat)
