"""Rolling a job, and what it pays."""

import random
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import TypeVar

from rules.engine import dice
from rules.engine.rulebook import Rules, offered
from rules.engine.scenarios import Scenario, dice_for, pick
from rules.engine.schema.frontier import THREATS, JobKind, Threat
from rules.engine.words import capital

T = TypeVar("T")
# The sides of a battle against opposition.
TAKERS, FOES = 0, 1
MOST_TAKERS = 2


@dataclass(frozen=True, slots=True)
class Posting:
    """A job as it is rolled, before it has a place on the map."""

    kind: str
    title: str
    site: str
    # Blank for a haul.
    band: str = ""
    threat: Threat = "fair"


def has_jobs(rules: Rules) -> bool:
    return rules.frontier.jobs and bool(offered(rules.job_kinds))


def board_size(rules: Rules, posses: int) -> int:
    return rules.frontier.board + posses // rules.frontier.posses_per_job


def haul_pay(rules: Rules, miles: int) -> int:
    return min(miles // rules.frontier.haul_miles, rules.frontier.most_haul_pay)


def share_of(reward: int, takers: int, place: int) -> int:
    """House: an odd dollar goes to the posse that took the job."""
    return reward // takers + (place < reward % takers)


def rolled_from(table: Mapping[str, T], rng: random.Random) -> str:
    return pick(list(table), dice.roll(dice_for(len(table)), rng))


def _fresh(table: Mapping[str, T], seen: Collection[str]) -> Mapping[str, T]:
    return {key: each for key, each in table.items() if key not in seen} or table


def roll_band(
    rules: Rules, rng: random.Random, foes: str = "any", seen: Collection[str] = ()
) -> str:
    """Blank if the rules have none."""
    bands = offered(rules.bands)
    suited = {
        slug: band
        for slug, band in bands.items()
        if foes in ("any", "outlaws" if band.outlaws else "beasts")
    }
    return rolled_from(_fresh(suited or bands, seen), rng) if bands else ""


def roll_job(
    rules: Rules, rng: random.Random, seen: Collection[str], *, hauls: bool
) -> Posting | None:
    """`seen` holds the kinds, titles, bands and threats to pass over while there are others."""
    kinds = {
        slug: kind
        for slug, kind in offered(rules.job_kinds).items()
        if (hauls if kind.sort == "haul" else offered(rules.bands))
    }
    if not kinds:
        return None
    slug = rolled_from(_fresh(kinds, seen), rng)
    kind = kinds[slug]
    title = rolled_from(_fresh(dict.fromkeys(kind.titles or [kind.name]), seen), rng)
    site = rng.choice(kind.sites or ("the edge of town",))
    if kind.sort == "haul":
        return Posting(slug, title, site)
    threat = rng.choice([each for each in THREATS if each not in seen] or THREATS)
    return Posting(slug, title, site, roll_band(rules, rng, kind.foes, seen), threat)


def filled_in(text: str, **words: str) -> str:
    """Puts each word in place of its {name}, with a capital for {Name}. Other braces stay."""
    pieces = text.split("{")
    for place, piece in enumerate(pieces[1:], start=1):
        name, closed, rest = piece.partition("}")
        word = words.get(name.lower()) if closed else None
        if word is None:
            pieces[place] = "{" + piece
        else:
            pieces[place] = (capital(word) if name.istitle() else word) + rest
    return "".join(pieces)


def scenario_for(rules: Rules, kind: JobKind) -> Scenario:
    objective = rules.objectives.get(kind.objective or "")
    return Scenario(
        kind.deployment or "",
        kind.objective or "",
        kind.features,
        role_side=FOES if kind.second_role and objective and objective.roles else TAKERS,
        to_beat=kind.to_beat if objective and objective.tallies else None,
    )
