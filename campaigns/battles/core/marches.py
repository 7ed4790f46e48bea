"""A battle takes a posse's march penalty as it starts, and gives it back if it is called off."""

from collections.abc import Collection

from campaigns.models import Battle
from campaigns.models.map import Leg
from posses.core.acts import Act
from posses.core.bulk import update_rows
from posses.models import FOUGHT, Outing, Posse
from rules.engine.calendar import Moment
from rules.engine.travel import penalty_at


def _outings(act: Act, battle: Battle, posses: Collection[Posse] | None) -> list[Outing]:
    outings = Outing.objects.filter(world=act.world, battle=battle.number).select_related("posse")
    return [each for each in outings if posses is None or each.posse in posses]


def take_penalties(
    act: Act, battle: Battle, posses: Collection[Posse] | None, as_of: Moment | None
) -> None:
    """Today's, unless the battle is entered as already played `as_of` an earlier date."""
    outings = _outings(act, battle, posses)
    for outing in outings:
        held = outing.posse.march_penalty
        outing.march_penalty, lasting = _earlier(act, outing, as_of) if as_of else (held, held)
        outing.march_cleared = min(lasting, held)
    update_rows(outings, ["march_penalty", "march_cleared"])
    # Through the journal, which then refuses to undo the calendar's move that caused a penalty.
    act.change_all(
        [
            (each.posse, {"march_penalty": each.posse.march_penalty - each.march_cleared})
            for each in outings
            if each.march_cleared
        ]
    )


def _earlier(act: Act, outing: Outing, then: Moment) -> tuple[int, int]:
    """The posse's penalty at that moment, and how much of that is still with it today."""
    legs = Leg.objects.filter(posse=outing.posse, void=False, reason="")
    hours = dict(legs.values_list("date", "extra_hours"))
    charged = Outing.objects.filter(posse=outing.posse, status__in=FOUGHT, march_penalty__gt=0)
    battles = {each.moment for each in charged.exclude(pk=outing.pk)}
    rules, now = outing.rules, act.world.now
    return (
        penalty_at(rules, hours, battles, then),
        penalty_at(rules, hours, battles, now) - penalty_at(rules, hours, {*battles, then}, now),
    )


def return_penalties(act: Act, battle: Battle, posses: Collection[Posse] | None = None) -> None:
    outings, most = _outings(act, battle, posses), act.rules.travel.max_march_penalty
    for outing in outings:
        outing.posse.march_penalty = min(outing.posse.march_penalty + outing.march_cleared, most)
        outing.march_penalty, outing.march_cleared = None, 0
    update_rows(outings, ["march_penalty", "march_cleared"])
    update_rows([outing.posse for outing in outings], ["march_penalty"])
