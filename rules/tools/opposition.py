from typing import Any

from rules.engine.dice import Faces, require_count, roll
from rules.engine.opposition import budget_for, rating_of_band, sized
from rules.engine.refusal import Refusal
from rules.engine.rulebook import offered
from rules.engine.scenarios import dice_for, pick
from rules.engine.schema.frontier import THREATS
from rules.fields import DiceField
from rules.tools.fields import Word
from rules.tools.tool import Answer, Tool
from trailboss.web.forms import WholeNumber

_HIGHEST_RATING = 100_000


class OppositionTool(Tool):
    slug = "opposition"
    title = "Opposition"
    about = "Roll a band of foes, and size it to your posse."
    topic = "opposition"
    also_reads = ("frontier", "creatures")
    rolls = True

    rating = WholeNumber("The takers' rating ($)", 0, _HIGHEST_RATING)
    threat = Word("Threat", {each: each.title() for each in THREATS}, initial="fair")
    check = DiceField("The D12 for the band")

    def roll(self, given: dict[str, Any]) -> dict[str, Faces]:
        return {"check": roll(dice_for(len(offered(self.rules.bands))))}

    def answer(self, given: dict[str, Any]) -> Answer:
        rules, bands = self.rules, list(offered(self.rules.bands))
        if not bands:
            raise Refusal("These rules have no bands. A game master can add them.", field="check")
        require_count(given["check"], dice_for(len(bands)), "check")
        band, budget = (
            pick(bands, given["check"]),
            budget_for(rules, given["rating"], given["threat"]),
        )
        heads = sized(rules, band, budget)
        return Answer(
            {
                "band": band,
                "budget": budget,
                "rating": rating_of_band(rules, heads),
                "creatures": heads,
            },
            {
                "band": rules.bands[band],
                "faces": given["check"],
                "herds": [(slug, rules.creatures[slug], count) for slug, count in heads.items()],
            },
        )
