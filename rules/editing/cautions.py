"""What a club should know of its rules, though nothing stops it publishing them."""

from collections.abc import Iterator

from rules.editing.references import named_by
from rules.editing.shape import ROLLED_TABLES, TABLES, live, plain, singular, title_of
from rules.engine.dice import SIDES
from rules.engine.ready import plan_problems
from rules.engine.rulebook import Rules, offered
from rules.engine.words import listed


def cautions_for(rules: Rules) -> list[str]:
    return [*_ready_posses(rules), *_retired_in_use(rules), *_dice(rules)]


def _ready_posses(rules: Rules) -> Iterator[str]:
    for plan in offered(rules.ready_posses).values():
        if problems := plan_problems(rules, plan):
            told = " ".join(problems)
            yield f"The ready-made posse {plan.name} is not offered under these rules. {told}"


def _retired_in_use(rules: Rules) -> Iterator[str]:
    data = plain(rules)
    for name in ("objectives", "features", "showdowns"):
        for entry in live(data[name]).values():
            used = (data[table][slug] for table, slug in named_by(TABLES[name], entry))
            if retired := [each["name"] for each in used if each.get("retired")]:
                user = f"The {singular(title_of(Rules, name))} {entry['name']}"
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
