"""Attacks whose hits the player counts, so that the table never sees the faces."""

from collections.abc import Sequence
from itertools import pairwise

from rules.engine.attacks import Plan, Strike, damage_for
from rules.engine.dice import SIDES
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules
from rules.engine.words import counted, listed


def _misses(plan: Plan, *, empty: bool) -> int:
    """The dice that are known to have missed: the 1s that emptied the gun."""
    return plan.reload_ones if empty and plan.needed.value > 1 else 0


def possible_hits(rules: Rules, plan: Plan, *, empty: bool = False) -> list[int]:
    """Each number of hits that the dice can show."""
    dice, needed = plan.dice.value - _misses(plan, empty=empty), plan.needed.value
    worths = {rules.combat.critical_hits, *[1] * (needed < SIDES), *[0] * (needed > 1)}
    totals = {0}
    for _ in range(dice):
        totals = {total + worth for total in totals for worth in worths}
    return sorted(totals)


def can_run_empty(plan: Plan) -> bool:
    return 0 < plan.reload_ones <= plan.dice.value


def _one_throw(
    rules: Rules, plans: Sequence[Plan], hits: Sequence[int], twelves: int, empty: bool
) -> bool:
    """Whether a throw with this many 12s could give all of a Blast's counts."""
    dice, twelves_score = plans[0].dice.value - twelves, twelves * rules.combat.critical_hits
    # From a number needed to how many of the other dice reach it: all reach 1, and none 12.
    reaching = {1: dice, SIDES: 0}
    for plan, count in zip(plans, hits, strict=True):
        others = count - twelves_score
        if reaching.setdefault(plan.needed.value, others) != others:
            return False
        if others > dice - _misses(plan, empty=empty):
            return False
    return all(reaching[low] >= reaching[high] for low, high in pairwise(sorted(reaching)))


def strikes(
    rules: Rules, plans: Sequence[Plan], hits: Sequence[int], *, empty: bool
) -> list[Strike]:
    """One for each target. Counts that no throw of these dice could give are refused."""
    if len(hits) != len(plans):
        raise Refusal("Count the hits against each target.", field="hits")
    if empty and not can_run_empty(plans[0]):
        raise Refusal("This attack cannot leave the weapon empty.", field="empty")
    for plan, count in zip(plans, hits, strict=True):
        possible = possible_hits(rules, plan, empty=empty)
        if count not in possible:
            misses = _misses(plan, empty=empty)
            ones = f", with {misses} showing a 1," if misses else ""
            raise Refusal(
                f"{plan.dice.value} D12 needing {plan.needed.value}{ones} cannot score "
                f"{counted(count, 'hit')}. A 12 counts as {rules.combat.critical_hits}, "
                f"and the most is {possible[-1]}.",
                field="hits",
            )
    if not any(_one_throw(rules, plans, hits, n, empty) for n in range(plans[0].dice.value + 1)):
        counts = sorted({(plan.needed.value, n) for plan, n in zip(plans, hits, strict=True)})
        scored = listed(f"{counted(n, 'hit')} needing {needed}" for needed, n in counts)
        raise Refusal(f"The same dice cannot score {scored}. Count them again.", field="hits")
    return [
        Strike(count, damage_for(rules, plan.damage.value, count), empty)
        for plan, count in zip(plans, hits, strict=True)
    ]


def hits_by_target(plans: Sequence[Plan], by_needed: dict[int, int]) -> tuple[int, ...]:
    """From the hits at each number needed."""
    needs = sorted({plan.needed.value for plan in plans})
    if missing := [needed for needed in needs if needed not in by_needed]:
        raise Refusal(f"Count the hits needing {missing[0]} too.", field="hits")
    return tuple(by_needed[plan.needed.value] for plan in plans)
