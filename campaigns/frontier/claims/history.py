"""Each time that a claim was fought over or changed hands, in words."""

from datetime import date
from typing import NamedTuple

from campaigns.frontier.claims.holders import ClaimRecord, load_record
from campaigns.models import Battle
from campaigns.models.frontier import Challenge, Claim, Handover
from posses.core.figure_cache import CachedFigure
from posses.models import Posse, World
from rules.engine.claims import Handed, Step
from rules.engine.words import capital, sentence
from trailboss.grouping import grouped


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


class Story(NamedTuple):
    claim: Claim
    chapters: list[Chapter]
    # How often running its holder has declined to fight for it.
    declines: int
    # A posse's number, or 0.
    holder: int
    # What came of each event, by its `at`. A claim given up to take this one is part of that.
    outcomes: dict[int, str]
    # What has yet to be decided.
    battle: Battle | None
    waiting: list[Challenge]


def _story_of(world: World, claim: int, posses: dict[int, Posse] | None = None) -> Story:
    record = load_record(world, posses)
    if (row := record.claims.get(claim)) is None:
        raise Claim.DoesNotExist
    holdings = record.holdings
    events = grouped(holdings.steps, lambda step: step.event.at)
    outcomes = {
        at: " ".join(step_words(record, each) for each in steps)
        for at, steps in events.items()
        if steps[0].claim == claim
    }
    return Story(
        row,
        history_of(record, claim),
        holdings.declines[claim],
        holdings.holders.get(claim, 0),
        outcomes,
        next((each for each in record.open_battles if each.claim_id == row.pk), None),
        [each for each in record.waiting if each.claim_id == row.pk],
    )


STORY = CachedFigure("claims", _story_of)
