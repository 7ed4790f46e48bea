"""A simple player's downtime: their pastime if they have one, and otherwise any action."""

import random
from dataclasses import replace

from benchmarks.balance.posse import Posse
from rules.engine import dice
from rules.engine.advantages import Advantage
from rules.engine.downtime import actions_of, allowance, hire_price, outcome_of, outlaws_of
from rules.engine.facts import Hurt, Piece
from rules.engine.rulebook import offered
from rules.engine.schema.frontier import DowntimeAction


def spend_downtime(posse: Posse, rng: random.Random, *, lost_to_a_player: bool) -> None:
    actions = actions_of(posse.rules)
    for _ in range(allowance(posse.rules, lost_to_a_player=lost_to_a_player)):
        if possible := [slug for slug, action in actions.items() if _can_take(posse, action)]:
            slug = posse.pastime if posse.pastime in possible else rng.choice(possible)
            _take(posse, actions.pop(slug), rng)


def _hurts(posse: Posse, action: DowntimeAction) -> list[tuple[int, Hurt]]:
    return [
        (number, hurt)
        for number, facts in posse.characters.items()
        for hurt in facts.hurts
        if hurt.permanent == (action.needs == "injury")
    ]


def _for_hire(posse: Posse) -> list[str]:
    outlaws = outlaws_of(posse.rules).items()
    return [slug for slug, each in outlaws if hire_price(posse.rules, each) <= posse.cash]


def _can_take(posse: Posse, action: DowntimeAction) -> bool:
    if action.cost + (action.needs == "stake") > posse.cash:
        return False
    if action.is_medical:
        return bool(_hurts(posse, action))
    return action.needs != "outlaw" or bool(_for_hire(posse))


def _take(posse: Posse, action: DowntimeAction, rng: random.Random) -> None:
    rules = posse.rules
    hired = rng.choice(_for_hire(posse)) if action.needs == "outlaw" else ""
    stake = min(posse.cash - action.cost, rules.frontier.most_stake)
    outcome = outcome_of(rules, action, dice.roll(1, rng)[0], stake, rules.creatures.get(hired))
    result = outcome.result
    posse.cash += outcome.money
    if hired or result.surprise or result.rerolls:
        posse.prepared.append(
            Advantage(action.name, rerolls=result.rerolls, surprise=result.surprise, hired=hired)
        )
    if result.kills:
        posse.award(max(posse.cards, key=lambda card: card.kills_into_level).number, result.kills)
    if result.cures:
        number, cured = rng.choice(_hurts(posse, action))
        facts = posse.characters[number]
        left = tuple(hurt for hurt in facts.hurts if hurt is not cured)
        posse.characters[number] = replace(facts, hurts=left)
    _find(posse, result.finds, rng)


def _find(posse: Posse, finds: str, rng: random.Random) -> None:
    """With no map a place is reached at once. A job adds nothing: the board always has one."""
    gear = rng.choice(list(offered(posse.rules.gear))) if finds == "gear" else None
    if finds == "place":
        landmark = rng.choice(list(offered(posse.rules.landmarks).values()))
        posse.cash, gear = posse.cash + landmark.money, landmark.gear
    if gear:
        posse.equip(rng.choice(list(posse.characters)), Piece(0, "gear", gear))
