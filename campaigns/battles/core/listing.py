"""Battles as lines in a list."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from campaigns.models import Battle
from posses.models import Outing, Result, Status, World
from rules.engine.words import listed
from trailboss.grouping import grouped

_LATEST_FIRST = Battle.objects.defer("report", "sheet").order_by(*(f"-{n}" for n in Battle.ORDER))
_NOT_CANCELLED = _LATEST_FIRST.exclude(status=Status.CANCELLED)
_RESULTS = Outing.objects.order_by().values_list("battle", "result", "number", "posse__name")


class BattleLine(NamedTuple):
    battle: Battle
    outcome: str


def battles_of(world: World) -> QuerySet[Battle]:
    """The latest first."""
    return _LATEST_FIRST.filter(world=world)


def latest_battles(world: World, count: int) -> list[BattleLine]:
    return with_results(list(_NOT_CANCELLED.filter(world=world)[:count]))


def with_results(battles: Iterable[Battle]) -> list[BattleLine]:
    battles = list(battles)
    settled = [battle.number for battle in battles if battle.status == Status.SETTLED]
    outings = (
        list(_RESULTS.filter(world=battles[0].world_id, battle__in=settled)) if settled else []
    )
    results = grouped(sorted(outings), lambda row: row[:2])

    def outcome(battle: Battle) -> str:
        for result in Result:
            if rows := results[battle.number, result]:
                return f"{listed(name for *_, name in rows)} {result.label.lower()}"
        return ""

    return [BattleLine(battle, outcome(battle)) for battle in battles]
