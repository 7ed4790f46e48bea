"""An attack's whole distribution, counted exactly."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb

from rules.engine.attacks import Plan, damage_for
from rules.engine.dice import SIDES
from rules.engine.rulebook import Rules


@dataclass(frozen=True, slots=True)
class Odds:
    # The chance of each amount, in rising order and with 0 always there.
    damage: dict[int, Fraction]
    expected_damage: Fraction
    reload_chance: Fraction

    def __hash__(self) -> int:
        # For caches, as a dict cannot be hashed. Equality still compares every field.
        return len(self.damage)

    def at_least(self, damage: int) -> Fraction:
        return sum((chance for each, chance in self.damage.items() if each >= damage), Fraction())


def _ways_by_hits(dice: int, needed: int, critical_hits: int) -> dict[int, int]:
    """Of the 12 ** dice rolls, how many give each number of hits."""
    one_die = [(0, needed - 1), (1, SIDES - needed), (critical_hits, 1)]
    ways = Counter({0: 1})
    for _ in range(dice):
        before, ways = ways, Counter()
        for hits, count in before.items():
            for more, faces in one_die:
                ways[hits + more] += count * faces
    return {hits: count for hits, count in ways.items() if count}


def odds_of(rules: Rules, plan: Plan) -> Odds:
    return _odds(rules, plan.dice.value, plan.needed.value, plan.damage.value, plan.reload_ones)


@lru_cache(maxsize=1024)
def _odds(rules: Rules, dice: int, needed: int, added: int, reload_ones: int) -> Odds:
    rolls, ways = SIDES**dice, Counter({0: 0})
    for hits, count in _ways_by_hits(dice, needed, rules.combat.critical_hits).items():
        ways[damage_for(rules, added, hits)] += count
    enough_ones = range(reload_ones or dice + 1, dice + 1)
    reloads = sum(comb(dice, ones) * (SIDES - 1) ** (dice - ones) for ones in enough_ones)
    return Odds(
        damage={damage: Fraction(ways[damage], rolls) for damage in sorted(ways)},
        expected_damage=Fraction(sum(damage * count for damage, count in ways.items()), rolls),
        reload_chance=Fraction(reloads, rolls),
    )
