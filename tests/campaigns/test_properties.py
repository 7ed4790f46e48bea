"""What holds after any run of actions, sensible or not."""

import random
from contextlib import suppress

import pytest
from django.db.models import Sum
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaigns.battles.aftermath import rolling
from campaigns.models import Battle
from posses.models import LedgerEntry
from rules.engine.refusal import Refusal
from tests.club import Fight, april

WARES = ["sledgehammer", "blunderbuss", "spear", "lasso", "katana", "bazooka"]
WARES += ["cloth-armor", "flak-armor", "spurs"]
LOADS = {"small": 1, "medium": 2, "large": 4}


class Turn:
    """One action by one posse, with its details drawn from `rng`."""

    def __init__(self, club, bands, rng):
        self.club, self.rng, self.name = club, rng, f"No. {club.world.sequence}"
        self.band, self.rival = self.rng.sample(bands, 2)
        self.card = self.band.card

    def any(self, things):
        if not things:
            raise Refusal("There is nothing to do that with.")
        return self.rng.choice(list(things))

    def character(self):
        return self.any(self.card.characters).name

    def open_battle(self):
        battles = Battle.objects.filter(world=self.club.world_id, settled_at=None)
        return Fight(self.club, self.any(battles).number)

    def shop(self):
        for _ in range(3):
            self.band.buy(self.character(), self.any(WARES))

    def give(self):
        for _ in range(3):
            self.band.give(self.any([self.character(), None]), self.any(WARES))

    def hand_over(self):
        self.band.hand_over(self.any(self.card.items), self.any([self.character(), None]))

    def upgrade(self):
        item = self.any(self.card.items)
        self.band.upgrade(item, *self.rng.choices(["attacks", "damage", "range"], k=2))

    def sell(self):
        self.band.sell(self.any([*self.card.items, *(each.name for each in self.card.mounts)]))

    def recruit(self):
        self.band.recruit(self.name)

    def retire(self):
        self.band.retire(self.character(), self.character())

    def buy_mount(self):
        self.band.buy_mount(self.character(), "runner", self.name)

    def ride(self):
        self.band.ride(self.any(self.card.mounts).name, self.character())

    def revive(self):
        self.band.revive(self.any(self.card.mounts).name)

    def reward(self):
        self.band.grant(self.rng.randint(1, 60))
        self.band.award(self.character(), self.rng.randint(1, 15))

    def wound(self):
        self.band.wound(self.character(), "limp", april(self.rng.randint(1, 5)))

    def set_up(self):
        when = april(self.rng.randint(1, 5))
        return self.club.set_up(self.band, self.rival, on=when, bench=[self.character()])

    def fight(self):
        self.finish(self.set_up())

    def finish(self, fight=None):
        fight = fight or self.open_battle()
        fight.result(self.any(["win", "draw", "loss"]))
        for *_, fighter in fight.lineup.places.values():
            if self.rng.random() < 0.6:
                fight.fall(fighter.name)
            elif not fighter.is_mount:
                fight.count(fighter.name, self.rng.randint(0, 6))
        with suppress(Refusal):
            rolling.roll_all(self.club.seat(), fight.number, self.rng)
        fight.settle()

    def change_plans(self):
        self.any([Fight.start, Fight.put_back, Fight.cancel])(self.open_battle())


ACTIONS = [Turn.shop, Turn.give, Turn.hand_over, Turn.upgrade, Turn.sell, Turn.recruit]
ACTIONS += [Turn.retire, Turn.buy_mount, Turn.ride, Turn.revive, Turn.reward, Turn.wound]
ACTIONS += [Turn.set_up, Turn.fight, Turn.fight, Turn.finish, Turn.change_plans]


def check_limits(card):
    ledger = LedgerEntry.objects.filter(posse=card.posse).aggregate(sum=Sum("amount"))
    assert 0 <= card.cash == ledger["sum"]
    assert len(card.mounts) <= len(card.characters) <= 5
    assert sum(each.facts.leader for each in card.characters) == 1
    for each in card.characters:
        assert sum(LOADS[item.entry.size] for item in each.weapons) <= 8
        assert all(item.entry.level <= 1 + each.facts.kills // 10 for item in each.weapons)
        assert all(len(item.piece.upgrades) <= 3 for item in each.weapons)
        assert sum(item.piece.kind == "armor" for item in each.items) <= 1
    for each in card.roster:
        wounded = [hurt.row.location for hurt in each.hurts if hurt.kind == "Wound"]
        assert len(wounded) == len(set(wounded))


@pytest.mark.slow
@settings(
    max_examples=15,
    derandomize=True,
    database=None,
    deadline=None,
    # Each example is rolled back, so the fixtures are as good as new.
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(run=st.permutations(ACTIONS * 2), seed=st.integers(0, 999))
def test_cash_is_the_ledger_the_limits_hold_and_the_audit_passes(
    club, reds, blues, undone, run, seed
):
    rng = random.Random(seed)
    with undone():
        for action in run:
            turn = Turn(club, [reds, blues], rng)
            with suppress(Refusal):
                action(turn)
            check_limits(turn.band.card)
        assert club.audit() == []
