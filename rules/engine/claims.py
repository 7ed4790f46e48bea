"""Who holds each claim, from what happened. Posses and claims go by number, and 0 is nobody."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules.engine.advantages import Advantage
from rules.engine.rulebook import Rules, offered


class Holding(NamedTuple):
    number: int
    name: str
    kind: str


@dataclass(frozen=True, slots=True)
class Fought:
    """A settled battle for a claim. Its defender is 0 if the claim was guarded."""

    at: int
    claim: int
    challenger: int
    defender: int
    won: bool
    gives_up: int = 0


@dataclass(frozen=True, slots=True)
class Declined:
    at: int
    claim: int
    challenger: int
    defender: int
    gives_up: int = 0


@dataclass(frozen=True, slots=True)
class Handed:
    at: int
    claim: int
    to: int


Event = Fought | Declined | Handed
How = Literal["won", "kept", "lapsed", "declined", "forfeited", "handed", "given_up"]


class Step(NamedTuple):
    """What an event did to one claim."""

    event: Event
    claim: int
    how: How
    was: int
    now: int


@dataclass(slots=True)
class Holdings:
    steps: list[Step] = field(default_factory=list)
    # The longest held comes first.
    holders: dict[int, int] = field(default_factory=dict)
    # How often running each claim's holder has declined to fight for it.
    declines: defaultdict[int, int] = field(default_factory=lambda: defaultdict(int))

    def held_by(self, posse: int) -> list[int]:
        return [claim for claim, holder in self.holders.items() if holder == posse]

    def held_at(self, posse: int, at: int) -> list[int]:
        then = {step.claim: step.now for step in self.steps if step.event.at < at}
        return sorted(claim for claim, holder in then.items() if holder == posse)

    def _note(self, event: Event, claim: int, how: How, to: int | None = None) -> None:
        was = self.holders.get(claim, 0)
        if to is not None:
            self.holders.pop(claim, None)
            self.holders |= {claim: to} if to else {}
            self.declines[claim] = 0
        self.steps.append(Step(event, claim, how, was, self.holders.get(claim, 0)))

    def _pass(self, event: Event, how: How, to: int, most: int) -> None:
        others = [each for each in self.held_by(to) if each != event.claim]
        self._note(event, event.claim, how, to)
        if len(others) >= most:
            chosen = 0 if isinstance(event, Handed) else event.gives_up
            self._note(event, chosen if chosen in others else others[0], "given_up", 0)

    def play(self, event: Event, most: int, declines: int) -> None:
        if isinstance(event, Handed):
            self._pass(event, "handed", event.to, most)
        elif self.holders.get(event.claim, 0) != event.defender:
            self._note(event, event.claim, "lapsed")
        elif isinstance(event, Declined):
            self.declines[event.claim] += 1
            if self.declines[event.claim] >= declines:
                self._pass(event, "forfeited", event.challenger, most)
            else:
                self._note(event, event.claim, "declined")
        elif event.won:
            self._pass(event, "won", event.challenger, most)
        else:
            self.declines[event.claim] = 0
            self._note(event, event.claim, "kept")


def holdings_after(events: Iterable[tuple[Event, Rules]]) -> Holdings:
    """Each event comes with the rules of its time, so that a house rule rewrites no history."""
    holdings = Holdings()
    for event, rules in sorted(events, key=lambda each: each[0].at):
        holdings.play(event, rules.frontier.most_claims, rules.frontier.declines)
    return holdings


def has_claims(rules: Rules) -> bool:
    return rules.frontier.claims and bool(offered(rules.claim_kinds))


def advantage_of(rules: Rules, claim: Holding) -> Advantage:
    kind = rules.claim_kinds.get(claim.kind)
    given = {kind.gives: kind.amount} if kind else {}
    pay, rerolls, surprise, injury = (
        given.get(name, 0) for name in ("pay", "rerolls", "surprise", "injury")
    )
    return Advantage(claim.name, pay, rerolls, surprise, injury, claim=claim.number)


def advantages_of(rules: Rules, claims: Sequence[Holding]) -> list[Advantage]:
    """Pay stacks. Of claims that give the same other thing, only the best counts."""
    best: dict[object, Advantage] = {}
    known = [each for each in claims if each.kind in rules.claim_kinds and has_claims(rules)]
    for claim in sorted(known, key=lambda each: -rules.claim_kinds[each.kind].amount):
        gives = rules.claim_kinds[claim.kind].gives
        best.setdefault(claim.number if gives == "pay" else gives, advantage_of(rules, claim))
    return sorted(best.values(), key=lambda each: each.claim)
