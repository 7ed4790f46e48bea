"""What whole seasons show: how far ratings spread, Injuries, and jobs won."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean, pstdev

from benchmarks.balance.season import JobFought, Season
from rules.engine.rulebook import Rules


def without_frontier(rules: Rules) -> Rules:
    off = {"jobs": False, "claims": False, "downtime": False}
    return rules.model_copy(update={"frontier": rules.frontier.model_copy(update=off)})


def without_underdogs(rules: Rules) -> Rules:
    none = rules.underdog.model_copy(update={"max_steps": 0})
    return rules.model_copy(update={"underdog": none})


def spread(seasons: Sequence[Season], battles: int, *, counting_jobs: bool = False) -> float:
    """The standard deviation of a club's ratings, averaged over the seasons."""
    return fmean(
        pstdev((each.ratings_by_fights if counting_jobs else each.ratings)[battles])
        for each in seasons
    )


def mean_rating(seasons: Sequence[Season], battles: int) -> float:
    return fmean(rating for each in seasons for rating in each.ratings[battles])


def injuries(seasons: Sequence[Season]) -> float:
    """Of the founders, as recruits have missed some of the battles."""
    return fmean(
        sum(hurt.permanent for hurt in posse.characters[number].hurts)
        for each in seasons
        for posse in each.posses
        for number in posse.founders
    )


def percent_won(jobs: Iterable[JobFought], key: Callable[[JobFought], str]) -> dict[str, float]:
    groups = defaultdict(list)
    for job in jobs:
        groups[key(job)].append(job.won)
    return {name: 100 * fmean(won) for name, won in sorted(groups.items())}
