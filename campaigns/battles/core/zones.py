"""Which sides take the zones of a battle's Deployment."""

from campaigns.battles.core.lineup import Lineup, LineupSide


def zone_sides(lineup: Lineup) -> list[LineupSide]:
    """In the zones' order. A Showdown's own opposition starts where its rules say instead."""
    showdown = lineup.rules.showdowns.get(lineup.scenario.showdown)
    if not (showdown and showdown.opposition):
        return lineup.sides
    return [side for side in lineup.sides if side.lineup_posses or side.row.outsider]
