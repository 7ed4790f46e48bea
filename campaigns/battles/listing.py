"""Battles as lines in a list."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from campaigns.models import Battle
from posses.loading import grouped
from posses.models import Outing, Result, Status, World
from rules.engine.words import listed


class BattleLine(NamedTuple):
    battle: Battle
    outcome: str


def battles_of(world: World) -> QuerySet[Battle]:
    """The latest first."""
    battles = Battle.objects.filter(world=world).defer("report", "sheet")
    return battles.order_by(*(f"-{name}" for name in Battle.ORDER))


def with_results(battles: Iterable[Battle]) -> list[BattleLine]:
    battles = list(battles)
    settled = [battle.number for battle in battles if battle.status == Status.SETTLED]
    outings = Outing.objects.filter(world=battles[0].world_id if battles else 0, battle__in=settled)
    results = grouped(outings.values_list("battle", "result", "posse__name"), lambda row: row[:2])

    def outcome(battle: Battle) -> str:
        for result in Result:
            if rows := results[battle.number, result]:
                return f"{listed(name for *_, name in rows)} {result.label.lower()}"
        return ""

    return [BattleLine(battle, outcome(battle)) for battle in battles]
