"""What a battle earns."""

from rules.engine.rulebook import Rules
from rules.engine.scenarios import ObjectivePay, Scenario, Tallies, objective_pay
from rules.engine.underdogs import bonus_for
from rules.engine.words import money


def pay_for(rules: Rules, result: str, kills: int, steps: int) -> dict[str, int]:
    """A posse's pay in its parts. `kills` are those made in the battle: no others pay."""
    return {
        "fighting": rules.pay.fighting,
        "win": rules.pay.win if result == "win" else 0,
        "draw": rules.pay.draw if result == "draw" else 0,
        "kills": rules.pay.per_kill * kills,
        "underdog": bonus_for(rules, steps).pay,
    }


def tally_pay(rules: Rules, objective: str, tallies: Tallies) -> ObjectivePay:
    """For a posse's own record, which holds just the tallies that its side's role may score."""
    entry = rules.objectives.get(objective)
    firsts = [each.key for each in entry.tallies if each.role == "first_role"] if entry else []
    side = 0 if any(key in tallies for key in firsts) else 1
    return objective_pay(rules, Scenario(objective=objective, role_side=0), side, tallies)


def pay_working(rules: Rules, pay: ObjectivePay) -> str:
    """Such as "Eggs: 5 at $2, held to the most of $8"."""
    lines = [f"{tally.name}: {count} at {money(tally.pay)}" for tally, count in pay.lines]
    cap = f", held to the most of {money(rules.pay.most_scenario_pay)}"
    return "; ".join(lines) + cap * pay.capped
