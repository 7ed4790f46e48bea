"""Random play, with stale undos. No posse breaks a rule unflagged, and no money is made up.

The checks read the rows and the figures of the rules, and never ask the judgement under test.
"""

from collections import Counter
from contextlib import suppress

import pytest
from django.db import transaction
from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from posses.advancement import services as advancement
from posses.core.flags import flags_of
from posses.journal.reading import entries_of
from posses.journal.undoing import undoable
from posses.models import Adjustment, Outing, Purchase
from posses.roster import services as roster
from posses.shop import services as shop
from rules.engine.refusal import Refusal
from tests.club import UNHARMED, Club

ANY = st.integers(0, 30)
GEAR = ["laser-revolver", "club", "katana", "blunderbuss", "cloth-armor"]
GRANT = 60


def one_of(things, place):
    if not (things := list(things)):
        raise Refusal("There is none.")
    return things[place % len(things)]


def broken_rules(card):
    found = ["debt"] * (card.cash < 0) + ["size"] * (len(card.characters) > 5)
    found += ["stable"] * (len(card.mounts) > len(card.characters))
    for item in card.belongings:
        upgrades = Counter(item.piece.upgrades)
        found += ["blast"] * (upgrades.pop("explosive", 0) > 1)
        found += ["pluses"] * (upgrades.total() > 3)
    for each in card.characters:
        level = 1 + each.facts.kills // 10
        sizes = [{"small": 1, "medium": 2, "large": 4}[it.entry.size] for it in each.weapons]
        traits = [pick.choice for pick in each.facts.picks if pick.kind == "trait"]
        found += ["load"] * (sum(sizes) > 8)
        found += ["level" for it in each.weapons if it.entry.level > level]
        found += ["suits"] * (sum(it.piece.kind == "armor" for it in each.items) > 1)
        found += ["picks"] * (len(traits) > 1 + level // 2 or len(set(traits)) < len(traits))
    return found


class Play(RuleBasedStateMachine):
    outcomes = Counter()

    def __init__(self, club, band, rival):
        super().__init__()
        self.club, self.band, self.rival = club, band, rival
        self.start = transaction.savepoint()
        self.fights, self.names, self.corrected = [], iter(range(1000)), False

    def teardown(self):
        transaction.savepoint_rollback(self.start)

    def character(self, place):
        return one_of(self.band.card.characters, place).name

    def item(self, place):
        return one_of(reversed(self.band.card.items), place)

    @rule(who=ANY, slug=st.sampled_from(GEAR))
    def buy(self, who, slug):
        with suppress(Refusal):
            self.band.buy(self.character(who), slug)

    @rule(who=ANY)
    def buy_mount(self, who):
        with suppress(Refusal):
            self.band.buy_mount(self.character(who), "runner", f"Mount {next(self.names)}")

    @rule(item=ANY, kind=st.sampled_from(["range", "attacks", "explosive"]))
    def upgrade(self, item, kind):
        with suppress(Refusal):
            self.band.upgrade(self.item(item), kind)

    @rule(place=ANY, then=st.sampled_from(["", "sell", "range", "explosive"]))
    def refund_upgrade(self, place, then):
        bought = self.band.card.purchases.items()
        upgrades = [(item, row.number) for item, rows in bought for row in rows if row.upgrade]
        with suppress(Refusal):
            item, purchase = one_of(upgrades, place)
            shop.refund_upgrade(self.band.seat, self.band.posse, item, purchase)
            if then == "sell":
                self.band.sell(item)
            elif then:
                self.band.upgrade(item, then)

    @rule(place=ANY)
    def sell(self, place):
        card = self.band.card
        with suppress(Refusal):
            self.band.sell(one_of([*card.belongings, *card.mounts], place).number)

    @rule(item=ANY, to=st.none() | ANY)
    def hand_over(self, item, to):
        with suppress(Refusal):
            self.band.hand_over(self.item(item), None if to is None else self.character(to))

    @rule()
    def recruit(self):
        with suppress(Refusal):
            self.band.recruit(f"Hand {next(self.names)}")

    @rule(who=ANY)
    def retire(self, who):
        with suppress(Refusal):
            self.band.retire(self.character(who), self.character(who + 1))

    @rule(mount=ANY)
    def revive(self, mount):
        with suppress(Refusal):
            number = one_of(self.band.card.mounts, mount).number
            roster.revive(self.band.seat, self.band.posse, number)

    @rule(who=ANY, choice=st.sampled_from(["handy", "fast-move"]))
    def pick(self, who, choice):
        with suppress(Refusal):
            self.band.pick(self.character(who), choice)

    @rule(place=ANY)
    def change_pick(self, place):
        characters = self.band.card.characters
        picks = [(each.number, pick.number) for each in characters for pick in each.facts.picks]
        with suppress(Refusal):
            advancement.take_back(self.band.seat, self.band.posse, *one_of(picks, place))

    @rule(kills=st.sampled_from([0, 10]), win=st.booleans())
    def fight(self, kills, win):
        card = self.band.card
        falls = {mount.name: UNHARMED for mount in card.mounts if not mount.down}
        leader, result = card.characters[0].name, "win" if win else "loss"
        fight = self.club.fight(
            self.band, self.rival, result=result, kills={leader: kills}, falls=falls
        )
        self.fights.append((fight, leader))

    @rule(place=ANY, void=st.booleans())
    def correct(self, place, void):
        with suppress(Refusal), transaction.atomic():
            fight, leader = one_of(self.fights, place)
            if void:
                fight.void(fight.battle.status == "settled")
            else:
                fight.correct().count(leader, 0)
                fight.settle()
            self.corrected = True

    def acts(self):
        entries = entries_of(self.club.world, [self.band.number])
        return [each for each in entries if each.can_be_undone]

    def try_to_undo(self, entry, user, offered):
        before = Counter(broken_rules(self.band.card))
        try:
            self.club.undo(entry, by=user)
        except Refusal:
            assert entry.number not in offered
            self.outcomes["refused"] += 1
        else:
            assert entry.number in offered
            assert Counter(broken_rules(self.band.card)) <= before
            self.check_books()
            self.outcomes["undone"] += 1

    @rule(place=ANY, by_owner=st.booleans())
    def undo(self, place, by_owner):
        seat, acts = self.club.seat(self.club.owner if by_owner else self.club.gm), self.acts()
        if acts and seat.may_undo(entry := one_of(acts, place)):
            self.try_to_undo(entry, seat.user, undoable(seat, acts))

    @invariant()
    def it_is_sound_now_and_after_any_stale_undo(self):
        self.check_books()
        assert self.club.audit() == []
        # Those that gave something back, since undoing them brings it in again.
        acts = [each for each in self.acts() if all("fields" in note for note in each.notes)]
        offered = undoable(self.club.seat(), acts)
        for entry in acts[:3]:
            with transaction.atomic():
                self.try_to_undo(entry, self.club.gm, offered)
                transaction.set_rollback(True)

    def check_books(self):
        card = self.band.card
        if broken_rules(card):
            assert self.corrected
            assert flags_of(card)
        purchases = Purchase.objects.filter(posse=card.posse, void=False, casualty=None)
        # Everything that it holds has its own payment, which has not come back.
        held = purchases.filter(state="held").exclude(kind="upgrade")
        paid_for = {
            (row.item or row.member).number for row in held.select_related("item", "member")
        }
        assert {each.number for each in (*card.belongings, *card.roster)} <= paid_for
        assert sum(row.price == 0 for row in purchases) <= 2
        earned = 100 + GRANT * Adjustment.objects.filter(posse=card.posse, void=False).count()
        for outing in Outing.objects.filter(posse=card.posse, status="settled"):
            earned += 5 + 10 * (outing.result == "win") + 3 * outing.kills_made + 3 * outing.steps
        owned = sum(item.entry.price for item in card.belongings)
        owned += sum(mount.breed.price for mount in card.mounts)
        owned += 20 * max(len(card.characters) - 2, 0)
        assert card.cash + owned <= earned
        if not self.fights:
            assert card.cash + sum(row.price for row in purchases if row.state == "held") == earned


@pytest.mark.slow
def test_random_play_leaves_a_posse_legal_or_flagged_and_makes_up_no_money(db):
    club = Club()
    band = club.found("Reds", club.owner, "Ada", "Bo")
    rival = club.found("Blues", club.other, "Cy", "Di")
    band.grant(GRANT)
    # It starts at its limits, where a stale undo can do harm.
    gun = band.buy("Ada", "laser-revolver")
    band.upgrade(gun, "range", "range", "range")
    band.pick("Ada", "handy")
    run_state_machine_as_test(
        seed(2285)(lambda: Play(club, band, rival)),
        settings=settings(
            max_examples=10,
            stateful_step_count=20,
            deadline=None,
            database=None,
            suppress_health_check=list(HealthCheck),
        ),
    )
    assert min(Play.outcomes["undone"], Play.outcomes["refused"]) >= 10
