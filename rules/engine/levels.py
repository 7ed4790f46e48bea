"""Levels, and what they bring."""

from dataclasses import dataclass

from rules.engine.rulebook import Rules
from rules.engine.words import counted


@dataclass(frozen=True, slots=True)
class Gains:
    """The totals that a character has gained by their level."""

    level: int
    hp: int
    skill: int
    stat_picks: int
    trait_picks: int


def level_for(rules: Rules, kills: int) -> int:
    level = 1 + max(kills, 0) // rules.levels.kills_per_level
    return min(level, rules.levels.max_level or level)


def gains_at(rules: Rules, level: int) -> Gains:
    def times(every: int) -> int:
        # Level 1 is where a character starts, so it never counts as an Nth level.
        return level // every - (every == 1)

    levels = rules.levels
    return Gains(
        level=level,
        hp=(level - 1) * levels.hp_per_level,
        skill=times(levels.skill_every),
        stat_picks=times(levels.stat_pick_every),
        trait_picks=levels.starting_traits + times(levels.trait_every),
    )


def kills_to_reach(rules: Rules, level: int, kills: int) -> int | None:
    """None where the rules stop short of that level."""
    if level > (rules.levels.max_level or level):
        return None
    return max((level - 1) * rules.levels.kills_per_level - kills, 0)


def level_problem(rules: Rules, needed: int, kills: int) -> str | None:
    if level_for(rules, kills) >= needed:
        return None
    missing = kills_to_reach(rules, needed, kills)
    if missing is None:
        return f"Needs level {needed}, and these rules stop at level {rules.levels.max_level}."
    return f"Needs level {needed}: {counted(missing, 'more kill')}."
