"""A scenario's briefing, and the words for its parts."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import template

from rules.engine.rulebook import Rules
from rules.engine.scenarios import Scenario
from rules.pages import briefing as words

register = template.Library()
for _filter in (words.round_limit, words.tally_worth, words.showdown_limits):
    register.filter(_filter)
for _tag in (words.creature_words, words.feature_effects):
    register.simple_tag(_tag)


@register.inclusion_tag("rules/scenarios/briefing.html")
def briefing(
    rules: Rules, scenario: Scenario, sides: Mapping[int, str] | Sequence[str] = (), story: str = ""
) -> dict[str, Any]:
    """`sides` names those that take a zone, in order or by position. `story` is a job's own."""
    names = sides if isinstance(sides, Mapping) else dict(enumerate(sides))
    return {"rules": rules, "briefing": words.briefing_of(rules, scenario, names), "story": story}
