from typing import Any

from rules.charts import bar_chart
from rules.engine.odds import odds_of
from rules.tools.aiming import AimingTool
from rules.tools.tool import Answer


class OddsTool(AimingTool):
    slug = "odds"
    title = "Odds of an attack"
    about = "The exact chance of each amount of damage, and of a reload."

    def answer(self, given: dict[str, Any]) -> Answer:
        plan = self.plan(given)
        odds = odds_of(self.rules, plan)
        # Amounts that cannot come up keep their place, so that the axis is even.
        amounts = range(max(odds.damage) + 1)
        percents = [float(odds.damage.get(amount, 0) * 100) for amount in amounts]
        chart = bar_chart([str(amount) for amount in amounts], [percents], "%")
        rows = [(each, chance, odds.at_least(each)) for each, chance in odds.damage.items()]
        return Answer(
            {
                "expected_damage": float(odds.expected_damage),
                "reload_chance": float(odds.reload_chance),
                "damage": {str(amount): float(chance) for amount, chance in odds.damage.items()},
            },
            {"plan": plan, "odds": odds, "rows": rows, "chart": chart},
        )
