"""A battle's table, from its line-up and its stored events."""

import json
from collections import deque
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from django.db.models import TextField
from django.db.models.functions import Cast

from campaigns.battles.core.lineup import Lineup
from campaigns.battles.core.loading import load_lineup
from campaigns.models import Battle, BattleEvent
from posses.models import World
from rules.engine.advantages import total_for
from rules.engine.characters import CharacterCard
from rules.engine.table.events import Event, read_event
from rules.engine.table.features import open_scenario
from rules.engine.table.models import character_model, mount_model
from rules.engine.table.play import Fold
from rules.engine.table.state import Table, TableSide

# The JSON is fetched as text, since only the events since the last fold need parsing.
_DATA, _FACES = Cast("data", TextField()), Cast("faces", TextField())
_LOG = BattleEvent.objects.values_list(
    "number", "void", _DATA, "text", _FACES, "by_server", "actor__username", "undone_by__username"
)


class Logged(NamedTuple):
    """A BattleEvent as plain values."""

    number: int
    void: bool
    data: str
    text: str
    faces: str
    by_server: bool
    actor: str | None
    undone_by: str | None

    @property
    def event(self) -> Event:
        return read_event(json.loads(self.data))


class _Played(NamedTuple):
    start: Table
    rows: list[Logged]
    result: Fold


@lru_cache(maxsize=64)
def _last_folds(battle: int) -> deque[_Played]:
    return deque(maxlen=2)


@dataclass(frozen=True, slots=True)
class LiveBattle:
    battle: Battle
    lineup: Lineup
    # The log, with its undone events.
    rows: list[Logged]
    # The world's counter, as it stood before any of this was read.
    sequence: int

    def fold(self, without: int = 0) -> Fold:
        """Goes on from an earlier fold, if that had the same start and the same first events."""
        rows = [row for row in self.rows if not row.void and row.number != without]
        start, earlier = (
            set_table(self.lineup, night=self.battle.night),
            _last_folds(self.battle.pk),
        )
        fits = (e for e in tuple(earlier) if e.rows == rows[: len(e.rows)] and e.start == start)
        best = max(fits, key=lambda each: len(each.rows), default=_Played(start, [], Fold(start)))
        result = best.result.copy()
        if further := rows[len(best.rows) :]:
            result.play_on((row.number, row.event) for row in further)
            earlier.append(_Played(start, rows, result.copy()))
        return result


def load_live(world: World, battle: Battle, lineup: Lineup | None = None) -> LiveBattle:
    rows = [Logged(*row) for row in _LOG.filter(battle=battle)]
    return LiveBattle(battle, lineup or load_lineup(world, battle), rows, world.sequence)


def set_table(lineup: Lineup, *, night: bool = False) -> Table:
    table = Table(lineup.rules, {}, scenario=lineup.scenario, night=night)
    for side in lineup.sides:
        position = side.position
        to_surprise = tuple(side.surprise_terms)
        table.sides[position] = TableSide(side.name, to_surprise, bool(side.row.outsider))
        for posse in side.lineup_posses:
            table.posses[posse.number] = posse.name
            table.rerolls[posse.number] = side.bonus.rerolls + total_for(
                posse.advantages, "rerolls"
            )
            table.add(
                [
                    character_model(lineup.rules, each.card, position, posse.number)
                    if isinstance(each.card, CharacterCard)
                    else mount_model(each.card, position, posse.number)
                    for each in posse.fielded
                ]
            )
        for slug, _, head in side.herds:
            for model in table.add_creatures(position, slug, head, f"{slug}-{position}"):
                model.herd = slug
    for number, label in lineup.labels.items():
        table.models[str(number)].name = label
    open_scenario(table)
    return table
