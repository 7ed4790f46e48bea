"""Which ready-made posses a rulebook lets anyone found."""

from collections.abc import Iterator, Mapping

from rules.engine.facts import Piece
from rules.engine.items import ItemCard, carry_problems, item_card
from rules.engine.posses import recruit_cost, size_problems, stable_problems
from rules.engine.rulebook import Rules, offered
from rules.engine.schema.base import Entry
from rules.engine.schema.entries import ReadyCharacter, ReadyPosse
from rules.engine.words import money


def legal_posses(rules: Rules) -> dict[str, ReadyPosse]:
    plans = offered(rules.ready_posses)
    return {slug: plan for slug, plan in plans.items() if not plan_problems(rules, plan)}


def wanted_by(plan: ReadyCharacter) -> list[tuple[str, str]]:
    """The kind and slug of each item."""
    wanted = [("weapon", slug) for slug in plan.weapons] + [("gear", slug) for slug in plan.gear]
    return wanted + ([("armor", plan.armor)] if plan.armor else [])


def plan_problems(rules: Rules, plan: ReadyPosse) -> list[str]:
    if missing := [problem for each in plan.characters for problem in _not_offered(rules, each)]:
        return list(dict.fromkeys(missing))
    problems = size_problems(rules, len(plan.characters))
    cost = mounts = 0
    for place, each in enumerate(plan.characters):
        cost += recruit_cost(rules, ever_recruited=place, has_fought=False)
        carried: list[ItemCard] = []
        for kind, slug in wanted_by(each):
            item = item_card(rules, Piece(0, kind, slug))
            if carry_problems(rules, 0, carried, item):
                problems.append(f"{each.name} cannot carry the {item.name}.")
            carried.append(item)
            cost += item.entry.price
        if each.mount:
            mounts += 1
            cost += rules.breeds[each.mount].price
            problems += stable_problems(rules, place + 1, mounts)
        trait = rules.traits.get(each.trait or "")
        if trait and (trait.level > 1 or trait.requires or not rules.levels.starting_traits):
            problems.append(f"{each.name} cannot start with {trait.name}.")
    if cost > (cash := rules.posse.starting_cash):
        problems.append(f"It costs {money(cost)}, and a posse starts with {money(cash)}.")
    return list(dict.fromkeys(problems))


def _not_offered(rules: Rules, plan: ReadyCharacter) -> Iterator[str]:
    wanted: list[tuple[Mapping[str, Entry], str | None]] = [
        (rules.allegiances, plan.allegiance if rules.posse.allegiances else None),
        (rules.traits, plan.trait),
        (rules.breeds, plan.mount),
        *((rules.items(kind), slug) for kind, slug in wanted_by(plan)),
    ]
    for table, slug in wanted:
        if slug and slug not in table:
            yield f'"{slug}" is not in these rules.'
        elif slug and table[slug].retired:
            yield f"{table[slug].name} is retired."
