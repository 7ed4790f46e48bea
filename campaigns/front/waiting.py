"""What a campaign is waiting for one person to do."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.urls import reverse

from campaigns.club.house_rules.additions import addition_tasks
from campaigns.frontier.downtime.allowance import allowances
from campaigns.frontier.travel.meetings import meetings_for
from campaigns.models import Battle, CorrectionRequest
from campaigns.models.frontier import Challenge
from campaigns.models.seasons import ArrivalRequest, SeasonEnd
from posses.core.cards import PosseCard
from posses.core.seats import Seat
from posses.core.today import latest_moment
from posses.core.waiting import Task, tasks_of
from posses.models import Outing, Status, World
from rules.engine.words import counted, day

_MOST_BATTLES = 10
_OPEN = (Status.STARTED, Status.PLANNED)
# The night's own card tells of these, and a challenge has one too.
_TONIGHT = Q(status__in=_OPEN, game_night__isnull=False, game_night__ended_at=None)
_UNANSWERED = Challenge.objects.filter(
    world=OuterRef("world"), battle=OuterRef("number"), state=Challenge.State.WAITING
)
# These are built once, since that takes longer than running them.
_BATTLES = (
    Battle.objects.filter(~Exists(_UNANSWERED)).defer("report").order_by("-status", *Battle.ORDER)
)
_PLAYERS_BATTLES = _BATTLES.filter(~_TONIGHT)
_ASKED = CorrectionRequest.objects.filter(battle=OuterRef("pk"), waiting=True)
_MASTERS_BATTLES = _BATTLES.filter(
    Q(~_TONIGHT, status__in=_OPEN)
    | Q(status__in=(Status.STARTED, Status.SETTLED), sheet__isnull=False)
    | Q(Exists(_ASKED))
)
_ENDS = SeasonEnd.objects.filter(world=OuterRef("pk"), void=False)
_ARRIVALS = ArrivalRequest.objects.filter(world=OuterRef("pk"), waiting=True)
_SEASONS = World.objects.values_list(
    Subquery(_ENDS.values("date")[:1]),
    Subquery(_ARRIVALS.values("number")[:1]),
    Subquery(_ARRIVALS.values("name")[:1]),
)


def _battles_due(seat: Seat, posses: Collection[int]) -> QuerySet[Battle]:
    if seat.is_game_master:
        return _MASTERS_BATTLES.filter(world=seat.world)[:_MOST_BATTLES]
    own = Outing.objects.filter(world=seat.world, status__in=_OPEN, posse__owner=seat.user)
    due = Q(number__in=own.values("battle")) | Q(status=Status.PLANNED, ally_asked__in=posses)
    return _PLAYERS_BATTLES.filter(due, world=seat.world)[:_MOST_BATTLES]


def downtime_tasks(world: World, own: Sequence[PosseCard]) -> Iterator[Task]:
    rested = [card.posse for card in own if card.has_fought and not card.in_battle]
    due = allowances(world.rules, rested) if rested else {}
    for posse in rested:
        if posse.pk in due and (left := due[posse.pk].left):
            text = f"Spend your downtime: {counted(left, 'action')}"
            yield Task(text, posse.url_to("downtime"), "icon-sun", posse.name)


class SeasonState(NamedTuple):
    ended_on: date | None
    # The posse that has waited longest to ride in. The next takes its place.
    arrival: int | None
    arrival_name: str | None


def season_state(seat: Seat) -> SeasonState:
    return SeasonState(*_SEASONS.get(pk=seat.world.pk))


def tasks_for(seat: Seat, own: Sequence[PosseCard], season: SeasonState) -> Iterator[Task]:
    if seat.world.archived:
        return
    names = {card.posse.number: card.name for card in own}
    for battle in _battles_due(seat, names):
        url, sheet = battle.get_absolute_url(), battle.url_to("aftermath")
        if battle.status == Status.PLANNED and battle.ally_asked in names:
            yield Task(
                f"You are asked along on {battle.title}",
                url,
                "icon-people",
                names[battle.ally_asked],
            )
        elif battle.settled_at and battle.sheet is not None:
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
            verb = "Start" if seat.is_game_master or battle.threat else "Choose who you field in"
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
    if seat.is_game_master and season.arrival:
        url = seat.url_to("review_arrival", season.arrival)
        yield Task(f"{season.arrival_name} asks to ride in", url, "icon-hat")
    yield from downtime_tasks(seat.world, [] if seat.lone else own)
    for card in own:
        yield from tasks_of(card)
    yield from addition_tasks(seat)
