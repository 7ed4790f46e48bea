"""Has requests take turns, which is quicker for all of them than running side by side.

Python runs one thread at a time, and a thread gives way at every row that it reads from the
database. So four requests at once spend much of their time handing over to each other.
"""

from collections.abc import Iterable
from threading import Lock
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

# A slow request, such as for a PDF or an archive, holds up each of the others for no longer.
LONGEST_WAIT_SECONDS = 0.1


def in_turn(application: WSGIApplication) -> WSGIApplication:
    turn = Lock()

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # An upload is read by a process of its own, for which this thread only waits.
        uploads = environ.get("CONTENT_TYPE", "").startswith("multipart/")
        taken = not uploads and turn.acquire(timeout=LONGEST_WAIT_SECONDS)
        try:
            return application(environ, start_response)
        finally:
            if taken:
                turn.release()

    return answer
