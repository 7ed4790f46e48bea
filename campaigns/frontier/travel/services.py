from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from campaigns.battles.core.consent import ask_consent
from campaigns.battles.core.setup import Setup, SideSetup
from campaigns.battles.core.stale import require_as_shown
from campaigns.battles.setup.services import create
from campaigns.frontier.travel.meetings import on_offer, withdraw
from campaigns.frontier.travel.riding import arrivals, meeting_of
from campaigns.frontier.travel.routes import forecast, journey_of, route_through, stored
from campaigns.map.hex_map import HexMap, posses_on, require_map
from campaigns.models.map import Leg, Meeting, Traveller
from posses.core.acts import Act, differing, service
from posses.core.cards import PosseCard
from posses.core.loading import load_card
from posses.models import JournalEntry, Posse
from rules.engine.refusal import Refusal
from rules.engine.schema.scenarios import MAX_SIDES
from rules.engine.travel import Journey, check_march
from rules.engine.words import counted, day, listed, sentence

MOST_WAYPOINTS = 8
MOST_MARCH_DAYS = 100
_TRAIL = JournalEntry.Kind.TRAIL


def _traveller(act: Act, hex_map: HexMap, posse: Posse) -> Traveller:
    row = Traveller.objects.filter(posse=posse).first()
    if row is None:
        # Not noted for undo: a posse with no row is at the start too.
        row = act.new(Traveller, posse=posse, cell=hex_map.row.start)
        row.save()
    return row


def _card_out_of_battle(posse: Posse) -> PosseCard:
    card = load_card(posse)
    if card.in_battle:
        raise Refusal(f"{card.name} is in the middle of a battle. Settle or cancel that first.")
    return card


def planned(
    hex_map: HexMap,
    card: PosseCard,
    now: Journey,
    stops: Sequence[int],
    extra_hours: int,
    march_days: int,
) -> Journey:
    """The miles already put towards a hex carry over to the new route."""
    if extra_hours and not (extra_hours > 0 and 1 <= march_days <= MOST_MARCH_DAYS):
        raise Refusal(f"A Forced March adds hours, for 1 to {MOST_MARCH_DAYS} days.")
    route = route_through(hex_map, now.cell, stops)
    marching = replace(now, route=route, extra_hours=extra_hours, march_days=march_days, penalty=0)
    if extra_hours:
        # Days beyond the journey's end are never marched, and cost nothing.
        march_days = min(march_days, forecast(hex_map, card, marching, card.posse.world.now).days)
    check_march(card.rules, now.penalty, extra_hours, march_days)
    return replace(
        now, route=route, extra_hours=extra_hours, march_days=march_days if extra_hours else 0
    )


@service
def set_out(
    act: Act,
    posse: Posse,
    places: Sequence[str],
    extra_hours: int = 0,
    march_days: int = 1,
    was: str | None = None,
) -> JournalEntry:
    """`places` are any waypoints and then the destination, as typed."""
    hex_map = require_map(act.world)
    row = _traveller(act, hex_map, posse)
    _require_where_shown(hex_map, posse, row, was)
    stops = stops_at(hex_map, row.cell, places)
    return act.record(_TRAIL, depart(act, hex_map, posse, stops, extra_hours, march_days), [posse])


def depart(
    act: Act,
    hex_map: HexMap,
    posse: Posse,
    stops: Sequence[int],
    extra_hours: int,
    march_days: int,
    *,
    must_change: bool = True,
) -> str:
    """Returns the plan in words."""
    card, row = _card_out_of_battle(posse), _traveller(act, hex_map, posse)
    journey = planned(hex_map, card, journey_of(hex_map, card, row), stops, extra_hours, march_days)
    ahead = forecast(hex_map, card, journey, act.world.now)
    plan = stored(journey, stops)
    # Unchanged fields are noted too, so that any later change of plan blocks undoing this one.
    act.change(row, **plan | (differing(row, **plan) if must_change else {}))
    via = f" by way of {listed(map(hex_map.name, stops[:-1]))}" if stops[:-1] else ""
    text = f"{card.name} set out from {hex_map.name(row.cell)} for {hex_map.name(stops[-1])}{via}"
    if extra_hours:
        hours = counted(extra_hours, "extra hour")
        text += f", on a Forced March of {hours} for {counted(journey.march_days, 'day')}"
    return f"{text}. It is due on {day(ahead.arrives)}."


def course(cell: int, route: Sequence[int]) -> str:
    """A version of where a posse is and where it is bound."""
    return f"{cell}-{route[-1] if route else ''}"


def _require_where_shown(hex_map: HexMap, posse: Posse, row: Traveller, was: str | None) -> None:
    onward = f", on the way to {hex_map.name(row.route[-1])}" if row.route else ""
    told = f"{posse.name} is now at {hex_map.name(row.cell)}{onward}. Look again, then choose."
    require_as_shown(was, course(row.cell, row.route), told)


def stops_at(hex_map: HexMap, start: int, places: Sequence[str]) -> list[int]:
    """A place named twice running is one stop."""
    if len(places) > MOST_WAYPOINTS + 1:
        raise Refusal(f"A route takes at most {MOST_WAYPOINTS} waypoints. Clear one.", field="to")
    stops = [start]
    for typed in places:
        if (cell := hex_map.find(typed, "to")) != stops[-1]:
            stops.append(cell)
    return stops[1:]


@service
def halt(act: Act, posse: Posse, was: str | None = None) -> JournalEntry:
    hex_map = require_map(act.world)
    row = _traveller(act, hex_map, posse)
    if not row.route:
        raise Refusal(f"{posse.name} is not on its way anywhere.")
    _require_where_shown(hex_map, posse, row, was)
    act.change(row, **stored(Journey(row.cell, carried=Fraction(row.carried)), []))
    return act.record(_TRAIL, f"{posse.name} made camp at {hex_map.name(row.cell)}.", [posse])


@service
def place(act: Act, posse: Posse, to: str, reason: str) -> JournalEntry:
    hex_map = require_map(act.world)
    _card_out_of_battle(posse)
    cell, row = hex_map.find(to, "to"), _traveller(act, hex_map, posse)
    hex_map.require_passable(cell, "to")
    if cell == row.cell:
        raise Refusal(f"{posse.name} is already at {hex_map.name(cell)}.", field="to")
    _withdraw_offers(act, posse, row.cell, cell)
    act.change(row, **stored(Journey(cell), []))
    act.create(
        Leg, posse=posse, date=act.world.date, cells=[cell], place=hex_map.name(cell), reason=reason
    )
    present = (each for each in posses_on(act.world) if not each.away)
    camp = [(each, each.march_penalty) for each in present if hex_map.cell_of(each) == cell]
    if len(camp) > 1:
        act.create_all([meeting_of(act, hex_map, act.world.date, cell, camp)])
    text = f"{posse.name} was placed at {hex_map.name(cell)}. Reason: {sentence(reason)}"
    news = [line for _, line in arrivals(act, hex_map, [(posse, act.world.date, [cell])])]
    return act.record(_TRAIL, " ".join([text, *news]), [posse])


def _withdraw_offers(act: Act, posse: Posse, left: int, reached: int) -> None:
    """Takes a posse out of meetings where it was, and closes any that its arrival replaces."""
    waiting = Meeting.objects.filter(world=act.world, void=False, waiting=True)
    for meeting in waiting.filter(cell__in=[left, reached]):
        others = [each for each in meeting.posses if each["number"] != posse.number]
        if meeting.cell == reached or sum(each in others for each in meeting.willing) < 2:
            act.change(meeting, waiting=False)
        elif others != meeting.posses:
            act.change(meeting, posses=others)


def _waiting_meeting(act: Act, number: int) -> Meeting:
    meeting = on_offer(act.world).filter(number=number).first()
    if meeting is None:
        raise Refusal("That meeting has been fought, declined or undone, or is too long ago.")
    return meeting


def _willing(meeting: Meeting) -> list[Posse]:
    numbers = [each["number"] for each in meeting.willing]
    return list(Posse.objects.filter(world=meeting.world_id, number__in=numbers))


@service
def fight(act: Act, number: int, was: str | None = None) -> JournalEntry:
    """Plans the meeting's battle. Posses beyond the most sides are dealt out as allies."""
    meeting = _waiting_meeting(act, number)
    require_as_shown(was, len(meeting.willing), f"Only {meeting.names} are still in that meeting.")
    numbers = [each.number for each in _willing(meeting) if not each.archived]
    sides = tuple(SideSetup(tuple(numbers[side::MAX_SIDES])) for side in range(MAX_SIDES))
    battle, lineup, _ = create(
        act, Setup(sides, meeting.date, night=True, cell=meeting.cell, where=meeting.place)
    )
    act.change(meeting, waiting=False, battle=battle)
    text = f"{battle.title} was planned at {meeting.place}, on {battle.moment}."
    text += ask_consent(act, battle, lineup.posses)
    return act.record(
        JournalEntry.Kind.BATTLE, text, [battle, *lineup.posses], battle=battle.number
    )


@service
def decline(act: Act, number: int, posse: int | None = None) -> JournalEntry:
    """Withdraws that posse, or else all for which this person answers. The rest may still fight."""
    meeting = _waiting_meeting(act, number)
    met = _willing(meeting)
    leaving = {each.number for each in met if act.seat.keeps(each) and posse in (None, each.number)}
    if not leaving:
        raise Refusal("That posse has left the meeting already, or is not yours.")
    gone = listed(each["name"] for each in meeting.willing if each["number"] in leaving)
    withdraw(meeting, leaving)
    if meeting.waiting:
        text = f"{gone} declined to fight at {meeting.place}. {meeting.names} still may."
    else:
        text = f"{meeting.names} parted without a fight at {meeting.place}."
    return act.record(JournalEntry.Kind.MAP, text, meeting.numbers)
