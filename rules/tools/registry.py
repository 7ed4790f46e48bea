"""Every tool, in the order of the index."""

from rules.tools.attack import AttackTool
from rules.tools.break_test import BreakTestTool
from rules.tools.carry import CarryTool
from rules.tools.downtime import DowntimeTool
from rules.tools.injury import InjuryTool
from rules.tools.level import LevelTool
from rules.tools.move import MoveTool
from rules.tools.odds import OddsTool
from rules.tools.opposition import OppositionTool
from rules.tools.scenario import ScenarioTool
from rules.tools.skill import SkillTool
from rules.tools.surprise import SurpriseTool
from rules.tools.tool import Tool
from rules.tools.track import TrackTool
from rules.tools.travel import TravelTool
from rules.tools.underdog import UnderdogTool

_ALL: list[type[Tool]] = [
    *(AttackTool, OddsTool, TrackTool, BreakTestTool, SkillTool, SurpriseTool, MoveTool),
    *(ScenarioTool, InjuryTool, LevelTool, UnderdogTool, CarryTool, TravelTool),
    *(OppositionTool, DowntimeTool),
]
TOOLS = {tool.slug: tool for tool in _ALL}
