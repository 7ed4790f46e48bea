"""Battles as lines in a list."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from campaigns.models import Battle
from posses.models import Outing, Result, Status, World
from rules.engine.words import listed
from trailboss.grouping import grouped

_LATEST_FIRST = [f"-{name}" for name in Battle.ORDER]


class BattleLine(NamedTuple):
    battle: Battle
    outcome: str


def battles_of(world: World) -> QuerySet[Battle]:
    """The latest first."""
    return Battle.objects.filter(world=world).defer("report", "sheet").order_by(*_LATEST_FIRST)


def with_results(battles: Iterable[Battle]) -> list[BattleLine]:
    battles = list(battles)
    settled = [battle.number for battle in battles if battle.status == Status.SETTLED]
    if not battles:
        return []
    outings = Outing.objects.filter(world=battles[0].world_id, battle__in=settled).order_by()
    rows = outings.values_list("battle", "result", "number", "posse__name")
    results = grouped(sorted(rows), lambda row: row[:2])

    def outcome(battle: Battle) -> str:
        for result in Result:
            if alike := results[battle.number, result]:
                return f"{listed(name for *_, name in alike)} {result.label.lower()}"
        return ""

    return [BattleLine(battle, outcome(battle)) for battle in battles]
