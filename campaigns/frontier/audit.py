"""Checks a world against its facts."""

from campaigns.battles.audit import audit_battles, audit_photos
from campaigns.frontier.claims.holders import audit_claims
from campaigns.frontier.jobs.hauls import audit_hauls
from posses.core.audit import audit_posses
from posses.models import World
from rules.engine.refusal import Refusal
from trailboss.ops.snapshots import snapshot


def audit_world(world_id: int) -> list[str]:
    # A server that is running may change the world halfway through.
    with snapshot():
        world = World.objects.get(pk=world_id)
        try:
            found = [*audit_posses(world), *audit_claims(world), *audit_hauls(world)]
        except (AssertionError, LookupError, Refusal, TypeError, ValueError) as error:
            # Rows too damaged to work anything out from must not end the audit of other worlds.
            why = f"nothing is called {error}" if isinstance(error, KeyError) else repr(error)
            found = [f"The posses cannot be worked out from what is stored: {why}."]
        return [*found, *audit_battles(world), *audit_photos(world)]
