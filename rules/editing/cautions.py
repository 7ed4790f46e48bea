"""What a club should know of its rules, though nothing stops it publishing them."""

from collections.abc import Iterator

from rules.editing.shape import ROLLED_TABLES, title_of
from rules.engine.dice import SIDES
from rules.engine.ready import plan_problems
from rules.engine.rulebook import Rules, offered
from rules.engine.schema.base import Entry
from rules.engine.words import listed


def cautions_for(rules: Rules) -> list[str]:
    return [*_ready_posses(rules), *_retired_in_use(rules), *_dice(rules)]


def _ready_posses(rules: Rules) -> Iterator[str]:
    for plan in offered(rules.ready_posses).values():
        if problems := plan_problems(rules, plan):
            told = " ".join(problems)
            yield f"The ready-made posse {plan.name} is not offered under these rules. {told}"


def _retired_in_use(rules: Rules) -> Iterator[str]:
    uses: list[tuple[str, list[Entry]]] = [
        (f"The Feature {each.name}", [rules.creatures[group.creature] for group in each.creatures])
        for each in offered(rules.features).values()
    ]
    for showdown in offered(rules.showdowns).values():
        parts: list[Entry] = [
            rules.deployments[showdown.deployment],
            rules.objectives[showdown.objective],
            *(rules.features[slug] for slug in showdown.features),
            *(rules.creatures[group.creature] for group in showdown.opposition),
        ]
        uses.append((f"The Showdown {showdown.name}", parts))
    for user, used in uses:
        if retired := [entry.name for entry in used if entry.retired]:
            yield f"{user} still plays with what is retired: {listed(retired)}."


def _dice(rules: Rules) -> Iterator[str]:
    for name in ROLLED_TABLES:
        count, title = len(offered(getattr(rules, name))), title_of(Rules, name)
        if count > SIDES**2:
            yield f"With {count} {title}, some can be chosen but never rolled."
        elif count > SIDES:
            yield f"With {count} {title}, rolling one takes two D12. With {SIDES} it takes one."
        elif count and SIDES % count:
            yield f"With {count} {title} on a D12, some come up more often than others."
