"""Puts a request right before anything else reads it."""

import socket
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import render

from trailboss.web.addresses import lan_addresses
from trailboss.web.signatures import Handler

_THIS_COMPUTER = ("127.0.0.1", "::1")
_TOO_LARGE = (
    "That file is too large, so nothing was changed. The most that any page takes is an archive "
    "of 100 MB. Whoever runs the server can import a larger one, with import_campaign --any-size."
)


def parse_address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def behind_proxy(get_response: Handler) -> Handler:
    """Takes the visitor's address and scheme from a reverse proxy, and from nobody else."""
    named: Sequence[str] = settings.PROXIES
    if not (named or settings.HTTPS):
        raise MiddlewareNotUsed
    networks = [ip_network(each) for each in named or _THIS_COMPUTER]

    def is_proxy(text: str) -> bool:
        address = parse_address(text)
        return address is not None and any(address in network for network in networks)

    def middleware(request: HttpRequest) -> HttpResponse:
        meta, said = request.META, ""
        if is_proxy(meta.get("REMOTE_ADDR", "")):
            said = meta.get("HTTP_X_FORWARDED_PROTO", "").partition(",")[0].strip().lower()
            # Each proxy adds on the right. What is left of our own is the visitor's to make up.
            hops = meta.get("HTTP_X_FORWARDED_FOR", "").split(",")
            while hops and (address := parse_address(hops.pop())):
                meta["REMOTE_ADDR"] = str(address)
                if not is_proxy(meta["REMOTE_ADDR"]):
                    break
        if settings.HTTPS:
            # Only a named proxy's word brings a redirect, so that no other can be caught in a loop.
            meta["wsgi.url_scheme"] = "http" if named and said == "http" else "https"
        return get_response(request)

    return middleware


def own_addresses(get_response: Handler) -> Handler:
    """Under `serve --lan` the site answers to this computer's addresses, whenever it got them."""

    def middleware(request: HttpRequest) -> HttpResponse:
        host, _ = split_domain_port(request.META.get("HTTP_HOST", ""))
        if settings.LAN_PORT and host not in settings.ALLOWED_HOSTS:
            name = socket.gethostname().lower()
            names = (name, f"{name.partition('.')[0]}.local", f"{name}.local")
            if host in names or host in (each.ip for each in lan_addresses()):
                settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, host]
        return get_response(request)

    return middleware


def request_size(get_response: Handler) -> Handler:
    """Refuses a body that no form would take, without reading it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH", "")
        if not str(length).isdecimal() or int(length) <= settings.LARGEST_REQUEST:
            return get_response(request)
        response = render(
            request, "trailboss/web/errors/too_much.html", {"told": _TOO_LARGE}, status=413
        )
        response["X-Setback"] = _TOO_LARGE
        return response

    return middleware


def without_nul(get_response: Handler) -> Handler:
    """PostgreSQL refuses even to look for a NUL. Forms refuse their own."""

    def middleware(request: HttpRequest) -> HttpResponse:
        request.path_info = request.path_info.replace("\0", "\ufffd")
        if "\0" in request.COOKIES.get(settings.SESSION_COOKIE_NAME, ""):
            del request.COOKIES[settings.SESSION_COOKIE_NAME]
        return get_response(request)

    return middleware
