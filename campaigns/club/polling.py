from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse

from posses.core.seats import Seat
from trailboss.web.signatures import View


def polled(view: View) -> View:
    """Answers 204 to a page that has already seen everything in its world."""

    @wraps(view)
    def answer(request: HttpRequest, seat: Seat, *found: Any, **parts: Any) -> HttpResponse:
        if request.headers.get("X-Seen") == str(seat.world.sequence):
            return HttpResponse(status=204)
        return view(request, seat, *found, **parts)

    return answer
