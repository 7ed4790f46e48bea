"""Who should fight next: those who have met least, then the closest ratings."""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import combinations
from typing import NamedTuple

from campaigns.seasons.ratings import Entrant, cached_ratings, entrants
from posses.core.figure_cache import CachedFigure
from posses.models import Outing, Status, World
from rules.engine.underdogs import steps_for
from trailboss.grouping import grouped

# Two posses' numbers, the lower first.
Pair = tuple[int, int]
# How often they have met, then the gap in their ratings. The cheapest pair is drawn first.
Cost = tuple[int, int, Pair]


class Pairing(NamedTuple):
    first: Entrant
    second: Entrant
    met: int
    steps: int


def pairings_of(world: World) -> tuple[list[Pairing], list[Entrant]]:
    """One round, and whoever is left over."""
    present = entrants(world, cached_ratings(world), away=False, villain=False)
    ratings = {number: each.rating for number, each in present.items()}
    met = MEETINGS.of(world)
    pairings = [
        Pairing(
            present.pop(a),
            present.pop(b),
            met[a, b],
            steps_for(world.rules, *sorted((ratings[a], ratings[b]))),
        )
        for a, b in pair_off(ratings, met)
    ]
    return pairings, list(present.values())


def times_met(world: World) -> Counter[Pair]:
    outings = Outing.objects.filter(world=world, status=Status.SETTLED).order_by("posse__number")
    battles = grouped(outings.values_list("battle", "side", "posse__number"), lambda row: row[0])
    return Counter(
        (a, b)
        for rows in battles.values()
        for (_, side, a), (_, other_side, b) in combinations(rows, 2)
        if side != other_side
    )


MEETINGS = CachedFigure("meetings", times_met)


def pair_off(ratings: Mapping[int, int], met: Counter[Pair]) -> list[Pair]:
    def cost(pair: Pair) -> Cost:
        return met[pair], abs(ratings[pair[0]] - ratings[pair[1]]), pair

    free, pairs = set(ratings), []
    for pair in sorted(combinations(sorted(ratings), 2), key=cost):
        if free.issuperset(pair):
            free.difference_update(pair)
            pairs.append(pair)
    # Taking the best first can leave the last two with a rematch that a swap would spare them.
    while _swap(pairs, met, cost):
        pass
    return sorted(pairs, key=cost)


def _swap(pairs: list[Pair], met: Counter[Pair], cost: Callable[[Pair], Cost]) -> bool:
    def meetings(two: list[Pair]) -> int:
        return met[two[0]] + met[two[1]]

    swapped = False
    for i, j in combinations(reversed(range(len(pairs))), 2):
        if not meetings([pairs[i], pairs[j]]):
            continue
        (a, b), (c, d) = pairs[i], pairs[j]
        swaps = [[(min(a, x), max(a, x)), (min(b, y), max(b, y))] for x, y in ((c, d), (d, c))]
        best = min(swaps, key=lambda two: (meetings(two), min(map(cost, two))))
        if meetings(best) < meetings([pairs[i], pairs[j]]):
            (pairs[i], pairs[j]), swapped = best, True
    return swapped
