"""Creatures that play themselves."""

import pytest

from campaigns.battles.table import order_services
from campaigns.battles.table.loading import load_live
from campaigns.battles.table.order_cards import order_card
from campaigns.battles.table.services import record
from rules.engine.table.events import Damage
from tests.club import refused
from tests.visitor import Visitor

WOLF, JUMPER = "dire-wolf-1-1", "claim-jumper-1-1"


class Dice:
    def __init__(self, *faces):
        self.faces = list(faces)

    def randint(self, low, high):
        return self.faces.pop(0)


@pytest.fixture
def fight(club, reds):
    return club.set_up(reds, {"dire-wolf": 3, "claim-jumper": 1})


def state(fight):
    return load_live(fight.club.world, fight.battle).fold().table


def face_for(fight, temperament, **wanted):
    orders = fight.club.world.rules.temperaments[temperament].orders
    return next(e.up_to for e in orders if all(getattr(e, k) == v for k, v in wanted.items()))


def order(fight, model, face, **how):
    return order_services.give_order(fight.club.seat(), fight.number, model, rng=Dice(face), **how)


def hurt(fight, model, amount, by=""):
    record(fight.club.seat(), fight.number, Damage(model=model, amount=amount, by=by))


def test_an_order_names_the_target_where_the_facts_decide_it(club, fight):
    ada, bo = (str(club.number(name)) for name in ("Ada", "Bo"))
    weakest = face_for(fight, "hunter", target="most_hurt")
    assert 'the nearest foe (nobody is hurt yet), up to 14"' in order(fight, WOLF, weakest).text
    hurt(fight, bo, 1)
    assert "Bo (the most hurt)" in order(fight, "dire-wolf-1-2", weakest).text
    hurt(fight, "dire-wolf-1-3", 1, by=ada)
    revenge = face_for(fight, "hunter", target="last_attacker")
    assert "Ada (who last hurt it)" in order(fight, "dire-wolf-1-3", revenge).text
    assert (
        "Ada (the Leader)" in order(fight, JUMPER, face_for(fight, "gunhand", target="leader")).text
    )
    assert "Out of reach" in Visitor(club.owner).get(f"{fight.url}table/").text


def test_an_order_with_no_attack_is_the_whole_turn(fight):
    order(fight, WOLF, face_for(fight, "hunter", tactic="withdraw"), together=True)
    assert [each.name for each in state(fight).waiting(1)] == ["Claim Jumper"]
    with refused("has had its order"):
        order(fight, WOLF, 5)


def test_a_pack_attacks_until_its_target_falls_and_the_rest_keep_their_order(club, fight):
    order(fight, WOLF, face_for(fight, "hunter", tactic="charge"), together=True)
    # A Charge gives the Bite 3 dice. Three hits and 2 Damage, twice, pass Bo's 8 HP.
    told = order_services.obey(
        club.seat(),
        fight.number,
        WOLF,
        "charge",
        str(club.number("Bo")),
        together=True,
        rng=Dice(*[9] * 6),
    )
    assert told == "After 2 attacks, Bo is Taken Out of Action."
    card = order_card(state(fight))
    assert (card.model.name, card.given.target.name) == ("Dire Wolf 3", "Ada")
    order_services.obey(club.seat(), fight.number, card.model.key, "miss")
    assert order_card(state(fight)) is None


def test_a_gunhand_is_asked_the_range_and_reloads_by_itself(club, reds):
    fight, ada = club.set_up(reds, {"claim-jumper": 1}, night=True), str(club.number("Ada"))
    shoots = face_for(fight, "gunhand", tactic="shoot")
    order(fight, JUMPER, shoots)
    answers = [value for value, *_ in order_card(state(fight)).answers]
    assert answers == ["short", "medium", "close", "miss"]
    with refused("Tap the one that it attacks"):
        order_services.obey(club.seat(), fight.number, JUMPER, "medium")
    order_services.obey(club.seat(), fight.number, JUMPER, "medium", ada, rng=Dice(1, 1, 1))
    Visitor(club.gm).post(f"{fight.url}table/round/", back=f"{fight.url}table/")
    assert "reload" in order(fight, JUMPER, shoots).text
    assert not state(fight).models[JUMPER].empty
