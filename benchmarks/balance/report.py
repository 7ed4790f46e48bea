"""Plays the seasons and trials, and prints each figure beside its target."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from benchmarks.balance import choices, figures
from benchmarks.balance.season import Season, play_season
from rules.engine.rulebook import Rules, default_rules

CLUB = 6
JOBS_WON = {"easy": (85, 95), "fair": (55, 70), "deadly": (25, 40)}
_RATING_STEP = 300


class Effort(NamedTuple):
    seasons: int = 24
    # Battles against other players. The last ends the season.
    marks: tuple[int, ...] = (5, 10, 20)
    pastime_seasons: int = 45
    allegiance_duels: int = 120
    breed_duels: int = 130


def _figure(name: str, value: str, target: str, *, met: bool) -> None:
    print(f"{name:58} {value:>12}  {target:14} {'met' if met else 'missed'}", flush=True)


def _at_most(name: str, value: float, most: float) -> None:
    _figure(name, f"{value:.2f}", f"at most {most}", met=value <= most)


def _detail(name: str, values: Mapping[str, float]) -> None:
    print(f"    {name}: {', '.join(f'{key} {value:.0f}' for key, value in values.items())}")


def _spreads(rules: Rules, effort: Effort) -> list[Season]:
    """Gives the seasons that were played by the whole rules."""
    last, bare = effort.marks[-1], figures.without_frontier(rules)
    whole, plain, harsh, plain_harsh = (
        [play_season(each, seed, last, [""] * CLUB) for seed in range(effort.seasons)]
        for each in (rules, bare, *map(figures.without_underdogs, (rules, bare)))
    )
    for mark in effort.marks:
        on, off = figures.spread(whole, mark), figures.spread(plain, mark)
        _at_most(f"Spread after {mark}, with the frontier against without", on / off, 1.3)
        means = figures.mean_rating(whole, mark), figures.mean_rating(plain, mark)
        print(f"    ${on:.0f} about ${means[0]:.0f}, against ${off:.0f} about ${means[1]:.0f}")
        counted = figures.spread(whole, mark, counting_jobs=True)
        print(f"    if jobs count among the {mark} battles: {counted / off:.2f}")
    ratio = figures.spread(whole, last) / figures.spread(harsh, last)
    _at_most(f"Spread after {last}, with the underdog's bonus against without", ratio, 0.6)
    ratio = figures.spread(plain, last) / figures.spread(plain_harsh, last)
    print(f"    with the frontier off: {ratio:.2f}")
    _at_most(f"Injuries a character after {last}", figures.injuries(whole), 1.5)
    print(f"    with the frontier off: {figures.injuries(plain):.2f}")
    return whole


def _jobs(seasons: Sequence[Season]) -> None:
    jobs = [job for season in seasons for job in season.jobs]
    for threat, (low, high) in JOBS_WON.items():
        if not (own := [job for job in jobs if job.threat == threat]):
            continue
        won = 100 * fmean(job.won for job in own)
        _figure(f"Jobs won: {threat}", f"{won:.0f}%", f"{low} to {high}%", met=low <= won <= high)
        foes = [job.foes for job in own]
        print(
            f"    {len(own)} jobs, with {fmean(foes):.1f} foes on average and at most {max(foes)}"
        )
        by_rating = figures.percent_won(
            own, lambda job: f"from ${min(job.rating // _RATING_STEP, 3) * _RATING_STEP}:"
        )
        _detail("by rating (%)", by_rating)
    _detail("all threats, by band (%)", figures.percent_won(jobs, lambda job: job.band))


def _choice(name: str, trials: Mapping[str, choices.Trial]) -> None:
    best = choices.always_best(trials)
    _figure(f"{name} that is always best", best or "none", "none", met=not best)
    print(f"    never clearly beaten: {', '.join(choices.never_beaten(trials)) or 'none'}")
    for title, trial in trials.items():
        means = {choice: fmean(scores) for choice, scores in trial.items()}
        _detail(title, dict(sorted(means.items(), key=lambda each: -each[1])))


def report(rules: Rules, effort: Effort) -> None:
    _jobs(_spreads(rules, effort))
    pastimes = choices.downtime_trials(rules, effort.pastime_seasons, effort.marks[0])
    _choice("A downtime action", pastimes)
    _choice("An allegiance", choices.allegiance_trials(rules, effort.allegiance_duels))
    _choice("A breed", choices.breed_trials(rules, effort.breed_duels))


def run() -> None:
    report(default_rules(), Effort())
