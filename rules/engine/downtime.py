"""What a posse does between battles."""

from dataclasses import dataclass

from rules.engine.dice import SIDES
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules, offered
from rules.engine.schema.entries import Creature
from rules.engine.schema.frontier import DowntimeAction, DowntimeResult, row_for, with_faces
from rules.engine.words import counted, listed, money

_FINDS = {"job": "a job of your own", "place": "a hidden place", "gear": "a piece of gear"}


@dataclass(frozen=True, slots=True)
class DowntimeOutcome:
    result: DowntimeResult
    # With the action's cost taken off.
    money: int


def actions_of(rules: Rules) -> dict[str, DowntimeAction]:
    return {
        slug: action
        for slug, action in offered(rules.downtime_actions).items()
        if rules.frontier.downtime and (action.needs != "injury" or rules.frontier.surgery)
    }


def allowance(rules: Rules, *, lost_to_a_player: bool) -> int:
    return rules.frontier.actions_after_loss if lost_to_a_player else rules.frontier.actions


def outlaws_of(rules: Rules) -> dict[str, Creature]:
    outlaws = [each for each in offered(rules.creatures).items() if each[1].outlaw]
    return dict(sorted(outlaws, key=lambda each: each[1].rating))


def hire_price(rules: Rules, outlaw: Creature) -> int:
    """House: rounded up."""
    return -(-outlaw.rating * rules.frontier.hire_percent // 100)


def outcome_of(
    rules: Rules,
    action: DowntimeAction,
    face: int | None,
    stake: int | None = None,
    outlaw: Creature | None = None,
) -> DowntimeOutcome:
    if action.is_rolled and face is None:
        raise Refusal(f"{action.name} takes a D12.", field="check")
    most = rules.frontier.most_stake
    if action.needs == "stake" and not 1 <= (stake or 0) <= most:
        raise Refusal(f"Stake $1 to {money(most)}.", field="stake")
    result = row_for(action.results, face or SIDES)
    hire = hire_price(rules, outlaw) if outlaw and action.needs == "outlaw" else 0
    return DowntimeOutcome(result, result.money + result.stakes * (stake or 0) - action.cost - hire)


def result_words(action: DowntimeAction, result: DowntimeResult) -> str:
    stakes = {-1: "lose the stake", 1: "win as much again"}
    parts = [
        (result.money, money(result.money)),
        (result.stakes, stakes.get(result.stakes, f"win {result.stakes} times as much")),
        (result.kills, counted(result.kills, "awarded kill")),
        (result.surprise, f"+{result.surprise} to surprise"),
        (result.rerolls, counted(result.rerolls, "re-roll")),
        (result.cures, "one Wound heals" if action.needs == "wound" else "one Injury is cured"),
        (action.needs == "outlaw", "an outlaw rides along"),
        (result.finds in _FINDS, _FINDS.get(result.finds, "")),
    ]
    later = " in the next battle" * bool(
        result.surprise or result.rerolls or action.needs == "outlaw"
    )
    return (listed(text for amount, text in parts if amount) or "nothing") + later


def odds_of(action: DowntimeAction, *, places: bool = True) -> list[tuple[str, str]]:
    """The faces and what they give. Neighbours that differ only in their story are one.

    Where there are no `places`, a rumor of one is a job instead.
    """
    results = [
        each.model_copy(update={"finds": "job"}) if each.finds == "place" and not places else each
        for each in action.results
    ]
    words = [result_words(action, each) for each in results]
    last = [
        result
        for result, told, following in zip(results, words, [*words[1:], ""], strict=True)
        if told != following
    ]
    return [(faces, result_words(action, result)) for faces, result in with_faces(last)]
