"""One issue, written from the facts and never stored, so that it follows corrections."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from campaigns.front.gazette.briefs import Briefs
from campaigns.front.gazette.deeds import Deeds, deeds_in
from campaigns.front.gazette.history import Fought, history_of, issue_at, villains_at
from campaigns.front.gazette.items import Item
from campaigns.front.gazette.phrases import Phrases, wordings
from campaigns.front.gazette.stories import Story, skip_story
from campaigns.frontier.claims.holders import load_record
from campaigns.models import Battle, Side
from campaigns.models.frontier import Challenge
from campaigns.models.nights import GameNight
from campaigns.seasons.nights.listing import issues_in, next_night, nights_of
from campaigns.seasons.standings import Standing, in_order, points_for, rests_in
from posses.core.figure_cache import CachedFigure
from posses.models import Posse, Result, Status, World
from rules.engine.words import day, listed
from trailboss.grouping import grouped

# What fits on a page.
_MOST_STORIES, _MOST_BRIEFS, _MOST_PLACES, _MOST_CHALLENGES = 4, 5, 10, 2
_ONCE_AN_ISSUE = (
    "story.last_word",
    "story.overtaken",
    "score.close",
    "score.level",
    "objective.showdown",
    "objective.other",
    "taunt.win",
    "taunt.draw",
    "taunt.loss",
)
# In characters.
_ROOM_TO_SPARE, _A_RESULT, _A_PHOTO = 1500, 80, 300
_STAKES = ("won", "kept")


@dataclass(frozen=True, slots=True)
class Issue:
    night: GameNight
    name: str
    number: int
    motto: str
    advertisement: str
    # The first leads.
    stories: list[Item]
    results: list[Item]
    briefs: list[Item]
    struck: list[Item]
    standings: list[Standing]
    coming: list[str]
    # The nights of the issues before and after it.
    earlier: GameNight | None
    later: GameNight | None

    @property
    def is_crowded(self) -> bool:
        """Whether it needs smaller type to print on a page."""
        accounts = [text for each in (*self.stories, *self.results) for _, text in each.accounts]
        typed = sum(map(len, [*accounts, self.night.editorial]))
        return typed + _A_RESULT * len(self.results) + _A_PHOTO * len(self.photos) > _ROOM_TO_SPARE

    @property
    def photos(self) -> list[int]:
        return [each.photo for each in (*self.stories, *self.briefs) if each.photo]

    @property
    def items(self) -> list[Item]:
        return [*self.stories, *self.results, *self.briefs, *self.struck]


def _standings(
    world: World,
    posses: Mapping[int, Posse],
    history: Sequence[Fought],
    nights: Sequence[GameNight],
) -> list[Standing]:
    """As they stood when the last of these nights ended."""
    results: Counter[tuple[int, str]] = Counter()
    kills: Counter[int] = Counter()
    for fought in history:
        for part in fought.parts if fought.ranked and fought.issue <= len(nights) else ():
            results[part.posse.pk, part.result] += 1
            kills[part.posse.pk] += part.kills
    rests, table = rests_in(nights), []
    for pk, posse in posses.items():
        wins, draws, losses = (results[pk, each] for each in Result)
        points = points_for(world.rules, wins, draws + rests[posse.number], losses)
        if wins or draws or losses or points:
            table.append(Standing(posse, wins, draws, losses, kills[pk], points))
    return in_order(table, villains_at(nights[-1]) if nights else ())


def _stories(
    night: GameNight,
    history: Sequence[Fought],
    number: int,
    deeds: Deeds,
    challenges: list[Challenge],
    rows: QuerySet[Side],
) -> list[Item]:
    phrases = Phrases()
    for earlier in grouped(
        (e for e in history if 0 < e.issue < number), lambda e: e.issue
    ).values():
        lead = max(earlier, key=lambda each: each.angles[0].weight)
        for fought in earlier:
            skip_story(phrases, fought, leads=fought is lead)
    for kind in _ONCE_AN_ISSUE:
        phrases.skip(kind, number - 1)
    own = [each for each in history if each.issue == number]
    own.sort(key=lambda each: (f"battle-{each.number}" in night.struck, -each.angles[0].weight))
    sides = grouped(rows, lambda side: side.battle_id)
    battles = {first.battle.number: first.battle for first, *_ in sides.values()}
    asked = {each.battle: each for each in challenges}
    items, latest = list[Item](), dict[int | None, int]()
    for fought in own:
        battle = battles[fought.number]
        story = Story(fought, battle, sides[battle.pk], asked.get(battle.number), deeds, phrases)
        overtaken = bool(battle.claim_id) and latest.get(battle.claim_id, 0) > fought.settled_at
        latest[battle.claim_id] = max(latest.get(battle.claim_id, 0), fought.settled_at)
        items.append(story.item(leads=not items, overtaken=overtaken))
    if awaited := listed(e.title for e in battles.values() if e.status == Status.STARTED):
        told = f"As we go to press, there is no result yet from {awaited}."
        items.append(Item("awaited", "Results Awaited", told, summary=told))
    return items


def _coming(
    phrases: Phrases,
    following: GameNight | None,
    waiting: list[Challenge],
    names: Mapping[int, str],
) -> Iterator[str]:
    for each in waiting[:_MOST_CHALLENGES]:
        if each.challenger in names and each.defender in names:
            yield phrases.say(
                f"coming.{each.state}",
                challenger=names[each.challenger],
                defender=names[each.defender],
            )
    yield (
        phrases.say("coming.night", when=day(following.day))
        if following
        else phrases.say("coming.nothing")
    )


def _as_edited(night: GameNight, items: list[Item]) -> list[Item]:
    for each in items:
        each.headline = night.headlines.get(each.version, each.headline)
    return [each for each in items if each.key not in night.struck]


def issue_of(world: World, title: str, night: GameNight) -> Issue:
    nights = nights_of(world)
    issues = issues_in(nights)
    number = issues.index(night) + 1
    rows = list(Posse.objects.filter(world=world).defer("notes"))
    posses, names = {each.pk: each for each in rows}, {each.number: each.name for each in rows}
    record = load_record(world, {each.number: each for each in rows})
    steps = record.holdings.steps
    history = history_of(world, nights, posses, {e.event.at: e for e in steps if e.how in _STAKES})
    own = [each.number for each in history if each.issue == number]
    unsettled = Battle.objects.filter(world=world, status__in=(Status.PLANNED, Status.STARTED))
    fought = Q(battle__in=own) | Q(battle__in=unsettled.values("number"))
    wanted = Q(state=Challenge.State.WAITING) | Q(fought, state=Challenge.State.ACCEPTED)
    challenges = list(Challenge.objects.filter(wanted, world=world))
    deeds = deeds_in(world, history, number)
    reported = Q(number__in=own) | Q(game_night=night, status=Status.STARTED)
    sides = (
        Side.objects.filter(battle__in=Battle.objects.filter(reported, world=world))
        .select_related("battle__claim")
        .defer("battle__sheet", "battle__report")
        .order_by("battle__number", "position")
    )
    stories = _stories(night, history, number, deeds, challenges, sides)
    before, now = (_standings(world, posses, history, issues[:n]) for n in (number - 1, number))

    desk = Briefs(world.rules, number)
    passed = [e for e in steps if e.how == "forfeited" or (e.how == "handed" and e.now)]
    settlings = {each.settled_at for each in history}
    passed = [
        e for e in passed if e.event.at not in settlings and issue_at(issues, e.event.at) == number
    ]
    briefs = [
        # With a posse deleted, the table is no longer the one that there was.
        *(desk.leader(before, now) if names.keys() >= set(map(int, night.posses)) else ()),
        *desk.first_kills(deeds),
        *desk.levels(deeds),
        *desk.hurts(deeds),
        *desk.claims(record, passed),
        *desk.rested([names[each] for each in rests_in([night]) if each in names]),
    ]
    phrases, later = Phrases(), next(iter(issues[number:]), None)
    for kind in wordings():
        phrases.skip(kind, number - 1)
    if not stories:
        stories = [Item("quiet", phrases.say("headline.quiet"), phrases.say("opening.quiet"))]
    issued = (e for e in challenges if e.number < (night.ended_at or 0) and e.battle not in own)
    waiting, following = [] if later else list(issued), [e for e in nights if e.day > night.day]
    kept = _as_edited(night, stories)
    return Issue(
        night,
        f"The {title.removeprefix('The ').removeprefix('the ')} Gazette",
        number,
        phrases.say("paper.motto"),
        "" if "advertisement" in night.struck else phrases.say("paper.advertisement"),
        kept[:_MOST_STORIES],
        kept[_MOST_STORIES:],
        _as_edited(night, briefs)[: _MOST_BRIEFS + 2 * (len(kept) < _MOST_STORIES)],
        [each for each in (*stories, *briefs) if each.key in night.struck],
        now[:_MOST_PLACES],
        list(
            _coming(
                phrases,
                later if later in following else next_night(world, following),
                waiting,
                names,
            )
        ),
        issues[number - 2] if number > 1 else None,
        later,
    )


def _issue_for(world: World, number: int, night: GameNight | None = None) -> Issue:
    night = night or GameNight.objects.get(world=world, number=number)
    return issue_of(world, world.campaign.name, night)


ISSUE = CachedFigure("gazette", _issue_for)
