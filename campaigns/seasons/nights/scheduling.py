"""Setting game nights, moving them and calling them off, and who is coming."""

from datetime import date, time, timedelta

from campaigns.models.nights import GameNight
from campaigns.seasons.nights.listing import open_night
from campaigns.seasons.nights.pairing import take_back, unseat
from posses.core.acts import Act, Unchanged, require_unchanged, service, version_hash
from posses.models import JournalEntry, Posse
from rules.engine.refusal import Refusal
from rules.engine.words import counted, day

NIGHT = JournalEntry.Kind.NIGHT
MOST_IN_A_RUN, MOST_TO_COME = 52, 200
_FURTHEST = timedelta(days=731)
# By what the form sends: the weeks between nights. A month goes by the weekday instead.
REPEATS = {"once": 0, "weekly": 1, "fortnightly": 2, "monthly": 0}


def _a_month_on(first: date, months: int) -> date:
    """The second Tuesday stays the second Tuesday, and a fifth becomes the last."""
    years, month = divmod(first.month - 1 + months, 12)
    start = date(first.year + years, month + 1, 1)
    found = start + timedelta((first.weekday() - start.weekday()) % 7 + (first.day - 1) // 7 * 7)
    return found if found.month == start.month else found - timedelta(weeks=1)


def days_of(first: date, repeat: str, times: int) -> list[date]:
    if repeat == "monthly":
        return [_a_month_on(first, each) for each in range(times)]
    weeks = REPEATS[repeat]
    return [first + timedelta(weeks=weeks * each) for each in range(times if weeks else 1)]


def _require_near(act: Act, on: date) -> None:
    if abs(on - act.world.real_date()) > _FURTHEST:
        today = day(act.world.real_date())
        raise Refusal(f"Give a real day, within two years of today, {today}.", field="day")


def _at(night: GameNight) -> str:
    return night.when + (f", at {night.place}" if night.place else "")


@service
def schedule(
    act: Act, day: date, at: time, place: str = "", repeat: str = "once", times: int = 1
) -> JournalEntry:
    _require_near(act, day)
    standing = GameNight.objects.filter(world=act.world, void=False, ended_at=None)
    taken, minute = list(standing.values_list("day", "minute")), at.hour * 60 + at.minute
    days = [each for each in days_of(day, repeat, times) if (each, minute) not in taken]
    if not days:
        raise Refusal("There is a game night at that time already.", field="day")
    if len(taken) + len(days) > MOST_TO_COME:
        raise Refusal(f"A campaign can have {MOST_TO_COME} game nights to come, at most.")
    terms = {"minute": minute, "place": place, "series": act.world.sequence + 1}
    first, *rest = nights = [act.new(GameNight, day=each, **terms) for each in days]
    GameNight.objects.bulk_create(nights)
    more = f" It repeats {repeat}, for {counted(len(nights), 'night')} in all." if rest else ""
    text = f"A game night was set for {_at(first)}.{more}"
    return act.record(NIGHT, text, [first], night=first.number)


def night_version(night: GameNight) -> str:
    return version_hash(night.day, night.minute, night.place)


def later_in_its_run(night: GameNight) -> list[GameNight]:
    run = GameNight.objects.filter(world=night.world_id, series=night.series, day__gt=night.day)
    return list(run.filter(void=False, paired=False, ended_at=None))


@service
def move(
    act: Act,
    number: int,
    day: date,
    at: time,
    place: str,
    later: bool = False,
    was: str | None = None,
) -> JournalEntry:
    night = open_night(act, number)
    require_unchanged(was, night_version(night), f"it is {_at(night)}.")
    _require_near(act, day)
    shift, minute = day - night.day, at.hour * 60 + at.minute
    nights = [night, *(later_in_its_run(night) if later else ())]
    if all((e.minute, e.place) == (minute, place) for e in nights) and not shift:
        raise Unchanged
    for each in nights:
        each.day, each.minute, each.place = each.day + shift, minute, place
        # An answer was for the old day.
        each.answers = {} if shift and not each.paired else each.answers
    GameNight.objects.bulk_update(nights, ["day", "minute", "place", "answers"])
    text = f"A game night was moved to {_at(night)}."
    text += " The later ones move with it." * (len(nights) > 1)
    text += " Everyone is asked again." * bool(shift and not night.paired)
    return act.record(NIGHT, text, [night])


@service
def call_off(act: Act, number: int, later: bool = False) -> JournalEntry:
    night = open_night(act, number)
    take_back(act, night)
    nights = [night, *(later_in_its_run(night) if later else ())]
    GameNight.objects.filter(pk__in=[each.pk for each in nights]).update(void=True)
    more = f", with {counted(len(nights) - 1, 'later one')}" * (len(nights) > 1)
    return act.record(NIGHT, f"The game night of {night.when} was called off{more}.", [night])


@service
def put_back(act: Act, number: int) -> JournalEntry:
    night = GameNight.objects.get(world=act.world, number=number)
    if not night.void:
        raise Unchanged
    act.change(night, void=False)
    return act.record(NIGHT, f"The game night of {night.when} is on again.", [night])


@service
def answer(act: Act, posse: Posse, number: int, *, coming: bool) -> JournalEntry:
    """A posse that turns out not to be there leaves its battle, and only that one changes."""
    night = open_night(act, number)
    if night.answers.get(str(posse.number)) == coming:
        raise Unchanged
    text = f"{posse.name} {'is' if coming else 'is not'} coming on {night.when}."
    mended = ""
    if not coming and night.paired:
        mended = unseat(act, night, posse.number)
    night.answers[str(posse.number)] = coming
    night.save(update_fields=["answers", "odd"])
    return act.record(NIGHT, text + mended, [night, posse], mended=bool(mended))
