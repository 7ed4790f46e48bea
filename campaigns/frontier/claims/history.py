"""Each time that a claim was fought over or changed hands, in words."""

from datetime import date
from typing import NamedTuple

from campaigns.frontier.claims.holders import ClaimRecord
from campaigns.models import Battle
from campaigns.models.frontier import Handover
from rules.engine.claims import Handed, Step
from rules.engine.words import capital, sentence


class Chapter(NamedTuple):
    date: date
    text: str
    url: str


def step_words(record: ClaimRecord, step: Step) -> str:
    event, name = step.event, record.claims[step.claim].name
    was, now, cause = record.name_of(step.was), record.name_of(step.now), record.causes[event.at]
    if step.how == "given_up":
        return f"{capital(was)} gave up {name}, to take another."
    if isinstance(event, Handed):
        reason = sentence(cause.reason) if isinstance(cause, Handover) else ""
        return f"{name} {f'passed to {now}' if step.now else 'was left to its guards'}. {reason}"
    rival, keeper = record.name_of(event.challenger), was if step.was else "its guards"
    return capital(
        {
            "won": f"{rival} took {name} from {keeper}.",
            "kept": f"{rival} failed to take {name} from {keeper}.",
            "lapsed": f"The stake of {rival} lapsed: the defender no longer held {name}.",
            "declined": f"{was} declined to fight {rival} for {name}.",
            "forfeited": f"{was} declined again, and forfeited {name} to {rival}.",
        }[step.how]
    )


def history_of(record: ClaimRecord, claim: int) -> list[Chapter]:
    """The latest first."""
    chapters = []
    for step in reversed(record.holdings.steps):
        if step.claim == claim:
            cause = record.causes[step.event.at]
            url = cause.get_absolute_url() if isinstance(cause, Battle) else ""
            chapters.append(Chapter(cause.date, step_words(record, step), url))
    return chapters
