"""Takes posses out of a world, so that each side of their battles keeps its history whole."""

from collections.abc import Sequence

from django.db.models import OuterRef, Subquery

from campaigns.battles.core.marches import return_penalties
from campaigns.files.archives.one_posse import archives_of_posses, as_outsider
from campaigns.files.archives.storing import store_copy
from campaigns.files.archives.tables import ACCOUNT_FIELDS
from campaigns.models import Battle, Side
from posses.core.acts import Act
from posses.core.recalculate import recalculate
from posses.models import Kill, Posse, Status


def leave_as_outsider(posse: Posse) -> None:
    """Before it is deleted, for the posses that stay."""
    battles = Battle.objects.filter(world=posse.world_id, number__in=posse.outings.values("battle"))
    outings = posse.outings.values("battle", "side", "rating", "posse__name")
    by_side = {(each["battle"], each["side"]): each for each in outings}
    sides = Side.objects.filter(battle__in=battles)
    changed = [
        Side(pk=side["pk"], **as_outsider(side, [outing]))
        for side in sides.values("pk", "battle__number", "position", "outsider", "outsider_rating")
        if (outing := by_side.get((side["battle__number"], side["position"])))
    ]
    Side.objects.bulk_update(changed, ["outsider", "outsider_rating"])
    # A draft may name the posse, or its members.
    battles.update(sheet=None)
    # A kill keeps its victim's name, and stands whatever becomes of the victim.
    members = [str(number) for number in posse.members.values_list("number", flat=True)]
    Kill.objects.filter(world=posse.world_id, victim__in=members).update(victim="")


def copy_out(act: Act, posses: Sequence[Posse]) -> None:
    """Gives each a world of its own, as importing its archive would, but with its accounts."""
    for posse in posses:
        _call_off_battles(act, posse)
    for archive in archives_of_posses(posses):
        settings = archive["world"] | {"archived": False, "sequence": act.world.sequence}
        world = store_copy(archive | {"world": settings})
        for model, name in ACCOUNT_FIELDS:
            original = model.objects.filter(world=act.world, number=OuterRef("number"))
            model.objects.filter(world=world).update(**{name: Subquery(original.values(name))})


def _call_off_battles(act: Act, posse: Posse) -> None:
    """A start took its march penalty and closed its Injury choices. It gets both back."""
    started = posse.outings.filter(status=Status.STARTED).values("battle")
    for battle in Battle.objects.filter(world=act.world, number__in=started):
        return_penalties(act, battle)
    posse.outings.filter(settled_at=None).delete()
    recalculate(act, [posse])
