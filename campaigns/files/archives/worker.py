"""Stages an archive in a process of its own.

Python runs one thread at a time, so minutes of work in the server would slow every page. The
process also gives its memory back, and running out of memory ends only the import.

The new process loads this module before Django is set up, so models are imported late.
"""

import multiprocessing
import os
import threading
from multiprocessing.connection import Connection
from typing import TYPE_CHECKING

import django
from django.db import DatabaseError

from rules.engine.refusal import Refusal
from trailboss.web.db_errors.causes import Cause, cause_of

if TYPE_CHECKING:
    from campaigns.files.archives.importing import Staged

# Several times what the largest archive takes. Without it, a hung import would block all others.
_LONGEST_SECONDS = 60 * 60
_STOPPED = "The import stopped part way, perhaps for lack of memory, so nothing was imported."


def stage_in_worker(content: bytes, owner_id: int) -> "Staged":
    # A fork would share the server's database connections.
    spawning = multiprocessing.get_context("spawn")
    ours, theirs = spawning.Pipe()
    worker = spawning.Process(target=_work, args=[theirs, owner_id], daemon=True)
    with ours:
        with theirs:
            worker.start()
        try:
            ours.send_bytes(content)
            outcome: Staged | str = ours.recv() if ours.poll(_LONGEST_SECONDS) else _STOPPED
        except (EOFError, OSError):
            outcome = _STOPPED
    worker.kill()
    worker.join()
    if isinstance(outcome, str):
        raise Refusal(outcome)
    return outcome


def _work(server: Connection, owner_id: int) -> None:
    django.setup()
    from campaigns.files.archives.importing import stage
    from campaigns.files.archives.pending import discard_pending
    from trailboss.models import User

    threading.Thread(target=_end_with_server, daemon=True).start()
    try:
        server.send(stage(server.recv_bytes(), User.objects.get(pk=owner_id)))
        return
    except Refusal as refusal:
        reason = str(refusal)
    except DatabaseError as error:
        if (cause := cause_of(error)) is Cause.BUG:
            raise
        reason = f"{cause.words}, so nothing was imported. {cause.remedy}"
    discard_pending()
    server.send(reason)


def _end_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)
