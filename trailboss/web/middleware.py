from django.conf import settings
from django.contrib import messages
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render, resolve_url

from trailboss.text.typed import without_overrides
from trailboss.web.htmx import is_htmx
from trailboss.web.signatures import Handler

_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
    "object-src 'none'"
)


def content_policy(get_response: Handler) -> Handler:
    """It goes first, so that static files and early refusals get it too."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = _POLICY
        return response

    return middleware


def never_stored(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # The back button must not bring back old cash or used keys.
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def steady_names(get_response: Handler) -> Handler:
    """Forms and imports drop the marks that turn text round, but an old rulebook may hold them."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not response.streaming and response.get("Content-Type", "").startswith("text/html"):
            response.content = without_overrides(response.content)
        return response

    return middleware


def form_size(get_response: Handler) -> Handler:
    """Names the limit that a form is too large to be read under."""

    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            _ = request.POST
        except RequestDataTooBig:
            limit = f"{settings.DATA_UPLOAD_MAX_MEMORY_SIZE / 2**20:g} MB of text"
        except TooManyFieldsSent:
            limit = f"{settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} values"
        else:
            return get_response(request)
        told = f"A form may hold {limit} at most, so nothing was changed."
        if is_htmx(request):
            messages.error(request, told)
        response = render(request, "trailboss/web/errors/too_much.html", {"told": told}, status=400)
        # Only the message is swapped in, so the form stays as it was typed.
        response["HX-Reswap"] = "none"
        return response

    return middleware


def htmx_sign_in(get_response: Handler) -> Handler:
    """Tell a page that its user is signed out, instead of swapping away what they typed."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        location = response.headers.get("Location", "")
        if is_htmx(request) and location.startswith(f"{resolve_url(settings.LOGIN_URL)}?"):
            return HttpResponse(status=401)
        return response

    return middleware
