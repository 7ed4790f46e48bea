"""The second half of a double tap, on a form whose first half took its own address away."""

from contextlib import suppress
from functools import wraps
from typing import Any, NoReturn

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from trailboss.web.htmx import go_to
from trailboss.web.idempotency import KeyUsed, run_once
from trailboss.web.signatures import View


def _not_found() -> NoReturn:
    raise Http404


def answers_second_tap(view: View) -> View:
    """Gives the first outcome instead of a 404, but only for the very form that spent the key."""

    @wraps(view)
    def answering(request: HttpRequest, **parts: Any) -> HttpResponse:
        try:
            return view(request, **parts)
        except Http404:
            with suppress(KeyUsed):
                first = run_once(request, _not_found)
                messages.success(request, first.message)
                return go_to(request, first.url or reverse("home"))
            raise

    return answering
