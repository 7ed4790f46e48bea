"""Every posse's days on the trail, as the calendar moves on. Nothing is saved until the end."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from typing import Any

from campaigns.frontier.travel.routes import journey_of, pace_on, rerouted, stored
from campaigns.frontier.travel.signals import visited
from campaigns.map.hex_map import HexMap
from campaigns.models.map import Leg, Meeting, Traveller
from posses.core.acts import Act
from posses.core.cards import PosseCard
from posses.models import Posse
from rules.engine.refusal import Refusal
from rules.engine.travel import Journey, encounters, ride
from rules.engine.words import counted, day


@dataclass(slots=True)
class JourneyProgress:
    """One posse's progress during one move of the calendar."""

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
    act: Act, hex_map: HexMap, on: date, cell: int, posses: list[tuple[Posse, int]]
) -> Meeting:
    """Each posse comes with its march penalty."""
    met = [
        {"number": posse.number, "name": posse.name, "penalty": penalty}
        for posse, penalty in posses
    ]
    return act.new(Meeting, date=on, cell=cell, place=hex_map.name(cell), posses=met)


def arrivals(
    act: Act, hex_map: HexMap, visits: list[tuple[Posse, date, list[int]]]
) -> list[tuple[Posse, str]]:
    """What the posses found or delivered in the hexes that they were in."""
    told: Any = visited.send(Leg, act=act, hex_map=hex_map, visits=visits)
    return [each for _, lines in told for each in lines]


class Travel:
    def __init__(self, act: Act, hex_map: HexMap, cards: list[PosseCard]) -> None:
        self._act, self._hex_map = act, hex_map
        rows = {row.posse_id: row for row in Traveller.objects.filter(world=act.world)}
        self._treks = []
        for card in cards:
            if not card.posse.archived:
                row = rows.get(card.posse.pk)
                stops = list(row.stops) if row else []
                self._treks.append(
                    JourneyProgress(card, row, journey_of(hex_map, card, row), stops)
                )
        self._camps = [(e.card.posse, act.world.date, [e.journey.cell]) for e in self._treks]
        self._legs: list[Leg] = []
        self._meetings: list[Meeting] = []
        self.warnings = [warning for trek in self._treks for warning in self._set_out(trek)]

    def _set_out(self, trek: JourneyProgress) -> Iterator[str]:
        name, journey = trek.card.name, trek.journey
        if not journey.route:
            return
        goal = self._hex_map.name(journey.route[-1])
        if trek.card.in_battle:
            yield f"{name} is in mid-battle, so it stays put. It keeps its route to {goal}."
            return
        try:
            trek.journey = rerouted(self._hex_map, journey, trek.stops)
        except Refusal as refusal:
            trek.stuck = True
            yield f"The route of {name} is cut. {refusal} It waits, and keeps its plans."
        if trek.journey != journey:
            yield f"The route of {name} is cut by new terrain, so it takes another to {goal}."

    def ride(self, today: date) -> list[str]:
        """One day. Returns the arrivals and meetings."""
        news, paths = [], {}
        for trek in self._treks:
            before = trek.journey
            if trek.card.in_battle or not ((before.route and not trek.stuck) or before.penalty):
                continue
            pace = pace_on(trek.card, today) if before.route and not trek.stuck else 0
            out = ride(self._act.rules, self._hex_map.grid, self._hex_map.costs, before, pace)
            trek.journey = now = out.journey
            if not (out.spent or out.entered):
                continue
            for cell in out.entered:
                trek.stops = trek.stops[1:] if trek.stops[:1] == [cell] else trek.stops
            trek.miles, trek.days = trek.miles + out.miles, trek.days + 1
            leg = self._act.new(
                Leg,
                posse=trek.card.posse,
                date=today,
                cells=[before.cell, *out.entered],
                miles=str(out.miles),
                spent=str(out.spent),
                extra_hours=out.extra_hours,
                arrived=not now.route,
                place=self._hex_map.name(now.cell),
            )
            self._legs.append(leg)
            if out.entered:
                paths[trek.card.posse.pk] = [before.cell, *out.entered]
            if leg.arrived:
                news.append(f"{trek.card.name} arrived at {leg.place} on {day(today)}.")
        return news + list(self._meet(today, paths)) if paths else news

    def _meet(self, today: date, paths: dict[int, list[int]]) -> Iterator[str]:
        treks = {each.card.posse.pk: each for each in self._treks if each.can_meet}
        days = {pk: paths.get(pk, [each.journey.cell]) for pk, each in treks.items()}
        for cell, party in encounters(days):
            met = [(treks[pk].card.posse, treks[pk].journey.penalty) for pk in party]
            self._meetings.append(meeting := meeting_of(self._act, self._hex_map, today, cell, met))
            yield f"{meeting.names} met at {meeting.place} on {day(today)}."

    def save(self) -> dict[Posse, list[str]]:
        """Returns what became of each posse that it changed."""
        travellers, penalties, told = [], [], {}
        for trek in self._treks:
            posse, journey = trek.card.posse, trek.journey
            fields = stored(journey, trek.stops)
            if trek.row and any(getattr(trek.row, name) != value for name, value in fields.items()):
                travellers.append((trek.row, fields))
                told[posse] = self._progress(trek)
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

    def arrivals(self) -> list[tuple[Posse, str]]:
        rides = [(leg.posse, leg.date, leg.cells) for leg in self._legs]
        return arrivals(self._act, self._hex_map, [*self._camps, *rides])

    def _progress(self, trek: JourneyProgress) -> list[str]:
        if not trek.days:
            return []
        journey, name = trek.journey, self._hex_map.name
        onward = f", on the way to {name(journey.route[-1])}" if journey.route else ""
        rode = f"{counted(int(trek.miles), 'mile')} in {counted(trek.days, 'day')}"
        lines = [f"It rides {rode}, and camps at {name(journey.cell)}{onward}."]
        cost = self._hex_map.costs[journey.route[0]] if journey.route else None
        if cost and (miles := journey.carried // cost):
            lines.append(f"It is {counted(miles, 'mile')} on towards the next hex.")
        return lines
