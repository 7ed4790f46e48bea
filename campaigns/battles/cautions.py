"""What is allowed in a battle's set-up, but may well not be meant."""

from collections.abc import Iterator

from django.db.models import Q

from campaigns.battles.lineup import Lineup
from posses.models import Outing, Status
from rules.engine.calendar import Moment
from rules.engine.dinomounts import MountCard


def roster_cautions(lineup: Lineup) -> Iterator[str]:
    for contingent in lineup.contingents:
        for fighter in contingent.fighters:
            if fighter.leads and not fighter.fielded:
                yield f"{contingent.posse.name} fights without its Leader, {fighter.name}."
            card = fighter.card
            if (
                fighter.fielded
                and isinstance(card, MountCard)
                and card.facts.rider not in lineup.places
            ):
                yield f"{fighter.name} starts with no rider, and does not act until it has one."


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
