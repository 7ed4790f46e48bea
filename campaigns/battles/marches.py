"""A battle takes a posse's march penalty as it starts, and gives it back if it is called off."""

from campaigns.models import Battle
from posses.acts import Act
from posses.bulk import update_rows
from posses.models import Outing


def _outings(act: Act, battle: Battle) -> list[Outing]:
    return list(
        Outing.objects.filter(world=act.world, battle=battle.number).select_related("posse")
    )


def _save(outings: list[Outing]) -> None:
    update_rows(outings, ["march_penalty", "march_cleared"])
    update_rows([outing.posse for outing in outings], ["march_penalty"])


def take_penalties(act: Act, battle: Battle) -> None:
    outings = _outings(act, battle)
    for outing in outings:
        posse = outing.posse
        if outing.march_penalty is None:
            # A battle entered late was fought before today's marching.
            outing.march_penalty = posse.march_penalty if battle.date >= act.world.date else 0
        outing.march_cleared = min(outing.march_penalty, posse.march_penalty)
        posse.march_penalty -= outing.march_cleared
    _save(outings)


def return_penalties(act: Act, battle: Battle) -> None:
    outings = _outings(act, battle)
    for outing in outings:
        most = act.rules.travel.max_march_penalty
        outing.posse.march_penalty = min(outing.posse.march_penalty + outing.march_cleared, most)
        outing.march_cleared = 0
    _save(outings)
