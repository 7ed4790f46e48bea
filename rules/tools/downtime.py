from typing import Any

from rules.engine.dice import Faces, require_count, roll
from rules.engine.downtime import outcome_of, result_words
from rules.engine.jobs import filled_in
from rules.engine.schema.base import MAX_PRICE
from rules.fields import DiceField
from rules.tools.fields import Named
from rules.tools.tool import Answer, Tool
from trailboss.web.forms import WholeNumber


class DowntimeTool(Tool):
    slug = "downtime"
    title = "Downtime"
    about = "What a posse gets for its action between battles."
    topic = "downtime"
    also_reads = ("frontier",)
    rolls = True

    action = Named("Downtime action", lambda rules: rules.downtime_actions)
    check = DiceField("The D12, where one is rolled")
    stake = WholeNumber("The stake, for Cards ($)", 0, MAX_PRICE, required=False)

    def roll(self, given: dict[str, Any]) -> dict[str, Faces]:
        return {"check": roll(1)} if "action" in given and given["action"].is_rolled else {}

    def answer(self, given: dict[str, Any]) -> Answer:
        action, faces = given["action"], given["check"]
        if action.is_rolled:
            require_count(faces, 1, "check")
        outcome = outcome_of(self.rules, action, faces[0] if faces else None, given["stake"])
        result = outcome.result
        who = "outlaw" if action.needs == "outlaw" else "Your character"
        return Answer(
            {
                "money": outcome.money,
                "kills": result.kills,
                "surprise": result.surprise,
                "rerolls": result.rerolls,
            },
            {
                "action": action,
                "faces": faces * action.is_rolled,
                "gives": result_words(action, result),
                "story": filled_in(result.story, posse="Your posse", who=who),
            },
        )
