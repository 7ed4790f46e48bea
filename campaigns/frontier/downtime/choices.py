"""Each downtime action as a posse could take it now."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.models.frontier import Downtime
from posses.core.cards import PosseCard
from rules.engine import downtime
from rules.engine.items import money_problems
from rules.engine.schema.frontier import DowntimeAction
from rules.engine.words import counted, money


@dataclass(frozen=True, slots=True)
class Choice:
    slug: str
    action: DowntimeAction
    # From each value of what the player chooses to its label.
    options: dict[str, str]
    # Why it cannot be taken. Blank if it can.
    obstacle: str
    # The die of an undone try, which stands.
    die: int | None


def _options(card: PosseCard, action: DowntimeAction) -> dict[str, str]:
    rules = card.rules
    if action.needs == "stake":
        most = min(rules.frontier.most_stake, card.cash - action.cost)
        # A long list would not fit a phone.
        stakes = dict.fromkeys([*range(1, most + 1, max(most // 20, 1)), most] if most > 0 else [])
        return {str(stake): f"Stake {money(stake)}" for stake in stakes}
    if action.needs == "character":
        return {
            str(each.number): f"{each.name}, {counted(each.facts.kills, 'kill')}"
            for each in card.characters
        }
    if action.needs == "outlaw":
        prices = {
            s: (e, downtime.hire_price(rules, e)) for s, e in downtime.outlaws_of(rules).items()
        }
        return {
            slug: f"{outlaw.name}, {money(price)}: {outlaw.hp} HP, AR {outlaw.armor}"
            for slug, (outlaw, price) in prices.items()
            if price + action.cost <= card.cash
        }
    return {
        str(each.hurt.source): f"{member.name}: {each.name}"
        for member in card.roster
        for each in member.hurts
        if action.is_medical and each.hurt.permanent == (action.needs == "injury")
    }


_NOTHING_TO_CHOOSE = {
    "stake": "The posse has no money to stake.",
    "outlaw": "The posse cannot afford any outlaw.",
    "wound": "Nobody has a Wound.",
    "injury": "Nobody has an Injury.",
}


def choices_for(card: PosseCard, rows: Sequence[Downtime], away: str) -> dict[str, Choice]:
    """`rows` are its actions since its last battle, undone ones too. `away` bars the Doctor."""
    actions, choices = downtime.actions_of(card.rules), {}
    taken = [row.action for row in rows if not row.void]
    # Surgery is the Doctor's too.
    doctored = any(actions[slug].is_medical for slug in taken if slug in actions)
    for slug, action in actions.items():
        options = _options(card, action)
        obstacles = [
            "Two actions must be different ones."
            * (slug in taken or (doctored and action.is_medical)),
            _NOTHING_TO_CHOOSE.get(action.needs, "") * (not options),
            away * action.is_medical,
            *(money_problems(card.cash, action.cost) if action.cost else []),
        ]
        die = next((row.die for row in rows if row.action == slug and row.die), None)
        choices[slug] = Choice(slug, action, options, next(filter(None, obstacles), ""), die)
    return choices
