"""What a posse's ledger should hold, worked out from its facts."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date, timedelta
from typing import NamedTuple

from posses.core.wound_history import History
from posses.models import Adjustment, Outing, Posse, Purchase, Result, Status
from rules.engine.advantages import read_advantages, terms_for
from rules.engine.pay import pay_for, pay_working, tally_pay
from rules.engine.words import counted, listed

_PAY_WORDS = {
    "fighting": "Pay for fighting",
    "win": "Pay for the win",
    "draw": "Pay for the draw",
    "underdog": "Underdog pay",
}


class Due(NamedTuple):
    source: int
    part: str
    amount: int
    text: str
    on: date | None = None


def dues_of(
    posse: Posse, history: History, purchases: Iterable[Purchase], kills: Mapping[int, int]
) -> Iterator[Due]:
    """`kills` are those made in each outing, by its id."""
    yield Due(posse.number, "", posse.starting_cash, "Starting cash")
    settled = {outing.pk for outing in history.outings if outing.status == Status.SETTLED}
    for outing in history.outings:
        made = kills.get(outing.pk, 0)
        for part, amount in pay_for(outing.rules, outing.result, made, outing.steps).items():
            for_kills = f"Pay for {counted(made, 'kill') if made else 'kills'}"
            text = f"{_PAY_WORDS.get(part, for_kills)}: {outing.title}"
            yield Due(outing.number, part, amount * (outing.pk in settled), text, outing.date)
        for part, amount, words in scenario_dues(outing):
            text = f"Pay for {words}: {outing.title}"
            yield Due(outing.number, part, amount * (outing.pk in settled), text, outing.date)
    for ruling in history.adjustments:
        if ruling.kind == Adjustment.Kind.MONEY:
            stands = not ruling.void and (ruling.outing_id is None or ruling.outing_id in settled)
            yield Due(ruling.number, "", ruling.amount * stands, ruling_words(ruling), ruling.date)
    outings = {outing.pk: outing for outing in history.outings}
    up_on = {}
    for casualty in history.casualties:
        if not casualty.void and casualty.appearance.outing_id in settled:
            fall = outings[casualty.appearance.outing_id]
            up_on[casualty.pk] = fall.date + timedelta(days=fall.rules.mounts.revive_days)
    for purchase in purchases:
        # A revival is paid for only while the mount would have been down without it.
        needed = not purchase.casualty_id or purchase.date < up_on.get(
            purchase.casualty_id, date.min
        )
        yield Due(purchase.number, "", purchase.balance * needed, purchase.name)


def scenario_dues(outing: Outing) -> list[tuple[str, int, str]]:
    """Each one's part in the ledger, its amount, and what it is for. A secret is never named."""
    rules, amount, words = outing.rules, 0, "the Objective"
    if objective := rules.objectives.get(outing.objective):
        pay = tally_pay(rules, outing.objective, outing.tallies)
        amount, words = (
            pay.total,
            objective.name + f" ({pay_working(rules, pay)})" * bool(pay.lines),
        )
    private = rules.pay.private_objective_pay if outing.private_met_by else 0
    claims = terms_for(read_advantages(outing.advantages), "pay")
    return [
        ("objective", amount, words),
        ("private", private, "the private objective"),
        ("job", outing.reward * (outing.result == Result.WIN), "the job"),
        ("claims", sum(pay for pay, _ in claims), listed(name for _, name in claims) or "claims"),
    ]


def ruling_words(ruling: Adjustment) -> str:
    cause = ruling.cause or ("Reward" if ruling.outing_id else "Game master")
    return f"{cause}: {ruling.reason}"
