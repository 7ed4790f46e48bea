from dataclasses import asdict
from typing import Any

from rules.engine.levels import gains_at, kills_to_reach, level_for
from rules.tools.tool import Answer, Tool
from trailboss.web.forms import WholeNumber

_MOST_KILLS = 100_000


class LevelTool(Tool):
    slug = "level"
    title = "Level from kills"
    about = "A character's level, and all that it has brought."
    topic = "levels"
    live = True

    kills = WholeNumber("Kills", 0, _MOST_KILLS)

    def answer(self, given: dict[str, Any]) -> Answer:
        level = level_for(self.rules, given["kills"])
        to_next = kills_to_reach(self.rules, level + 1, given["kills"])
        return Answer(asdict(gains_at(self.rules, level)), {"to_next": to_next})
