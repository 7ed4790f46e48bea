"""What is allowed in a battle's set-up, but may well not be meant."""

from collections.abc import Iterator
from dataclasses import replace

from django.db.models import Q

from campaigns.battles.core.lineup import Lineup
from campaigns.battles.core.scenario import showdown_warnings
from campaigns.models import Battle
from posses.core.flags import flags_of
from posses.models import Casualty, Outing, Status, Wound
from rules.engine.calendar import Moment
from rules.engine.dinomounts import MountCard
from rules.engine.scenarios import is_scored
from rules.engine.words import counted


def roster_cautions(lineup: Lineup) -> Iterator[str]:
    for lineup_posse in lineup.lineup_posses:
        if stand_in := lineup_posse.stand_in:
            yield f"{stand_in.name} leads {lineup_posse.name} in place of its Leader."
        for fighter in lineup_posse.fighters:
            if fighter.leads and not fighter.fielded:
                yield f"{lineup_posse.name} fights without its Leader, {fighter.name}."
            card = fighter.card
            riderless = isinstance(card, MountCard) and card.facts.rider not in lineup.places
            if fighter.fielded and riderless:
                yield f"{fighter.name} starts with no rider, and does not act until it has one."


def start_warnings(lineup: Lineup, moment: Moment) -> tuple[str, ...]:
    """What is wrong with the posses yet to be recorded, and the choices that they stand to lose."""
    cards = [each.card for each in lineup.lineup_posses if each.card]
    if not cards:
        return ()
    # A debt has no bearing on a battle.
    flags = [
        f"{card.name}: {flag.text}" for card in cards for flag in flags_of(replace(card, cash=0))
    ]
    choices = {
        each.hurt.source: (
            f"{card.name}: this battle's start closes {member.name}'s Injury choice, "
            f"so that {each.name} stands rather than {each.alternative.name}."
        )
        for card in cards
        for member in card.roster
        for each in member.hurts
        if each.alternative
    }
    undecided = Wound.objects.filter(member__posse__in=lineup.posses).exclude(alternative="")
    falls = Casualty.objects.filter(
        appearance__member__posse__in=lineup.posses, number__in=undecided.values("source")
    ).values_list("number", "appearance__outing__date", "appearance__outing__night")
    # A battle dated before the fall is not the posse's next.
    earlier = {number for number, on, night in falls if Moment(on, night) <= moment}
    closing = (text for source, text in choices.items() if source in earlier)
    return (*showdown_warnings(lineup), *flags, *closing)


def scenario_cautions(battle: Battle, old: Lineup, new: Lineup) -> Iterator[str]:
    """For an edit of a battle that is under way, or over."""
    if not battle.started_at:
        return
    was, now = old.scenario, new.scenario
    if was.objective != now.objective and is_scored(old.rules, was):
        yield "Tallies that the new Objective lacks will neither score nor pay."
    played = (was.objective, was.features, was.role_side)
    changed = played != (now.objective, now.features, now.role_side)
    if changed and battle.events.filter(void=False).exists():
        yield (
            "The live table's log is played again under the new scenario, so attacks and the "
            "score may come out differently."
        )


def call_off_warnings(battle: Battle) -> Iterator[str]:
    if battle.status == Status.STARTED and (played := battle.events.filter(void=False).count()):
        yield (
            f"The live table has {counted(played, 'event')}, and closes until the battle starts "
            "again. Its log is then played again, over the rosters, gear and rules of that day: "
            "damage and kills may come out differently, and an event that no longer fits is lost."
        )


def timing_cautions(lineup: Lineup, moment: Moment, number: int = 0) -> Iterator[str]:
    later = Q(date__gt=moment.date) | Q(date=moment.date, night__gt=moment.night)
    others = Outing.objects.filter(
        Q(status=Status.STARTED) | Q(later, status=Status.SETTLED), posse__in=lineup.posses
    )
    firsts: dict[tuple[int, str], Outing] = {}
    for outing in others.exclude(battle=number).select_related("posse").order_by(*Outing.ORDER):
        firsts.setdefault((outing.posse_id, outing.status), outing)
    for outing in firsts.values():
        if outing.status == Status.STARTED:
            yield f"{outing.posse.name} is also in {outing.title}, which is not settled yet."
        else:
            yield (
                f"This comes before {outing.title}, which {outing.posse.name} fought on "
                f"{outing.moment}. Wounds and Injuries are worked out in the calendar's order."
            )
