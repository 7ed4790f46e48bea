"""Makes a new campaign from an archive, whole or not at all.

Its rows are first staged, as a world that nobody can see. One short write then publishes it.
"""

from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from django.db import transaction

from campaigns.club.services import new_token
from campaigns.files.archives.consistency import first_fault
from campaigns.files.archives.pending import only_import
from campaigns.files.archives.reading import Damaged, read_archive
from campaigns.files.archives.storing import store
from campaigns.files.archives.tables import CAMPAIGN, Record
from campaigns.files.archives.verify_import import verify
from campaigns.files.archives.withholding import deal_again
from campaigns.models import Campaign, Membership, PendingImport
from posses.core.seats import Seat
from rules.engine.refusal import Refusal
from trailboss.models import User
from trailboss.text.typed import fold


class Staged(NamedTuple):
    world_id: int
    campaign: Record
    dealt_again: bool = False


def import_archive(
    content: bytes, owner: User, taken: Iterable[str] = (), *, any_size: bool = False
) -> Campaign:
    """It writes no journal entry, so that an export gives the same archive back."""
    with only_import():
        return publish(stage(content, owner, any_size=any_size), owner, taken)


def stage(content: bytes, owner: User, *, any_size: bool = False) -> Staged:
    """Call it within `only_import`, which clears away what a refusal leaves."""
    try:
        archive = read_archive(content, any_size=any_size)
        if fault := first_fault(archive):
            raise Damaged(fault)
        world = store(archive)
        verify(Seat(owner, world, archive["campaign"]["name"], is_game_master=True))
        return Staged(world.pk, archive["campaign"], deal_again(world))
    except MemoryError:
        # The refusal is raised outside, once the traceback has let go of what was read.
        archive = {}
    raise Refusal("The server has too little memory for this file, so nothing was imported.")


@transaction.atomic
def publish(staged: Staged, owner: User, taken: Iterable[str]) -> Campaign:
    """The campaign keeps its name unless that is `taken`."""
    still_pending, _ = PendingImport.objects.filter(world=staged.world_id).delete()
    if not still_pending:
        raise Refusal("The import was interrupted, so nothing was imported. Try again.")
    details = staged.campaign | {"name": _free_name(staged.campaign["name"], taken)}
    campaign = Campaign.objects.create(world_id=staged.world_id, invitation=new_token(), **details)
    Membership.objects.create(campaign=campaign, user=owner, game_master=True)
    return campaign


def _free_name(name: str, taken: Iterable[str]) -> str:
    used, longest = set(map(fold, taken)), CAMPAIGN.fields["name"].max_length
    marks = (f" ({number})" if number > 1 else "" for number in count(1))
    names = (name[: longest - len(mark)] + mark for mark in marks)
    return next(each for each in names if fold(each) not in used)
