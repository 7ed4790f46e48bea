"""A battle's table, from its line-up and its stored events."""

from dataclasses import dataclass

from campaigns.battles.lineup import Lineup
from campaigns.battles.mustering import load_lineup
from campaigns.models import Battle, BattleEvent
from posses.models import World
from rules.engine.characters import CharacterCard
from rules.engine.table.events import read_event
from rules.engine.table.models import character_model, mount_model
from rules.engine.table.play import Fold, fold
from rules.engine.table.state import Table, TableSide


@dataclass(frozen=True, slots=True)
class Live:
    battle: Battle
    lineup: Lineup
    # The undone ones too.
    rows: list[BattleEvent]

    def fold(self, without: int = 0) -> Fold:
        rows = (row for row in self.rows if not row.void and row.number != without)
        return fold(set_table(self.lineup), ((row.number, read_event(row.data)) for row in rows))


def load_live(world: World, battle: Battle) -> Live:
    rows = list(battle.events.select_related("actor", "undone_by"))
    return Live(battle, load_lineup(world, battle), rows)


def set_table(lineup: Lineup) -> Table:
    table = Table(lineup.rules, {})
    for flank in lineup.flanks:
        side = flank.position
        underdog = (flank.bonus.surprise if flank.contingents else 0, "underdog")
        table.sides[side] = TableSide(
            flank.name,
            (underdog, (-flank.march_penalty, "Forced March")),
            bool(flank.side.outsider),
        )
        for contingent in flank.contingents:
            posse = contingent.posse.number
            table.rerolls[posse], table.posses[posse] = flank.bonus.rerolls, contingent.posse.name
            table.add(
                [
                    character_model(lineup.rules, each.card, side, posse)
                    if isinstance(each.card, CharacterCard)
                    else mount_model(each.card, side, posse)
                    for each in contingent.fielded
                ]
            )
        for herd in flank.herds:
            for model in table.add_creatures(side, herd.slug, herd.head, f"{herd.slug}-{side}"):
                model.herd = herd.slug
    return table
