from dataclasses import asdict
from typing import Any

from rules.engine.underdogs import bonus_for, gaps_of, steps_for
from rules.tools.tool import Answer, Tool
from trailboss.web.forms import WholeNumber

_HIGHEST_RATING = 100_000


class UnderdogTool(Tool):
    slug = "underdog"
    title = "Underdog bonus"
    about = "What the weaker side gets, from two ratings."
    topic = "underdogs"

    rating = WholeNumber("Your side's rating ($)", 0, _HIGHEST_RATING)
    opponent = WholeNumber("The strongest opposing side's rating ($)", 0, _HIGHEST_RATING)

    def answer(self, given: dict[str, Any]) -> Answer:
        ratings = given["rating"], given["opponent"]
        bonus = bonus_for(self.rules, steps_for(self.rules, *ratings))
        return Answer(asdict(bonus), {"gap": gaps_of(ratings)[0], "gains": bonus.words})
