"""Whether a downtime action, an allegiance or a breed is always best."""

import random
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import hypot, sqrt
from statistics import fmean, pstdev

from benchmarks.balance.battle import battle
from benchmarks.balance.posse import Posse, founded
from benchmarks.balance.season import play_season
from benchmarks.balance.shop import WISHES, buy, shop
from rules.engine.downtime import actions_of
from rules.engine.ready import legal_posses
from rules.engine.rulebook import Rules, offered
from rules.engine.schema.entries import ReadyPosse

# Each choice's scores in one trial. More is better.
Trial = Mapping[str, Sequence[float]]

_ON_FOOT = tuple(wish for wish in WISHES if wish != "mount")


def leader_of(trial: Trial) -> str:
    return max(trial, key=lambda choice: fmean(trial[choice]))


def _is_beaten(trial: Trial, choice: str) -> bool:
    """By more than twice the standard error, so that luck clears nobody."""
    own, best = trial[choice], trial[leader_of(trial)]
    error = hypot(*(pstdev(scores) / sqrt(len(scores)) for scores in (own, best)))
    return fmean(best) - fmean(own) > 2 * error


def always_best(trials: Mapping[str, Trial]) -> str:
    """The choice that leads every trial, or blank."""
    leaders = {leader_of(trial) for trial in trials.values()}
    return leaders.pop() if len(leaders) == 1 else ""


def never_beaten(trials: Mapping[str, Trial]) -> list[str]:
    """The choices that no trial shows to be worse than another."""
    choices = next(iter(trials.values()))
    return [c for c in choices if not any(_is_beaten(trial, c) for trial in trials.values())]


def downtime_trials(rules: Rules, seasons: int, rounds: int) -> dict[str, Trial]:
    """Clubs in which each player has a different pastime."""
    pastimes = list(actions_of(rules))
    trials: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for seed in range(seasons):
        club = play_season(rules, seed, rounds, pastimes + [""] * (len(pastimes) % 2))
        for posse in club.posses[: len(pastimes)]:
            trials["battles won (%)"][posse.pastime].append(100 * posse.wins / rounds)
            trials["rating and cash ($)"][posse.pastime].append(posse.rating + posse.cash)
            trials["kills"][posse.pastime].append(sum(c.facts.kills for c in posse.cards))
    return {**trials}


def _duels(
    choices: Sequence[str], raise_posse: Callable[[int, str], Posse], each: int, rng: random.Random
) -> Trial:
    """Every choice fights `each` battles, against the others at random."""
    won = defaultdict(list)
    for _ in range(each):
        drawn = rng.sample(choices, len(choices))
        for pair in zip(drawn[::2], drawn[1::2], strict=False):
            posses = [raise_posse(number, choice) for number, choice in enumerate(pair, start=1)]
            for choice, result in zip(pair, battle(posses, rng), strict=True):
                won[choice].append(100.0 * (result == "win"))
    return won


def _sworn(rules: Rules, plan: ReadyPosse, number: int, allegiance: str) -> Posse:
    return founded(rules, number, plan, allegiance)


def allegiance_trials(rules: Rules, each: int) -> dict[str, Trial]:
    """Each ready-made posse against itself, with all of a side in one allegiance."""
    rng, choices = random.Random(0), list(offered(rules.allegiances))
    return {
        f"{plan.name}, won (%)": _duels(choices, partial(_sworn, rules, plan), each, rng)
        for plan in legal_posses(rules).values()
    }


def _mounted(
    rules: Rules, plan: ReadyPosse, purse: int, rng: random.Random, number: int, breed: str
) -> Posse:
    posse = replace(founded(rules, number, plan), breed=breed, cash=purse)
    while buy(posse, "mount", rng):
        pass
    posse.saving_for = ""
    shop(posse, rng, _ON_FOOT)
    return posse


def breed_trials(rules: Rules, each: int) -> dict[str, Trial]:
    """Equal purses buy all of one breed that they can, and other things with the change."""
    rng, choices = random.Random(0), list(offered(rules.breeds))
    dearest = max(rules.breeds[slug].price for slug in choices)
    gunmen, brawlers, *_ = legal_posses(rules).values()
    return {
        f"{plan.name} with ${purse}, won (%)": _duels(
            choices, partial(_mounted, rules, plan, purse, rng), each, rng
        )
        for plan in (gunmen, brawlers)
        for purse in (dearest, 3 * dearest)
    }
