from typing import Any

from rules.engine.characters import skill_target
from rules.engine.dice import SIDES, Faces, roll
from rules.tools.tool import Answer, Tool
from trailboss.web.forms import WholeNumber

_MOST = 30


class SkillTool(Tool):
    slug = "skill"
    title = "Skill check"
    about = "Climb, lift, swim or pick a lock."
    topic = "combat"
    rolls = True

    skill = WholeNumber("Skill", 0, SIDES)
    modifier = WholeNumber(
        "Added to the roll by Wounds, traits and gear", -_MOST, _MOST, required=False
    )
    check = WholeNumber("The D12", 1, SIDES)

    def roll(self, given: dict[str, Any]) -> dict[str, Faces]:
        return {"check": roll(1)}

    def answer(self, given: dict[str, Any]) -> Answer:
        target = skill_target(self.rules, given["skill"], [(given["modifier"] or 0, "modifier")])
        return Answer(
            {"needed": target.value, "passed": given["check"] >= target.value},
            {"target": target, "check": [given["check"]]},
        )
