"""Takes the visitor's address and scheme from a reverse proxy, and from nobody else."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest

_THIS_COMPUTER = ("127.0.0.1", "::1")


def parse_address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_proxy(text: str) -> bool:
    address, networks = parse_address(text), settings.PROXIES or _THIS_COMPUTER
    return address is not None and any(address in ip_network(each) for each in networks)


def read_proxy_headers(request: HttpRequest) -> None:
    meta, scheme = request.META, ""
    if (settings.PROXIES or settings.HTTPS) and _is_proxy(meta.get("REMOTE_ADDR", "")):
        scheme = meta.get("HTTP_X_FORWARDED_PROTO", "").partition(",")[0].strip().lower()
        # Each proxy adds on the right. What is left of our own is the visitor's to make up.
        hops = meta.get("HTTP_X_FORWARDED_FOR", "").split(",")
        while hops and (address := parse_address(hops.pop())):
            meta["REMOTE_ADDR"] = str(address)
            if not _is_proxy(meta["REMOTE_ADDR"]):
                break
    if settings.HTTPS:
        # Redirect to https only if TRAILBOSS_PROXY is set: an unknown proxy could loop for ever.
        meta["wsgi.url_scheme"] = "http" if settings.PROXIES and scheme == "http" else "https"
