"""Replies that serve both HTMX and a browser without JavaScript."""

from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django_htmx.http import HttpResponseClientRedirect

from trailboss.web.addresses import own_path


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def page_behind(request: HttpRequest) -> str:
    """The page that a form was sent from, if it says and is ours."""
    return own_path(request.POST.get("back", ""))


def sent_from_elsewhere(request: HttpRequest) -> bool:
    """True for a form that is part of a larger page, false for one that is its own page."""
    return urlsplit(page_behind(request)).path not in ("", request.path)


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """HTMX follows a redirect to the page that it is on, and swaps it in where it stands."""
    if is_htmx(request) and url != page_behind(request):
        return HttpResponseClientRedirect(url)
    return HttpResponseRedirect(url, status=303)
