"""Archiving, and deleting for good."""

from django.db import transaction
from django.db.models import Q

from campaigns.files.photos.services import delete_orphans
from campaigns.front.deletion.detach_posse import copy_out, leave_as_outsider
from campaigns.frontier.claims.challenges import decline_all
from campaigns.frontier.claims.services import release_claims
from campaigns.frontier.travel.meetings import leave_meetings
from campaigns.models import Battle
from campaigns.models.frontier import Job
from posses.core.acts import Act, differing, service
from posses.journal.reading import entries_of
from posses.models import JournalEntry, Mention, Outing, Posse, Status, World
from rules.engine.refusal import Refusal
from trailboss.ops.caches import clear_figures
from trailboss.text.typed import fold

_Kind = JournalEntry.Kind
_DELETED_WITH_A_POSSE = (
    _Kind.SHOP,
    _Kind.ROSTER,
    _Kind.PICK,
    _Kind.WOUND,
    _Kind.ADJUSTMENT,
    _Kind.POSSE,
    _Kind.TRAIL,
    _Kind.DOWNTIME,
    _Kind.UNDO,
)


def _require_name(typed: str, name: str) -> None:
    if fold(typed) != fold(name):
        raise Refusal(f"To delete it, type its name: {name}", field="name")


def _require_no_open_battle(act: Act, posse: Posse) -> None:
    decline_all(act, posse)
    for outing in posse.outings.filter(status__in=[Status.PLANNED, Status.STARTED]):
        raise Refusal(
            f"{posse.name} is in {outing.title}. That must be settled or cancelled first."
        )


def _leave_the_frontier(act: Act, posse: Posse, *, for_good: bool) -> None:
    leave_meetings(posse)
    release_claims(act, posse, for_good=for_good)
    # Who carries a haul follows from the battles of those who have had it, and these may go.
    had = Q(carrier=posse.number) | Q(taken_by=posse.number) | Q(taken_by__gt=0, carrier=0)
    Job.objects.filter(had, world=act.world, delivered_at=None).update(struck=True)


@service(allow_archived=True)
def archive_posse(act: Act, posse: Posse, *, archived: bool) -> JournalEntry:
    act.require_open()
    posse = Posse.objects.get(pk=posse.pk)
    if archived:
        _require_no_open_battle(act, posse)
        _leave_the_frontier(act, posse, for_good=False)
    act.change(posse, **differing(posse, archived=archived))
    return act.record(
        _Kind.POSSE, f"{posse.name} was {'archived' if archived else 'restored'}.", [posse]
    )


@service(allow_archived=True)
def archive_campaign(act: Act, *, archived: bool) -> JournalEntry:
    act.change(act.world, **differing(act.world, archived=archived))
    return act.record(_Kind.CAMPAIGN, f"The campaign was {'archived' if archived else 'restored'}.")


@service(allow_archived=True)
def delete_posse(act: Act, posse: Posse, name: str) -> str:
    """Its opponents keep their battles, against a name and a rating."""
    _require_name(name, posse.name)
    transaction.on_commit(clear_figures)
    if act.seat.lone:
        World.objects.filter(pk=act.world.pk).delete()
        return f"{posse.name} is deleted."
    act.require_open()
    _require_no_open_battle(act, posse)
    _leave_the_frontier(act, posse, for_good=True)
    leave_as_outsider(posse)
    _delete_journal_entries(act.world, posse)
    Posse.objects.filter(pk=posse.pk).delete()
    fought = Outing.objects.filter(world=act.world).values("battle")
    Battle.objects.filter(world=act.world).exclude(number__in=fought).delete()
    delete_orphans(act.world)
    return act.record(_Kind.POSSE, f"{posse.name} was deleted for good.").text


def _delete_journal_entries(world: World, posse: Posse) -> None:
    """Moves of the calendar are everyone's, so they stay, and can be undone without the posse."""
    entries = entries_of(world, [posse.number])
    own = entries.filter(kind__in=_DELETED_WITH_A_POSSE).exclude(undoes__kind=_Kind.CALENDAR)
    JournalEntry.objects.filter(pk__in=list(own.values_list("pk", flat=True))).delete()
    Mention.objects.filter(world=world, subject=posse.number).delete()


@service(allow_archived=True)
def delete_campaign(act: Act, name: str) -> str:
    """Every other player's posse goes on alone, with its whole history."""
    _require_name(name, act.seat.title)
    transaction.on_commit(clear_figures)
    others = Posse.objects.filter(world=act.world).exclude(owner=None).exclude(owner=act.seat.user)
    if others:
        copy_out(act, list(others))
    World.objects.filter(pk=act.world.pk).delete()
    return f"{act.seat.title} is deleted."
