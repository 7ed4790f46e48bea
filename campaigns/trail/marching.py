"""Every posse's days on the trail, as the calendar moves on. Nothing is saved until the end."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from campaigns.map.atlas import Atlas
from campaigns.models.map import Leg, Meeting, Traveller
from campaigns.trail.routes import journey_of, pace_on, rerouted, stored
from posses.acts import Act
from posses.cards import PosseCard
from posses.models import Posse
from rules.engine.refusal import Refusal
from rules.engine.travel import Journey, encounters, ride
from rules.engine.words import counted, day


@dataclass(slots=True)
class Rider:
    card: PosseCard
    row: Traveller | None
    journey: Journey
    stops: list[int]
    # Its route is cut, and there is no other.
    stuck: bool = False
    miles: Fraction = Fraction()
    days: int = 0

    @property
    def can_meet(self) -> bool:
        return not (self.card.posse.away or self.card.in_battle)


def meeting_of(
    act: Act, atlas: Atlas, on: date, cell: int, posses: list[tuple[Posse, int]]
) -> Meeting:
    """Each posse comes with its march penalty."""
    met = [
        {"number": posse.number, "name": posse.name, "penalty": penalty}
        for posse, penalty in posses
    ]
    return act.new(Meeting, date=on, cell=cell, place=atlas.name(cell), posses=met)


class March:
    def __init__(self, act: Act, atlas: Atlas, cards: list[PosseCard]) -> None:
        self._act, self._atlas = act, atlas
        rows = {row.posse_id: row for row in Traveller.objects.filter(world=act.world)}
        self._riders = []
        for card in cards:
            if not card.posse.archived:
                row = rows.get(card.posse.pk)
                self._riders.append(
                    Rider(card, row, journey_of(atlas, card, row), list(row.stops) if row else [])
                )
        self._legs: list[Leg] = []
        self._meetings: list[Meeting] = []
        self.warnings = [warning for rider in self._riders for warning in self._set_out(rider)]

    def _set_out(self, rider: Rider) -> Iterator[str]:
        name, journey = rider.card.name, rider.journey
        if not journey.route:
            return
        goal = self._atlas.name(journey.route[-1])
        if rider.card.in_battle:
            yield f"{name} is in mid-battle, so it stays put. It keeps its route to {goal}."
            return
        try:
            rider.journey = rerouted(self._atlas, journey, rider.stops)
        except Refusal as refusal:
            rider.stuck = True
            yield f"The route of {name} is cut. {refusal} It waits, and keeps its plans."
        if rider.journey != journey:
            yield f"The route of {name} is cut by new terrain, so it takes another to {goal}."

    def ride(self, today: date) -> list[str]:
        """One day. Returns the arrivals and meetings."""
        news, paths = [], {}
        for rider in self._riders:
            before = rider.journey
            if rider.card.in_battle or not ((before.route and not rider.stuck) or before.penalty):
                continue
            pace = pace_on(rider.card, today) if before.route and not rider.stuck else 0
            out = ride(self._act.rules, self._atlas.grid, self._atlas.costs, before, pace)
            rider.journey = now = out.journey
            if not (out.spent or out.entered):
                continue
            for cell in out.entered:
                rider.stops = rider.stops[1:] if rider.stops[:1] == [cell] else rider.stops
            rider.miles, rider.days = rider.miles + out.miles, rider.days + 1
            leg = self._act.new(
                Leg,
                posse=rider.card.posse,
                date=today,
                cells=[before.cell, *out.entered],
                miles=str(out.miles),
                spent=str(out.spent),
                extra_hours=out.extra_hours,
                arrived=not now.route,
                place=self._atlas.name(now.cell),
            )
            self._legs.append(leg)
            if out.entered:
                paths[rider.card.posse.pk] = [before.cell, *out.entered]
            if leg.arrived:
                news.append(f"{rider.card.name} arrived at {leg.place} on {day(today)}.")
        return news + list(self._meet(today, paths)) if paths else news

    def _meet(self, today: date, paths: dict[int, list[int]]) -> Iterator[str]:
        riders = {each.card.posse.pk: each for each in self._riders if each.can_meet}
        days = {pk: paths.get(pk, [each.journey.cell]) for pk, each in riders.items()}
        for cell, party in encounters(days):
            met = [(riders[pk].card.posse, riders[pk].journey.penalty) for pk in party]
            self._meetings.append(meeting := meeting_of(self._act, self._atlas, today, cell, met))
            yield f"{meeting.names} met at {meeting.place} on {day(today)}."

    def save(self) -> dict[Posse, list[str]]:
        """Returns what became of each posse that it changed."""
        travellers, penalties, told = [], [], {}
        for rider in self._riders:
            posse, journey = rider.card.posse, rider.journey
            fields = stored(journey, rider.stops)
            if rider.row and any(
                getattr(rider.row, name) != value for name, value in fields.items()
            ):
                travellers.append((rider.row, fields))
                told[posse] = self._progress(rider)
            if journey.penalty != posse.march_penalty:
                was, now = -posse.march_penalty, -journey.penalty
                told.setdefault(posse, []).append(
                    f"Its march penalty to surprise goes from {was} to {now}."
                )
                penalties.append((posse, {"march_penalty": journey.penalty}))
        self._act.change_all(travellers)
        self._act.change_all(penalties)
        self._act.create_all(self._legs)
        self._act.create_all(self._meetings)
        return told

    def _progress(self, rider: Rider) -> list[str]:
        if not rider.days:
            return []
        journey, name = rider.journey, self._atlas.name
        onward = f", on the way to {name(journey.route[-1])}" if journey.route else ""
        rode = f"{counted(int(rider.miles), 'mile')} in {counted(rider.days, 'day')}"
        lines = [f"It rides {rode}, and camps at {name(journey.cell)}{onward}."]
        if (
            journey.route
            and (cost := self._atlas.costs[journey.route[0]])
            and journey.carried >= cost
        ):
            lines.append(
                f"It is {counted(journey.carried // cost, 'mile')} on towards the next hex."
            )
        return lines
