from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import resolve_url

from trailboss.htmx import is_htmx

Handler = Callable[[HttpRequest], HttpResponse]

_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
    "object-src 'none'"
)


def page_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", _POLICY)
        # The back button must not bring back old cash or used keys.
        response.headers.setdefault("Cache-Control", "no-store")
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
