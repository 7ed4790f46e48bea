"""A battle as a story."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from campaigns.front.gazette.deeds import Deeds
from campaigns.front.gazette.history import Angle, Fought, Part
from campaigns.front.gazette.items import Account, Item
from campaigns.front.gazette.phrases import Phrases, wordings
from campaigns.models import Battle, Side
from campaigns.models.frontier import Challenge
from posses.models import Result
from rules.engine import scenarios
from rules.engine.rulebook import default_rules
from rules.engine.scenarios import Scenario
from rules.engine.words import capital, listed, money, sentence

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# These say no more than the opening sentence does.
_PLAIN = ("win", "draw", "job", "hunt", "mauled", "shared")
_A_HAUL_OF_KILLS = 2


def in_words(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def _herd(name: str, head: int) -> str:
    """A club names its own creatures, so their plurals cannot be known."""
    return f"{in_words(head)} head of {name}" if head > 1 else f"a lone {name}"


def _names(parts: Sequence[Part]) -> str:
    return listed(each.posse.name for each in parts)


def opening_of(fought: Fought) -> str:
    return next(each.kind for each in fought.angles if each.kind in _PLAIN)


def _news_in(fought: Fought, *, leads: bool) -> list[Angle]:
    return [each for each in fought.angles if each.kind not in _PLAIN][: 2 if leads else 1]


def skip_story(phrases: Phrases, fought: Fought, *, leads: bool) -> None:
    """For a battle of an earlier issue."""
    phrases.skip(f"headline.{fought.angles[0].kind}")
    phrases.skip(f"opening.{opening_of(fought)}")
    for kind in (f"objective.{fought.objective}", "score.clear", "story.best_shot"):
        phrases.skip(kind)
    for each in _news_in(fought, leads=leads):
        phrases.skip(f"angle.{each.kind}")


@dataclass(frozen=True)
class Story:
    fought: Fought
    battle: Battle
    sides: Sequence[Side]
    challenge: Challenge | None
    deeds: Deeds
    phrases: Phrases

    def _foes(self) -> list[str]:
        rules, fought = self.battle.rules, {each.side for each in self.fought.parts}
        if band := rules.bands.get(self.battle.band):
            return [band.called]
        return [
            side.outsider
            or listed(
                _herd(rules.creatures[slug].name, head)
                for slug, head in side.creatures.items()
                if slug in rules.creatures
            )
            or "parties unknown"
            for side in self.sides
            if side.position not in fought
        ]

    def _facts(self) -> dict[str, str]:
        fought, battle = self.fought, self.battle
        winners = fought.with_result(Result.WIN)
        rest = [each.posse.name for each in fought.parts if each not in winners]
        drew = [each.posse.name for each in fought.with_result(Result.DRAW)]
        return {
            "winner": _names(winners),
            "loser": listed(rest or self._foes()),
            "foes": listed(self._foes()) or "each other",
            "posses": _names(fought.parts),
            "all": listed([*drew, *(self._foes() if len(drew) < 2 else ())]),
            "claim": battle.claim.name if battle.claim else "",
            "at": f" at {battle.where}"
            if battle.where and not battle.where.startswith("hex ")
            else "",
            "title": battle.title,
            "reward": money(battle.reward),
        }

    def _say(self, group: str, angle: Angle) -> str:
        count = in_words(angle.figure)
        steps = f"{count} underdog step{'s' * (angle.figure != 1)}"
        facts = self._facts() | {"count": count, "Count": capital(count), "steps": steps}
        return capital(self.phrases.say(f"{group}.{angle.kind}", **facts))

    def _objective(self) -> Iterator[str]:
        rules, scenario = self.battle.rules, Scenario.from_data(self.battle.scenario)
        objective, slug = scenarios.objective_of(rules, scenario), scenario.objective
        if showdown := rules.showdowns.get(scenario.showdown):
            yield self.phrases.say("objective.showdown", name=showdown.name)
        elif objective and scenario:
            # A club may have made another game of one that it edited.
            own = f"objective.{slug}" in wordings() and objective == default_rules().objectives.get(
                slug
            )
            yield self.phrases.say(f"objective.{slug if own else 'other'}", name=objective.name)

    def _score(self) -> Iterator[str]:
        rules, scenario = self.battle.rules, Scenario.from_data(self.battle.scenario)
        if len(self.sides) != 2 or self.battle.threat or not scenarios.is_scored(rules, scenario):
            return
        scores = {
            e.position: scenarios.score(rules, scenario, e.position, e.tallies) for e in self.sides
        }
        results = {each.position: each.result for each in self.sides}
        high, low = sorted(scores.values(), reverse=True)
        if high and scenarios.proposed_results(scores) == results:
            kind = {0: "level", 1: "close"}.get(high - low, "clear")
            yield self.phrases.say(f"score.{kind}", high=high, low=low)

    def _best_shot(self) -> Iterator[str]:
        made: Counter[tuple[str, str]] = Counter()
        for part in self.fought.parts:
            for kill in self.deeds.kills.get(part.pk, ()):
                made[kill.appearance.member.name, part.posse.name] += kill.count
        best = made.most_common(2)
        if (
            best
            and best[0][1] >= _A_HAUL_OF_KILLS
            and best[0][1] > dict(best[1:]).get(best[-1][0], 0)
        ):
            (who, posse), count = best[0]
            yield self.phrases.say("story.best_shot", who=who, posse=posse, count=in_words(count))

    def _taunt(self) -> Iterator[str]:
        asked = self.challenge
        part = next(
            (e for e in self.fought.parts if asked and e.posse.number == asked.challenger), None
        )
        if asked and part and asked.taunt:
            yield self.phrases.say(
                f"taunt.{part.result}", posse=part.posse.name, taunt=sentence(asked.taunt)
            )
        if asked and asked.wager:
            yield f"The stake: {sentence(asked.wager)}"

    def item(self, *, leads: bool, overtaken: bool) -> Item:
        """It is `overtaken` if a story above it tells of a later fight for the same claim."""
        fought, opening = self.fought, opening_of(self.fought)
        news = _news_in(fought, leads=leads)
        told = [self._say("opening", Angle(0, opening)), *self._objective(), *self._score()]
        told += [*(self._say("angle", each) for each in news), *self._taunt()]
        if overtaken:
            told.append(self.phrases.say("story.overtaken"))
        if leads or not news:
            told += self._best_shot()
        if leads:
            told.append(self.phrases.say("story.last_word"))
        facts, winners = self._facts(), fought.with_result(Result.WIN)
        summary = {"draw": "{all} drew.", "mauled": "{posses} lost to {foes}."}
        summary["shared"] = "{winner} shared the win."
        return Item(
            f"battle-{fought.number}",
            self._say("headline", fought.angles[0]),
            " ".join(told),
            [(each.posse.number, each.result) for each in fought.parts],
            summary.get(opening, "{winner} beat {loser}.").format(**facts),
            self.battle,
            next(filter(None, [*self.battle.photos, *(e.posse.photo for e in winners)]), 0),
            [Account(each.posse.name, each.account) for each in fought.parts if each.account],
        )
