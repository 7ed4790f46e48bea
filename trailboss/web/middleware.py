"""What every request goes through. `db_errors/` has the only other middleware of ours."""

import socket

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import render, resolve_url

from trailboss.web.addresses import lan_addresses
from trailboss.web.htmx import is_htmx
from trailboss.web.proxies import read_proxy_headers
from trailboss.web.signatures import Handler

_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
    "object-src 'none'"
)
_TOO_MUCH = "trailboss/web/errors/too_much.html"
_TOO_LARGE = (
    "That file is too large, so nothing was changed. The most that any page takes is an archive "
    "of 100 MB. Whoever runs the server can import a larger one, with import_campaign --any-size."
)


def all_requests(get_response: Handler) -> Handler:
    """It goes first, before anything reads the request, and so covers static files too."""

    def middleware(request: HttpRequest) -> HttpResponse:
        read_proxy_headers(request)
        _allow_own_address(request)
        _drop_nul(request)
        response = get_response(request)
        response["Content-Security-Policy"] = _POLICY
        return response

    return middleware


def page_requests(get_response: Handler) -> Handler:
    """It goes after the middleware of users, messages and htmx, as it needs all three."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = _refusal_of_size(request) or get_response(request)
        location = response.headers.get("Location", "")
        if is_htmx(request) and location.startswith(f"{resolve_url(settings.LOGIN_URL)}?"):
            # The sign-in page would take the place of what they typed.
            response = HttpResponse(status=401)
        # The back button must not bring back old cash or used keys.
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def _allow_own_address(request: HttpRequest) -> None:
    """Under `serve --lan` the site answers to this computer's addresses, whenever it got them."""
    host, _ = split_domain_port(request.META.get("HTTP_HOST", ""))
    if settings.LAN_PORT and host not in settings.ALLOWED_HOSTS:
        name = socket.gethostname().lower()
        names = (name, f"{name.partition('.')[0]}.local", f"{name}.local")
        if host in names or host in (each.ip for each in lan_addresses()):
            settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, host]


def _drop_nul(request: HttpRequest) -> None:
    """PostgreSQL refuses even to look for a NUL. Forms refuse their own."""
    request.path_info = request.path_info.replace("\0", "\ufffd")
    if "\0" in request.COOKIES.get(settings.SESSION_COOKIE_NAME, ""):
        del request.COOKIES[settings.SESSION_COOKIE_NAME]


def _refusal_of_size(request: HttpRequest) -> HttpResponse | None:
    """Names the limit that a request is over. A body that no form would take is not read."""
    length = str(request.META.get("CONTENT_LENGTH", ""))
    if length.isdecimal() and int(length) > settings.LARGEST_REQUEST:
        response = render(request, _TOO_MUCH, {"told": _TOO_LARGE}, status=413)
        response["X-Error-Message"] = _TOO_LARGE
        return response
    try:
        _ = request.POST
    except RequestDataTooBig:
        limit = f"{settings.DATA_UPLOAD_MAX_MEMORY_SIZE / 2**20:g} MB of text"
    except TooManyFieldsSent:
        limit = f"{settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} values"
    else:
        return None
    told = f"A form may hold {limit} at most, so nothing was changed."
    if is_htmx(request):
        messages.error(request, told)
    response = render(request, _TOO_MUCH, {"told": told}, status=400)
    # Only the message is swapped in, so the form stays as it was typed.
    response["HX-Reswap"] = "none"
    return response
