"""A job's foes: which band, and how many of each."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import product

from rules.engine.rulebook import Rules

# A band that comes this near its budget is chosen by its size instead.
_NEAR_ENOUGH_PERCENT = 5
# It aims for one more model with each step of this much.
_BUDGET_PER_EXTRA_MODEL = 200


def budget_for(rules: Rules, rating: int, threat: str) -> int:
    percent: int = getattr(rules.frontier, f"{threat}_percent")
    return max(rating, 0) * percent // 100


def reward_for(rules: Rules, threat: str) -> int:
    reward: int = getattr(rules.frontier, f"{threat}_reward")
    return reward


def rating_of_band(rules: Rules, creatures: Mapping[str, int]) -> int:
    return sum(rules.creatures[slug].rating * count for slug, count in creatures.items())


def sized(rules: Rules, band: str, budget: int) -> dict[str, int]:
    """How many of each creature, by slug. There is always at least one."""
    entry = rules.bands[band]
    members = sorted(entry.members, key=lambda each: -rules.creatures[each.creature].rating)
    limits = tuple((rules.creatures[each.creature].rating, each.most) for each in members)
    counts = _counts(limits, budget, entry.usual + budget // _BUDGET_PER_EXTRA_MODEL)
    return {each.creature: count for each, count in zip(members, counts, strict=True) if count}


@lru_cache(maxsize=2048)
def _counts(members: tuple[tuple[int, int], ...], budget: int, wanted: int) -> tuple[int, ...]:
    """`members` are each one's rating and most, with the cheapest last."""
    *dearer, (cheapest, most_of_cheapest) = members
    choices = [range(min(most, budget // max(rating, 1) + 1) + 1) for rating, most in dearer]
    near_enough = budget * _NEAR_ENOUGH_PERCENT // 100
    tried = []
    for counts in product(*choices):
        left = budget - sum(n * rating for n, (rating, _) in zip(counts, dearer, strict=True))
        fits = max(left, 0) // max(cheapest, 1)
        for last in {min(fits, most_of_cheapest), min(fits + 1, most_of_cheapest)}:
            if heads := sum(counts) + last:
                miss = abs(left - last * cheapest)
                tried.append((max(miss, near_enough), abs(heads - wanted), miss, (*counts, last)))
    return min(tried)[-1]
