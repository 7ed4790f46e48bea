"""The score and the private objectives, as the aftermath shows them."""

from collections.abc import Iterator
from typing import NamedTuple

from campaigns.battles.core import scoring
from campaigns.battles.core.drafts import Draft
from campaigns.battles.core.lineup import Fighter, Lineup, LineupPosse, LineupSide
from campaigns.battles.core.private_objectives import are_revealed, dealt_in
from rules.engine import scenarios
from rules.engine.pay import pay_working
from rules.engine.schema.scenarios import Objective, PrivateObjective, Role, Tally
from rules.engine.words import listed


class TallyLine(NamedTuple):
    tally: Tally
    number: int
    # None for a tally that is kept by hand.
    from_kills: int | None


class SideScore(NamedTuple):
    role: Role | None
    points: int
    lines: list[TallyLine]
    pay: int
    working: str


class Scoreboard(NamedTuple):
    objective: Objective
    # By position.
    sides: dict[int, SideScore]
    tallied: bool
    # Such as "Reds ahead, 3 to 2".
    verdict: str
    overruled: bool


class PrivateLine(NamedTuple):
    posse: LineupPosse
    objective: PrivateObjective
    characters: list[Fighter]
    # The character's number, 0 if it was missed, and None until someone says.
    met_by: int | None

    @property
    def earner(self) -> Fighter:
        """Who has the kill, or is offered it: the Leader, who comes first."""
        named = (each for each in self.characters if each.number == self.met_by)
        return next(named, self.characters[0])


def scoreboard_of(draft: Draft) -> Scoreboard | None:
    sheet, lineup = draft.sheet, draft.lineup
    rules, scenario = lineup.rules, lineup.scenario
    objective, scores = scenarios.objective_of(rules, scenario), scoring.scores_on(sheet, lineup)
    if not (objective and scores):
        return None
    counts = scoring.tallies_on(sheet, lineup)

    def score(side: LineupSide) -> SideScore:
        own = counts[side.position]
        lines = [
            TallyLine(
                tally,
                own[tally.key],
                scoring.from_kills(sheet, lineup, side, tally)
                if scoring.follows_kills(tally)
                else None,
            )
            for tally in scoring.open_to(lineup, side)
        ]
        pay = scenarios.objective_pay(rules, scenario, side.position, own)
        role = scenarios.role_of(rules, scenario, side.position)
        return SideScore(role, scores[side.position], lines, pay.total, pay_working(rules, pay))

    return Scoreboard(
        objective,
        {side.position: score(side) for side in lineup.sides},
        scoring.is_tallied(sheet, lineup),
        verdict(lineup, scores),
        bool(sheet.results) and sheet.results != scoring.proposal(sheet, lineup),
    )


def score_words(scores: dict[int, int]) -> str:
    return " to ".join(map(str, sorted(scores.values(), reverse=True)))


def verdict(lineup: Lineup, scores: dict[int, int]) -> str:
    best = [side.name for side in lineup.sides if scores[side.position] == max(scores.values())]
    if len(best) == 1:
        return f"a win for {best[0]}, {score_words(scores)}"
    among = "" if len(best) == len(scores) else f" for {listed(best)}"
    return f"a draw{among}, {score_words(scores)}"


def private_lines(draft: Draft) -> list[PrivateLine]:
    """None of them until all are revealed."""
    lineup = draft.lineup
    dealt = dealt_in(lineup) if are_revealed(draft.battle) else {}
    answers = draft.sheet.private_answers(lineup)
    return [
        PrivateLine(
            each,
            lineup.rules.private_objectives[dealt[each.number]],
            sorted((one for one in each.fielded if not one.is_mount), key=lambda c: not c.leads),
            answers.get(each.number),
        )
        for each in lineup.lineup_posses
        if each.number in dealt
    ]


def score_warnings(draft: Draft) -> Iterator[str]:
    """For the preview, which must not name a private objective that is still secret."""
    if board := scoreboard_of(draft):
        if not board.tallied:
            yield f"No tallies are entered, so {board.objective.name} pays nothing."
        elif board.overruled:
            yield f"The result overrules the score, which gives {board.verdict}."
    unasked = dealt_in(draft.lineup).keys() - draft.sheet.private_answers(draft.lineup)
    if names := [each.name for each in draft.lineup.posses if each.number in unasked]:
        yield f"A private objective pays nothing until it is marked. Yet to mark: {listed(names)}."
