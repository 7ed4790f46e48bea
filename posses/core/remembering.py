"""Pages that take longer as a campaign grows are drawn again only once it has changed."""

import time
from functools import wraps
from hashlib import sha256
from typing import Any

from django.contrib.messages import get_messages
from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpResponse

from posses.core.seats import Seat
from trailboss.web.form_tokens import stamped
from trailboss.web.signatures import View

_PAGES = LocMemCache("pages", {"TIMEOUT": 60, "OPTIONS": {"MAX_ENTRIES": 100}})


def remembered(view: View) -> View:
    """For a page that shows nothing but its world, to which every write gives a new revision."""

    @wraps(view)
    def answer(request: Any, seat: Seat, *found: Any, **parts: Any) -> HttpResponse:
        if request.method != "GET" or request.htmx or len(get_messages(request)):
            return view(request, seat, *found, **parts)
        # The minute, since pages tell how long ago things happened.
        who, minute = (seat.user.pk, seat.user.username), time.time() // 60
        asked = (seat.world.revision, who, request.build_absolute_uri(), minute)
        key = sha256(repr(asked).encode()).hexdigest()
        if (markup := _PAGES.get(key)) is None:
            request.leaves_blanks = True
            try:
                response = view(request, seat, *found, **parts)
            finally:
                request.leaves_blanks = False
            if response.status_code != 200:
                response.content = stamped(request, response.content.decode())
                return response
            markup = response.content.decode()
            _PAGES.set(key, markup)
        return HttpResponse(stamped(request, markup))

    return answer
