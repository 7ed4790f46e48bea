from collections import defaultdict
from datetime import date, timedelta

from campaigns.battles.core.stale import require_as_shown
from campaigns.frontier.stocking import stock
from campaigns.frontier.travel.riding import Travel
from campaigns.map.hex_map import load_map
from campaigns.models.map import Happening
from posses.core.acts import Act, service
from posses.core.cards import PosseCard
from posses.core.previews import Changes, ChangeTracker, Highlight
from posses.models import JournalEntry
from rules.engine.calendar import Moment, check_move
from rules.engine.refusal import Refusal
from rules.engine.words import day, money, sentence

_LONGEST_WAIT_DAYS = 366
_MOST_NEWS_IN_A_LINE = 3


def _morning_news(act: Act, cards: list[PosseCard]) -> dict[date, list[str]]:
    """The recoveries and events of days to come."""
    due = defaultdict(list)
    for card in cards:
        for mount in card.mounts:
            if (up := mount.facts.down_until) and not card.posse.archived:
                due[up].append(f"{mount.name} got back on its feet on {day(up)}.")
    for each in Happening.objects.filter(world=act.world, void=False, date__gt=act.world.date):
        due[each.date].append(f"On {day(each.date)}: {sentence(each.text)}")
    return due


@service
def advance(
    act: Act,
    *,
    halves: int = 0,
    days: int = 0,
    to: date | None = None,
    night: bool = False,
    until_news: bool = False,
    was: str | None = None,
) -> JournalEntry:
    """By half days, by days, to a date, or until something happens. Whole days end by Day."""
    now = moment = act.world.now
    require_as_shown(
        was, now.halves, f"The calendar has been moved meanwhile, and it is now {now}."
    )
    if days:
        to = now.date + timedelta(days=days)
    end = Moment(to, night) if to else now.later(2 * _LONGEST_WAIT_DAYS if until_news else halves)
    check_move(now, end)
    watch, hex_map = ChangeTracker(act, world=act.world), load_map(act.world)
    cards = list(watch.before.values())
    travel, mornings = Travel(act, hex_map, cards) if hex_map else None, _morning_news(act, cards)
    news: list[str] = []
    while moment < end and not (until_news and news):
        moment = moment.later(1)
        if not moment.night:
            news += mornings.get(moment.date, [])
        elif travel:
            news += travel.ride(moment.date)
    warnings = travel.warnings if travel else []
    if until_news and not news:
        raise Refusal(
            "Nothing is due within a year: no arrival, meeting, recovery or event.", *warnings
        )

    rode = travel.save() if travel else {}
    for posse, line in travel.arrivals() if travel else ():
        rode.setdefault(posse, []).append(Highlight(line))
        news.append(line)
    act.change(act.world, date=moment.date, night=moment.night)
    posted = [f"{job.name}, for {money(job.reward)}." for job in stock(act, refill=True)]
    # The date alone changes nothing on a card but whether a mount is down.
    resting = [card.posse.pk for card in cards if any(mount.down for mount in card.mounts)]
    watch.narrow([*resting, *(posse.pk for posse in rode)])
    changes = watch.changes({posse.pk: lines for posse, lines in rode.items()})
    changes += [Changes(title="New jobs", lines=posted, highlights=[])] if posted else []
    told = news[:_MOST_NEWS_IN_A_LINE]
    if more := len(news) - len(told):
        told.append(f"The journal has {more} more.")
        changes.insert(0, Changes(title="News", lines=news, highlights=news))
    text = " ".join([f"The calendar moved on from {now} to {moment}.", *told])
    return act.record(JournalEntry.Kind.CALENDAR, text, rode, changes=changes, warnings=warnings)


@service
def add_event(act: Act, on: date, text: str) -> JournalEntry:
    act.create(Happening, date=on, text=text)
    return act.record(
        JournalEntry.Kind.CAMPAIGN,
        f"Put in the calendar for {day(on)}: {sentence(text)}",
        event=True,
    )


@service
def remove_event(act: Act, number: int) -> JournalEntry:
    row = Happening.objects.filter(world=act.world, number=number, void=False).first()
    if row is None:
        raise Refusal("That is no longer in the calendar.")
    act.change(row, void=True)
    return act.record(
        JournalEntry.Kind.CAMPAIGN, f"Taken out of the calendar: {sentence(row.text)}", event=True
    )
