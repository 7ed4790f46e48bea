"""A season's standings and honors, as plain data that outlives the posses in it."""

from collections.abc import Iterator
from typing import NamedTuple, TypedDict

from django.db.models import Count

from campaigns.seasons.legends import Legend, deadliest, most_scarred
from campaigns.seasons.standings import Line, line_of, standings_of
from posses.core.figure_cache import CachedFigure
from posses.models import Outing, Result, Status, World
from rules.engine.words import counted
from trailboss.text.sorting import name_key


class Placing(TypedDict):
    place: int
    name: str
    wins: int
    draws: int
    losses: int
    kills: int
    points: int


class Honor(TypedDict):
    title: str
    holders: list[str]
    feat: str


class Record(NamedTuple):
    standings: list[Placing]
    honors: list[Honor]

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(line_of(url="", **row) for row in self.standings)


def battles_in(row: Placing) -> int:
    return row["wins"] + row["draws"] + row["losses"]


def record_of(world: World) -> Record:
    standings = [
        Placing(
            place=row.place,
            name=row.posse.name,
            wins=row.wins,
            draws=row.draws,
            losses=row.losses,
            kills=row.kills,
            points=row.points,
        )
        for row in standings_of(world)
    ]
    return Record(standings, list(_honors(world, standings)))


RECORD = CachedFigure("honors", record_of)


def _honors(world: World, standings: list[Placing]) -> Iterator[Honor]:
    if champions := [row for row in standings if row["place"] == 1 and battles_in(row)]:
        feat = counted(champions[0]["points"], "point")
        yield Honor(title="Champion", holders=[row["name"] for row in champions], feat=feat)
    if best := deadliest(world):
        feat = counted(best[0].figures[0], "kill")
        yield Honor(title="Deadliest", holders=_names(best), feat=feat)
    if best := most_scarred(world):
        injuries, hurt, _ = best[0].figures
        feat = f"{counted(injuries, 'Injury', 'Injuries')}, hurt in {counted(hurt, 'battle')}"
        yield Honor(title="Most scarred", holders=_names(best), feat=feat)
    upsets = Outing.objects.filter(
        world=world, status=Status.SETTLED, result=Result.WIN, steps__gt=0, posse__villain=False
    )
    wins = dict(upsets.order_by().values_list("posse__name").annotate(total=Count("pk")))
    yield from _most("Giant killer", wins, "underdog win")
    fought = {row["name"]: battles_in(row) for row in standings}
    if len(set(fought.values())) > 1:
        yield from _most("Hardest riding", fought, "battle")


def _names(legends: list[Legend]) -> list[str]:
    return [f"{member.name} of {member.posse.name}" for _, member, _ in legends]


def _most(title: str, counts: dict[str, int], noun: str) -> Iterator[Honor]:
    if most := max(counts.values(), default=0):
        holders = sorted((name for name, count in counts.items() if count == most), key=name_key)
        yield Honor(title=title, holders=holders, feat=counted(most, noun))
