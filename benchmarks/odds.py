"""An attack's exact odds, with nothing cached."""

from functools import partial

from benchmarks.harness import timed
from rules.engine.attacks import Attack, Plan, plan_attack
from rules.engine.odds import _odds, odds_of
from rules.engine.rulebook import Rules, default_rules


def _afresh(rules: Rules, plan: Plan) -> None:
    _odds.cache_clear()
    odds_of(rules, plan)


def run() -> None:
    rules = default_rules()
    print("dice      ms")
    for dice in (4, 10, 30):
        weapon = rules.weapons["plasma-gatling"].model_copy(update={"attacks": dice})
        plan = plan_attack(rules, Attack(weapon, "medium"), 7)
        print(f"{dice:4} {timed(partial(_afresh, rules, plan)).milliseconds:7.2f}")
