"""Imports an archive that was sent from a page, while the server goes on serving."""

import threading
from contextlib import suppress

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest

from campaigns.files.archives.importing import publish, stage
from campaigns.files.archives.limits import require_within_limits
from campaigns.files.archives.pending import only_import
from campaigns.files.archives.worker import stage_in_worker
from campaigns.models import Campaign
from rules.engine.refusal import Refusal
from trailboss.accounts.access import user_of
from trailboss.web.idempotency import Done, run_once

# One import runs and one may wait, such as its repeat. More would take every thread of the server.
_IMPORTS_AT_ONCE = threading.BoundedSemaphore(2)


class _NotSentBefore(Exception):
    pass


def import_upload(request: HttpRequest, file: UploadedFile) -> Done:
    if not _IMPORTS_AT_ONCE.acquire(blocking=False):
        raise Refusal("The server is busy with other imports. Try again in a few minutes.")
    try:
        content = file.read()
        require_within_limits(content)
        with only_import():
            return _earlier_outcome(request) or _import(request, content)
    finally:
        _IMPORTS_AT_ONCE.release()


def _earlier_outcome(request: HttpRequest) -> Done | None:
    def spend_nothing() -> Done:
        raise _NotSentBefore

    with suppress(_NotSentBefore):
        return run_once(request, spend_nothing)
    return None


def _import(request: HttpRequest, content: bytes) -> Done:
    """Only the last step shares a transaction with the form's key."""
    user = user_of(request)
    staged = stage_in_worker(content, user.pk) if settings.IMPORT_WORKER else stage(content, user)

    def finish() -> Done:
        own = Campaign.objects.filter(memberships__user=user).values_list("name", flat=True)
        campaign = publish(staged, user, own)
        told = f"{campaign.name} is imported. Invite the players, and hand them their posses."
        if staged.dealt_again:
            told += " The private objectives that the file left out were dealt again."
        return Done(told, campaign.get_absolute_url())

    return run_once(request, finish)
