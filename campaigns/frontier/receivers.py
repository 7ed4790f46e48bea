"""What the frontier does in the acts of the layers below it."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from campaigns.battles.core.signals import result_changed
from campaigns.frontier.claims.holders import follow_claims
from campaigns.frontier.core.finds import Visit, discover
from campaigns.frontier.core.sites import out_of_town
from campaigns.frontier.jobs.hauls import deliver, follow_hauls
from campaigns.frontier.solo.services import move_on
from campaigns.frontier.stocking import stock
from campaigns.frontier.travel.signals import visited
from campaigns.map.hex_map import HexMap, load_map
from campaigns.models import Battle
from campaigns.models.frontier import Handover
from posses.core.acts import Act
from posses.core.previews import Changes
from posses.core.signals import recording, trading, undone
from posses.models import JournalEntry, Posse
from rules.engine.refusal import Refusal

_Kind = JournalEntry.Kind
# Acts that can bring a posse, a map, or the frontier itself.
_STOCKED_BY = (_Kind.CAMPAIGN, _Kind.POSSE, _Kind.MAP, _Kind.RULES)


@receiver(recording)
def top_up(act: Act, kind: str, **_: Any) -> None:
    if kind in _STOCKED_BY and not act.world.archived:
        stock(act)


@receiver(result_changed)
def follow_result(
    act: Act, battle: Battle, posses: Sequence[Posse], first: bool, **_: Any
) -> list[Changes]:
    since = None if first else battle.settled_at
    changes = follow_claims(act, posses, since) if battle.claim_id else []
    if act.rules.job_kinds:
        changes += follow_hauls(act)
    if first and battle.threat and act.seat.solo:
        changes += move_on(act, battle)
    return changes


@receiver(undone)
def follow_undo(act: Act, entry: JournalEntry, **_: Any) -> None:
    if any(note["model"] == Handover._meta.label_lower for note in entry.notes):
        follow_claims(act, since=entry.number)
    if entry.kind in (_Kind.CALENDAR, _Kind.FRONTIER, _Kind.TRAIL) and act.rules.job_kinds:
        follow_hauls(act)


@receiver(visited)
def arrive(act: Act, hex_map: HexMap, visits: Sequence[Visit], **_: Any) -> list[tuple[Posse, str]]:
    return [*discover(act, visits), *deliver(act, hex_map, visits)]


@receiver(trading)
def require_town(act: Act, posse: Posse, **_: Any) -> None:
    if act.rules.frontier.shopping == "towns" and (away := out_of_town(load_map(act.world), posse)):
        raise Refusal(away)
