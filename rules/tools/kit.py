"""Every tool, in the order of the index."""

from rules.tools.carry import CarryTool
from rules.tools.injury import InjuryTool
from rules.tools.level import LevelTool
from rules.tools.tool import Tool
from rules.tools.underdog import UnderdogTool

_ALL: list[type[Tool]] = [InjuryTool, LevelTool, UnderdogTool, CarryTool]
TOOLS = {tool.slug: tool for tool in _ALL}
