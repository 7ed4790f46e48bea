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
from rules.engine.characters import CharacterCard
from rules.engine.table.events import Event, read_event
from rules.engine.table.models import character_model, mount_model
from rules.engine.table.play import Fold
from rules.engine.table.state import Table, TableSide

_LOG = BattleEvent.objects.values_list(
    "number",
    "void",
    # Left as text, since most are never read again.
    Cast("data", TextField()),
    "text",
    Cast("faces", TextField()),
    "by_server",
    "actor__username",
    "undone_by__username",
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
class Live:
    battle: Battle
    lineup: Lineup
    # The undone ones too.
    rows: list[Logged]

    def fold(self, without: int = 0) -> Fold:
        """Goes on from an earlier fold, if that had the same start and the same first events."""
        rows = [row for row in self.rows if not row.void and row.number != without]
        start, earlier = set_table(self.lineup), _last_folds(self.battle.pk)
        fits = (e for e in tuple(earlier) if e.rows == rows[: len(e.rows)] and e.start == start)
        best = max(fits, key=lambda each: len(each.rows), default=_Played(start, [], Fold(start)))
        result = best.result.copy()
        if further := rows[len(best.rows) :]:
            result.play_on((row.number, row.event) for row in further)
            earlier.append(_Played(start, rows, result.copy()))
        return result


def load_live(world: World, battle: Battle, lineup: Lineup | None = None) -> Live:
    rows = [Logged(*row) for row in _LOG.filter(battle=battle)]
    return Live(battle, lineup or load_lineup(world, battle), rows)


def set_table(lineup: Lineup) -> Table:
    table = Table(lineup.rules, {})
    for lineup_side in lineup.sides:
        side = lineup_side.position
        underdog = (lineup_side.bonus.surprise if lineup_side.lineup_posses else 0, "underdog")
        table.sides[side] = TableSide(
            lineup_side.name,
            (underdog, (-lineup_side.march_penalty, "Forced March")),
            bool(lineup_side.row.outsider),
        )
        for lineup_posse in lineup_side.lineup_posses:
            posse = lineup_posse.posse.number
            table.rerolls[posse], table.posses[posse] = (
                lineup_side.bonus.rerolls,
                lineup_posse.posse.name,
            )
            table.add(
                [
                    character_model(lineup.rules, each.card, side, posse)
                    if isinstance(each.card, CharacterCard)
                    else mount_model(each.card, side, posse)
                    for each in lineup_posse.fielded
                ]
            )
        for herd in lineup_side.herds:
            for model in table.add_creatures(side, herd.slug, herd.head, f"{herd.slug}-{side}"):
                model.herd = herd.slug
    for number, label in lineup.labels.items():
        table.models[str(number)].name = label
    return table
