"""Checks every world against its facts."""

from collections.abc import Iterator

from campaigns.battles.core.saving import shared_fields
from campaigns.models import Battle, Side
from posses.core.audit import audit_posses
from posses.models import Outing, World
from rules.engine.refusal import Refusal
from trailboss.ops.snapshots import snapshot


def audit_world(world_id: int) -> list[str]:
    # A server that is running may change the world halfway through.
    with snapshot():
        world = World.objects.get(pk=world_id)
        try:
            found = list(audit_posses(world))
        except (AssertionError, LookupError, Refusal, TypeError, ValueError) as error:
            # Rows too damaged to work anything out from must not end the audit of other worlds.
            why = f"nothing is called {error}" if isinstance(error, KeyError) else repr(error)
            found = [f"The posses cannot be worked out from what is stored: {why}."]
        return [*found, *_audit_battles(world)]


def _audit_battles(world: World) -> Iterator[str]:
    battles = {battle.number: battle for battle in Battle.objects.filter(world=world)}
    sides = Side.objects.filter(battle__world=world)
    results = {
        (n, place): result
        for n, place, result in sides.values_list("battle__number", "position", "result")
    }
    for outing in Outing.objects.filter(world=world).select_related("posse"):
        if (outing.battle, outing.side) not in results:
            yield f"{outing.posse.name}: {outing.title} has no side for it."
            continue
        expected = shared_fields(battles[outing.battle]) | {
            "result": results[outing.battle, outing.side]
        }
        for name, value in expected.items():
            if getattr(outing, name) != value:
                yield f"{outing.posse.name}: its {name} in {outing.title} is not the battle's."
