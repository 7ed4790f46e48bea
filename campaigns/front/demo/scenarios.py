"""The demo's scenarios, and how its posses fare in them."""

import random
from collections.abc import Iterator
from dataclasses import replace

from campaigns.battles.aftermath import tallying
from campaigns.battles.core import scoring
from campaigns.battles.core.lineup import Lineup
from campaigns.battles.core.private_objectives import dealt_in
from posses.core.cards import PosseCard
from posses.core.seats import Seat
from rules.engine import scenarios
from rules.engine.dice import SIDES
from rules.engine.rulebook import Rules, offered
from rules.engine.scenarios import Fielded, Scenario

# The battle that is left under way.
TONIGHT = Scenario("edge", "nest-raid", ("dust-storm",), private=True)
_SHOWDOWN_EVERY = 5
# For a tally that has no most.
_USUAL_COUNT = 2


class Scenarios:
    """Every Objective in turn on a rolled Deployment and Feature, and now and then a Showdown."""

    def __init__(self, rules: Rules, rng: random.Random) -> None:
        self.rules, self.rng, self.played = rules, rng, 0
        self.objectives = list(offered(rules.objectives))
        rng.shuffle(self.objectives)
        self.showdowns = offered(rules.showdowns).copy()

    def next_for(self, cards: list[PosseCard]) -> Scenario:
        due, private = self.played % _SHOWDOWN_EVERY == 0, self.played % 2 == 1
        self.played += 1
        if due and (slug := next(self._showdowns_for(cards), "")):
            del self.showdowns[slug]
            return scenarios.from_showdown(self.rules, slug, private=private)
        self.objectives.append(self.objectives.pop(0))
        parts: tuple[scenarios.RolledPart, ...] = ("deployment", "feature")
        dice = scenarios.dice_needed(self.rules, parts)
        faces = [self.rng.randint(1, SIDES) for _ in range(dice)]
        rolled = scenarios.rolled(self.rules, faces, parts=parts)
        return replace(rolled, objective=self.objectives[-1], private=private)

    def _showdowns_for(self, cards: list[PosseCard]) -> Iterator[str]:
        posses = [
            Fielded(card.name, len(card.characters), len(card.mounts), card.rating.value)
            for card in cards
        ]
        for slug, each in self.showdowns.items():
            if not (each.opposition or scenarios.showdown_warnings(each, posses, len(posses))):
                yield slug


def count_tallies(
    seat: Seat, number: int, lineup: Lineup, winner: int | None, rng: random.Random
) -> None:
    """The winner gets the larger half of each. With no winner, both get the same."""
    for side in lineup.sides:
        for tally in scoring.open_to(lineup, side):
            if scoring.follows_kills(tally):
                continue
            most = tally.most or _USUAL_COUNT
            count = most // 2
            if side.position == winner:
                count = max(count, lineup.scenario.to_beat or 0) + 1
            elif winner is not None:
                count = rng.randint(0, most - count - 1)
            tallying.record_tally(seat, number, side.position, tally.key, count=count)


def answer_private(seat: Seat, number: int, lineup: Lineup, rng: random.Random) -> None:
    if not dealt_in(lineup):
        return
    tallying.reveal(seat, number)
    for each in lineup.lineup_posses:
        characters = [fighter.number for fighter in each.fielded if not fighter.is_mount]
        met_by = rng.choice(characters) if rng.random() < 0.5 else 0
        tallying.record_private(seat, number, each.number, met_by)
