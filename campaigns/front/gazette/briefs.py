"""The short items: first kills, maimings, new levels, claims and the head of the standings."""

from collections.abc import Iterator, Sequence
from typing import Any

from campaigns.front.gazette.deeds import Deeds
from campaigns.front.gazette.items import Item
from campaigns.front.gazette.phrases import Phrases
from campaigns.front.gazette.stories import in_words
from campaigns.frontier.claims.history import step_words
from campaigns.frontier.claims.holders import ClaimRecord
from campaigns.seasons.standings import Standing
from posses.models import Casualty
from rules.engine.claims import Step
from rules.engine.rulebook import Rules
from rules.engine.words import counted, listed

_MOST_NAMED, _MOST_MAIMINGS = 4, 2


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], f"{in_words(more)} more"] if more > 1 else names)


class Briefs:
    def __init__(self, rules: Rules, issue: int) -> None:
        self._rules, self._issue, self._phrases = rules, issue, Phrases()
        self._begun: set[str] = set()

    def _say(self, kind: str, **facts: Any) -> str:
        if kind not in self._begun:
            self._begun.add(kind)
            self._phrases.skip(
                kind, (self._issue - 1) * (_MOST_MAIMINGS if "maimed" in kind else 1)
            )
        return self._phrases.say(kind, **facts)

    def _item(self, key: str, kind: str, more: str = "", photo: int = 0, **facts: Any) -> Item:
        text = f"{self._say(f'brief.{kind}', **facts)} {more}".strip()
        return Item(
            key,
            self._say(f"brief_headline.{kind}", **facts),
            text,
            sorted(facts.items()),
            photo=photo,
        )

    def _hurt(self, casualty: Casualty) -> dict[str, Any]:
        member, kept = casualty.appearance.member, casualty.choice == "existing"
        slug = casualty.existing if kept and casualty.outcome == "injury" else casualty.result
        row = self._rules.injuries(dinomount=member.is_mount)[slug]
        return {"who": member.name, "posse": member.posse.name, "hurt": row.name}

    def hurts(self, deeds: Deeds) -> Iterator[Item]:
        maimed = [each for each in deeds.casualties if each.outcome == "injury"][:_MOST_MAIMINGS]
        for each in maimed:
            key = f"maimed-{each.appearance.member.number}-{maimed.index(each)}"
            yield self._item(key, "maimed", "", each.appearance.member.photo, **self._hurt(each))
        rest = [
            "{who} ({hurt})".format(**self._hurt(e)) for e in deeds.casualties if e not in maimed
        ]
        if rest:
            yield self._item("wounded", "wounded", patients=_some(list(dict.fromkeys(rest))))

    def first_kills(self, deeds: Deeds) -> Iterator[Item]:
        for kill in sorted(deeds.first_kills, key=lambda each: not each.victim_name)[:1]:
            others = [e.appearance.member.name for e in deeds.first_kills if e is not kill]
            more = self._say("brief.more_first_kills", others=_some(others)) if others else ""
            # A creature goes by its kind, and a character by name.
            victim = f"one {kill.victim_name}" if ":" in kill.victim else kill.victim_name
            who = kill.appearance.member.name
            yield self._item(
                "first-kill",
                "first_kill",
                more,
                kill.appearance.member.photo,
                who=who,
                victim=victim or "a foe whose name we did not get",
            )

    def levels(self, deeds: Deeds) -> Iterator[Item]:
        for member, level in deeds.levels[:1]:
            others = [f"{each.member.name} (level {each.level})" for each in deeds.levels[1:]]
            more = self._say("brief.more_levels", others=_some(others)) if others else ""
            yield self._item(
                "levels",
                "level",
                more,
                member.photo,
                who=member.name,
                posse=member.posse.name,
                level=level,
            )

    def claims(self, record: ClaimRecord, steps: Sequence[Step]) -> Iterator[Item]:
        if told := [step_words(record, each) for each in steps[-_MOST_NAMED:]]:
            yield Item("claims", self._say("brief_headline.claims"), " ".join(told), told)

    def rested(self, names: Sequence[str]) -> Iterator[Item]:
        if names:
            yield self._item("rested", "rested", posse=listed(names))

    def leader(self, before: Sequence[Standing], now: Sequence[Standing]) -> Iterator[Item]:
        """A change at the top is news, and so is a close race."""
        if len(now) < 2 or not now[0].points or now[1].place == 1:
            return
        first, second = now[:2]
        was = [each.posse for each in before if each.place == 1 and each.points]
        facts: dict[str, Any] = {"posse": first.posse.name, "second": second.posse.name}
        facts["points"] = counted(first.points, "point")
        if was != [first.posse]:
            yield self._item("leader", "new_leader", **facts)
        elif 0 < (gap := first.points - second.points) <= self._rules.pay.win_points:
            yield self._item("leader", "close_race", gap=counted(gap, "point"), **facts)
