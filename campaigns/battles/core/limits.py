"""How large a battle may be. One that is already over a limit may stay so, but not grow."""

from collections.abc import Iterator

from campaigns.battles.core.lineup import Lineup
from campaigns.models import Battle

MOST_MODELS = 150
MOST_OF_A_KIND = 30
HIGHEST_RATING = 100_000
REPORT_LENGTH = 10_000


def herd_problems(head: int) -> Iterator[str]:
    if not 1 <= head <= MOST_OF_A_KIND:
        yield f"A side takes 1 to {MOST_OF_A_KIND} creatures of a kind at a time."


def crowd_problems(models: int) -> Iterator[str]:
    if models > MOST_MODELS:
        yield (
            f"A battle holds at most {MOST_MODELS} models, and this would make {models}. "
            f"Leave out {models - MOST_MODELS}."
        )


def limit_problems(
    lineup: Lineup, battle: Battle | None = None, old: Lineup | None = None
) -> Iterator[str]:
    """`old` is the line-up that this one replaces, if it is an edit."""
    if old is None or lineup.models > old.models:
        yield from crowd_problems(models_in(lineup, battle))
    before = {side.position: side.row for side in old.sides} if old else {}
    most_steps = lineup.rules.underdog.max_steps
    for side in (each.row for each in lineup.sides):
        was = before.get(side.position)
        for slug, head in side.creatures.items():
            if was is None or was.creatures.get(slug) != head:
                yield from herd_problems(head)
        if not 0 <= side.outsider_rating <= max(HIGHEST_RATING, was.outsider_rating if was else 0):
            yield f"An opponent's rating runs from $0 to ${HIGHEST_RATING:,}."
        steps = side.steps_override
        if steps not in (None, was and was.steps_override, *range(most_steps + 1)):
            yield f"Underdog steps run from 0 to {most_steps}."


def models_in(lineup: Lineup, battle: Battle | None) -> int:
    """With the creatures that were added at the table."""
    if battle is None or battle.pk is None:
        return lineup.models
    added = battle.events.filter(void=False, data__kind="creatures").values_list("data", flat=True)
    return lineup.models + sum(event["head"] for event in added)
