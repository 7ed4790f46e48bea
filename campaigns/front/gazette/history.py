"""Every settled battle in order, with the issue that reports it and what makes it news."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef

from campaigns.models import Battle, Side
from campaigns.models.nights import GameNight
from campaigns.seasons.nights.listing import issues_in
from posses.models import Outing, Posse, Result, Status, World
from rules.engine.claims import Step
from trailboss.grouping import grouped

_A_STREAK, _A_FEUD, _A_ROUT = 3, 3, 3


class Part(NamedTuple):
    """An outing."""

    pk: int
    posse: Posse
    side: int
    result: str
    kills: int
    steps: int
    account: str


class Angle(NamedTuple):
    """One reason that a battle is news, and the figure behind it."""

    weight: int
    kind: str
    figure: int = 0


@dataclass(slots=True)
class Fought:
    number: int
    settled_at: int
    # From 1. It is 0 for a battle from before the first game night.
    issue: int
    ranked: bool
    is_job: bool
    # The numbers of the posses that were villains at the time.
    villains: Collection[int]
    objective: str
    parts: list[Part]
    # The weightiest first.
    angles: list[Angle] = field(default_factory=list)

    def with_result(self, result: Result) -> list[Part]:
        return [each for each in self.parts if each.result == result]


class _Form:
    """How each posse has been doing against the others."""

    def __init__(self) -> None:
        # Wins running, or below 0, battles running without one.
        self.run: Counter[int] = Counter()
        self.wins: Counter[int] = Counter()
        # For each two posses: who won each of their meetings, or 0 for a draw.
        self.met: defaultdict[frozenset[int], list[int]] = defaultdict(list)

    def angles(self, winner: Part, loser: Part) -> Iterator[Angle]:
        won, lost = winner.posse.pk, loser.posse.pk
        met, run = self.met[frozenset((won, lost))], self.run[won]
        if self.run[lost] >= _A_STREAK:
            yield Angle(60 + 3 * self.run[lost], "streak_ended", self.run[lost])
        if run + 1 >= _A_STREAK:
            yield Angle(36 + 3 * run, "streak", run + 1)
        if -run >= _A_STREAK - 1:
            yield Angle(42 - 2 * run, "drought" if self.wins[won] else "first_win", -run)
        if met and met[-1] == lost:
            yield Angle(40, "revenge")
        elif len(met) + 1 >= _A_FEUD:
            yield Angle(30 + len(met), "jinx" if set(met) == {won} else "feud", len(met) + 1)

    def note(self, parts: list[Part]) -> None:
        for each in parts:
            pk, won = each.posse.pk, each.result == Result.WIN
            self.run[pk] = max(self.run[pk], 0) + 1 if won else min(self.run[pk], 0) - 1
            self.wins[pk] += won
            for other in parts:
                if other.side > each.side:
                    victor = next((e.posse.pk for e in (each, other) if e.result == Result.WIN), 0)
                    self.met[frozenset((pk, other.posse.pk))].append(victor)


def _angles(fought: Fought, form: _Form, step: Step | None) -> Iterator[Angle]:
    winners, losers = fought.with_result(Result.WIN), fought.with_result(Result.LOSS)
    sides = {each.side for each in fought.parts}
    if step:
        taken = "claim" if step.was else "claim_cleared"
        if step.how == "won":
            yield Angle(70 if step.was else 34, taken)
        elif step.was in (each.posse.number for each in winners):
            yield Angle(45, "claim_held")
    if len({each.side for each in winners}) > 1:
        yield Angle(14, "shared")
        return
    if not winners:
        lost = len(losers) == len(fought.parts)
        yield Angle(24, "mauled") if lost else Angle(14, "draw")
        return
    if winners[0].steps:
        yield Angle(
            (48 if len(sides) > 1 else 20) + 6 * winners[0].steps, "upset", winners[0].steps
        )
    if len(sides) == 1:
        yield Angle(12, "job" if fought.is_job else "hunt")
        return
    if len(fought.parts) == 2 and losers:
        [winner], [loser] = winners, losers
        yield from form.angles(winner, loser)
        if winner.kills >= _A_ROUT and not loser.kills:
            yield Angle(32 + winner.kills, "rout", winner.kills)
        won, lost = (each.posse.number in fought.villains for each in (winner, loser))
        if won != lost:
            yield Angle(65, "villain_won" if won else "villain_lost")
    if len(sides) > 2:
        yield Angle(35, "brawl", len(sides))
    yield Angle(20, "win")


def villains_at(night: GameNight) -> set[int]:
    return {int(number) for number, villain in night.posses.items() if villain}


def issue_at(issues: Sequence[GameNight], sequence: int) -> int:
    """The issue for something that happened on no game night."""
    if sequence < issues[0].number:
        return 0
    return 1 + bisect_left(issues, sequence, key=lambda each: each.ended_at or 0)


def history_of(
    world: World,
    nights: Sequence[GameNight],
    posses: Mapping[int, Posse],
    steps: Mapping[int, Step],
) -> list[Fought]:
    """`posses` go by their ids, and claims' `steps` by when their battles were settled."""
    issues = issues_in(nights)
    of_night: dict[Any, int] = {e.pk: len(issues) + 1 for e in nights if not e.void}
    of_night |= {each.pk: number for number, each in enumerate(issues, start=1)}
    outings = Outing.objects.filter(world=world, status=Status.SETTLED).order_by()
    fields = ("battle", "pk", "posse", "side", "result", "kills_made", "steps", "account")
    parts = grouped(sorted(outings.values_list(*fields)), lambda row: row[0])
    battles = Battle.objects.filter(world=world, status=Status.SETTLED).order_by(*Battle.ORDER)
    villains = {number: villains_at(each) for number, each in enumerate(issues, start=1)}
    # A posse that has been deleted is an outsider, and still ended whatever runs it ended.
    outsiders = Exists(Side.objects.filter(battle=OuterRef("pk")).exclude(outsider=""))
    history, form = [], _Form()
    for number, at, night, ranked, job, objective, outsider in battles.values_list(
        "number", "settled_at", "game_night", "ranked", "job", "scenario__objective", outsiders
    ):
        own = [Part(pk, posses[posse], *rest) for _, pk, posse, *rest in parts[number]]
        issue = of_night.get(night) or issue_at(issues, at or 0)
        fought = Fought(
            number, at or 0, issue, ranked, bool(job), villains.get(issue, ()), objective or "", own
        )
        fought.angles = sorted(_angles(fought, form, steps.get(at or 0)), reverse=True)
        if outsider or len({each.side for each in own}) > 1:
            form.note(own)
        history += [fought] if own else []
    return history
