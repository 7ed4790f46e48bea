"""A campaign that one player rides alone, with no game master's chores."""

from datetime import timedelta

from django.db import transaction

from campaigns.club.seats import seat_for
from campaigns.club.services import start_campaign
from campaigns.frontier.jobs.solo import season_of
from campaigns.frontier.stocking import stock
from campaigns.models import Battle, Campaign
from posses.core.acts import Act, service
from posses.core.previews import Changes
from posses.models import JournalEntry, Posse
from posses.roster.founding import found_posse
from rules.engine.refusal import Refusal
from rules.engine.rulebook import preset
from rules.engine.words import counted, day, money
from trailboss.models import User

# Long enough for a dinomount to get up, and for the board to change.
_BETWEEN_JOBS = timedelta(days=7)


@transaction.atomic
def ride_alone(user: User, ready: str, seed: str = "") -> Posse:
    # On the default rules, so few jobs would bring nobody a level.
    rules = preset(short_season=True)
    campaign = start_campaign(user, f"{rules.ready_posses[ready].name}, alone", rules, seed=seed)
    Campaign.objects.filter(pk=campaign.pk).update(solo_since=0)
    seat = seat_for(user, campaign.pk)
    assert seat
    return found_posse(seat, "", user, ready=ready)


def move_on(act: Act, battle: Battle) -> list[Changes]:
    """After a fight. With a map, the player moves the calendar to ride."""
    if not act.seat.has_map:
        act.change(act.world, date=act.world.date + _BETWEEN_JOBS, night=False)
    if battle.job:
        # One that was lost would otherwise lead the board again.
        act.change(battle.job, on_board=False)
    stock(act, refill=True)
    line, season = (
        f"It is {day(act.world.date)}, and there is new work on the board.",
        season_of(act.seat),
    )
    if season and season.is_over:
        line = f"That ends the season, with {money(season.earned)} of {money(season.goal)} raised."
    return [Changes(title="The season", lines=[line], highlights=[])]


@service
def begin_again(act: Act) -> JournalEntry:
    season = season_of(act.seat)
    if season is None or not season.is_over:
        raise Refusal("This season is not over yet.")
    Campaign.objects.filter(pk=act.world.pk).update(solo_since=act.next_number())
    text = f"A new season began: {money(season.goal)} to raise, in {counted(season.length, 'job')}."
    return act.record(JournalEntry.Kind.CAMPAIGN, text)
