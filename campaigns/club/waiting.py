"""What a campaign is waiting for one person to do."""

from collections.abc import Iterator, Sequence

from django.db.models import Exists, OuterRef, Q

from campaigns.models import Battle, CorrectionRequest
from campaigns.seasons.waiting import season_errands
from campaigns.trail.meetings import meetings_for
from posses.cards import PosseCard
from posses.models import Outing, Status
from posses.seats import Seat
from posses.today import latest_moment
from posses.waiting import Errand, errands_of
from rules.engine.words import day

_MOST_BATTLES = 10


def errands_for(seat: Seat, own: Sequence[PosseCard]) -> Iterator[Errand]:
    if seat.world.archived:
        return
    battles = Battle.objects.filter(world=seat.world).defer("report")
    due = Q(status__in=[Status.STARTED, Status.PLANNED])
    if seat.is_game_master:
        asked = CorrectionRequest.objects.filter(world=seat.world, waiting=True).values("battle")
        due |= Q(pk__in=asked) | Q(status=Status.SETTLED, sheet__isnull=False)
    battles = battles.filter(due)
    if not seat.is_game_master:
        mine = Outing.objects.filter(posse__owner=seat.user, world=seat.world)
        battles = battles.filter(Exists(mine.filter(battle=OuterRef("number"))))
    for battle in battles.order_by("-status", *Battle.ORDER)[:_MOST_BATTLES]:
        url = battle.get_absolute_url()
        if battle.settled_at and battle.sheet is not None:
            yield Errand(f"Finish correcting {battle.dated}", f"{url}aftermath/", "icon-ledger")
        elif battle.settled_at:
            yield Errand(f"A player asks to correct {battle.dated}", url, "icon-ledger")
        elif battle.status == Status.STARTED:
            verb = (
                "Record and settle" if seat.is_game_master else "Record kills and roll injuries for"
            )
            if battle.sheet is None:
                yield Errand(f"Play or record {battle.title}", url, "icon-battle")
            else:
                yield Errand(f"{verb} {battle.title}", f"{url}aftermath/", "icon-battle")
        else:
            verb = "Start" if seat.is_game_master else "Choose who you field in"
            yield Errand(f"{verb} {battle.title}", url, "icon-battle")
    if seat.is_game_master and (latest := latest_moment(seat.world)).date > seat.world.date:
        text = f"Battles have run ahead of the calendar: move it on to {day(latest.date)}"
        yield Errand(text, f"{seat.url}calendar/#to-date", "icon-calendar")
    for meeting, theirs in meetings_for(seat, [card.posse.number for card in own]):
        if theirs:
            url = f"{seat.url}calendar/#meeting-{meeting.number}"
            yield Errand(f"{meeting.names} met at {meeting.place}: a battle?", url, "icon-map")
    yield from season_errands(seat)
    for card in own:
        yield from errands_of(card)
