import random
from dataclasses import dataclass

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.battles.core.lineup import Fielding
from campaigns.battles.core.setup import SideSetup
from tests.club import LIMP, Club, april, house_rules

NAMES = ["Ada", "Bo", "Rex", "Cy", "Di"]


@dataclass
class Script:
    """One battle as it went. Low totals crowd the Legs, so that Injuries are common."""

    day: int
    result: str
    steps: int
    benched: list[str]
    kills: dict[str, int]
    falls: dict[str, tuple[int, ...]]


def script(rng, day):
    benched = rng.sample(["Bo", "Di"], rng.randint(0, 1))
    fielded = [name for name in NAMES if name not in benched]
    totals = [(1, 2, 3), (3, 3, 4), (4, 4, 5), (7, 7, 7), (6, 6, 7)]
    return Script(
        day,
        rng.choice(["win", "draw", "loss"]),
        rng.randint(0, 4),
        benched,
        {name: rng.randint(0, 6) for name in fielded if name != "Rex"},
        {name: (rng.randint(1, 8), *rng.choice(totals)) for name in rng.sample(fielded, 3)},
    )


class Season:
    def __init__(self, rules, choice):
        club = self.club = Club(rules)
        self.bands = club.found("Reds", None, "Ada", "Bo"), club.found("Blues", None, "Cy", "Di")
        self.bands[0].buy_mount("Ada", "raptor", "Rex")
        self.choice, self.fights = choice, {}

    def setup(self, told):
        sides = [
            SideSetup((each.number,), steps_override=told.steps, override_reason="Given")
            for each in self.bands
        ]
        fielding = Fielding({self.club.number(name): name not in told.benched for name in NAMES})
        return sides, {"on": april(told.day), "fielding": fielding}

    def record(self, fight, told, step="check"):
        fight.result(told.result)
        for name, count in told.kills.items():
            fight.count(name, count)
        for name in set(NAMES) - set(told.benched):
            fight.fall(name, out=name in told.falls)
        for name, faces in told.falls.items():
            fight.roll(name, faces, step)
        fight.settle({f"{fight.number}:{self.club.number(name)}": self.choice for name in NAMES})

    def play(self, *scripts):
        for told in scripts:
            sides, details = self.setup(told)
            self.fights[told.day] = self.club.set_up(*sides, **details)
            self.record(self.fights[told.day], told)
        return self

    def correct(self, day, told):
        sides, details = self.setup(told)
        self.fights[day].correct().edit(*sides, **details)
        self.record(self.fights[day], told, "again")

    def ending(self):
        assert self.club.audit() == []
        characters = [each for band in self.bands for each in band.card.characters]
        members = [each for band in self.bands for each in band.card.roster]
        return (
            [band.cash for band in self.bands],
            [(each.facts.kills, each.level) for each in characters],
            [sorted((h.kind, h.name, h.hurt.lingers) for h in each.hurts) for each in members],
        )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(9))
def test_a_mended_campaign_ends_as_if_it_had_been_played_that_way(db, seed):
    rng = random.Random(seed)
    rules = house_rules(injury={"healing": rng.choice(["everyone", "taken_out_only"])})
    choice = rng.choice(["new", "existing"])
    # Eight days apart, so that the mount is up again however a battle is moved.
    truth = [script(rng, day) for day in (1, 9, 17, 25)]
    odd = rng.choice(truth[:-1])
    rest = [each for each in truth if each is not odd]

    mended = Season(rules, choice)
    if seed % 3 == 0:
        wrong = script(rng, rng.choice([odd.day, 5, 13, 29]))
        mended.play(*sorted([*rest, wrong], key=lambda each: each.day)).correct(wrong.day, odd)
    elif seed % 3 == 1:
        mended.play(*sorted([*truth, script(rng, 5)], key=lambda each: each.day)).fights[5].void()
    else:
        mended.play(*rest, odd)

    assert mended.ending() == Season(rules, choice).play(*truth).ending()


def test_correcting_runs_no_more_queries_for_more_later_battles(db):
    def queries(later):
        club = Club()
        reds, blues = club.found("Reds", None, "Ada", "Bo"), club.found("Blues", None, "Cy")
        first, *_ = (club.fight(reds, blues, falls={"Bo": LIMP}) for _ in range(1 + later))
        first.correct().fall("Bo", out=False)
        first.count("Ada", 1)
        with CaptureQueriesContext(connection) as run:
            first.settle()
        return len(run)

    assert queries(3) == queries(15)
