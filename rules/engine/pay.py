"""What a battle earns."""

from rules.engine.rulebook import Rules
from rules.engine.underdogs import bonus_for


def pay_for(rules: Rules, result: str, kills: int, steps: int) -> dict[str, int]:
    """A posse's pay in its parts. `kills` are those made in the battle: no others pay."""
    return {
        "fighting": rules.pay.fighting,
        "win": rules.pay.win if result == "win" else 0,
        "draw": rules.pay.draw if result == "draw" else 0,
        "kills": rules.pay.per_kill * kills,
        "underdog": bonus_for(rules, steps).pay,
    }
