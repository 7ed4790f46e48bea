from datetime import date

from posses.acts import Act, service
from posses.models import JournalEntry
from posses.previews import Watch
from rules.engine.calendar import Moment, check_move


@service
def advance(
    act: Act, *, halves: int = 0, to: date | None = None, night: bool = False
) -> JournalEntry:
    """By so many half days, or to a date."""
    now = act.world.now
    then = Moment(to, night) if to else now.later(halves)
    check_move(now, then)
    watch = Watch(act, world=act.world)
    act.change(act.world, date=then.date, night=then.night)
    text = f"The calendar moved on from {now} to {then}."
    return act.record(JournalEntry.Kind.CALENDAR, text, changes=watch.changes())
