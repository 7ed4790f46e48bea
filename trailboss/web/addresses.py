"""This server's own addresses, and where other people's phones find it."""

import re
from contextlib import suppress
from ipaddress import IPv4Address
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.http import url_has_allowed_host_and_scheme

# Linux and macOS give an adapter a short name, and Windows a description and a name of its own.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|cni|podman|lx[cd]br|veth|virbr|vbox|vmnet|vmenet|vnic|feth"
    r"|u?tun|tap|wg|zt|ppp|ipsec|gpd|ham)"
    r"|virtual|vmware|hyper-v|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|nordlynx"
    r"|anyconnect|fortinet|juniper|bluetooth|loopback",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|^en0$|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)


class LanAddress(NamedTuple):
    ip: str
    adapter: str
    virtual: bool

    @property
    def url(self) -> str:
        return f"http://{self.ip}:{settings.LAN_PORT}"

    @property
    def about(self) -> str:
        return (
            f"{self.adapter}, probably a VPN or virtual machine" if self.virtual else self.adapter
        )


def lan_addresses() -> list[LanAddress]:
    """This computer's addresses just now, the likeliest first. It asks no other host."""
    # Imported here, since it starts a program to find the C library.
    import ifaddr

    found = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            if not isinstance(each.ip, str) or (ip := IPv4Address(each.ip)).is_loopback:
                continue
            names = (adapter.nice_name, each.nice_name)
            # A network of one address has no room for a phone.
            virtual = each.network_prefix == 32 or any(map(_VIRTUAL.search, names))
            rank = (
                each.ip != settings.LAN_ADDRESS,
                ip.is_link_local,
                virtual,
                not any(map(_WIRELESS.search, names)),
                not ip.is_private,
                not each.ip.startswith("192.168."),
            )
            found.append((rank, LanAddress(each.ip, each.nice_name, virtual)))
    return [address for _, address in sorted(found)]


def remember_address(address: str) -> None:
    """For commands that print links, which run in a process of their own."""
    with suppress(OSError):
        (settings.DATA_FOLDER / "last-address").write_text(address, "utf-8")


def own_path(sent: str) -> str:
    """A path that a request asks to be led to, or blank unless it is on this site."""
    ours = sent.startswith("/") and url_has_allowed_host_and_scheme(sent, allowed_hosts=None)
    return sent if ours and sent.isprintable() else ""


def _offered(request: HttpRequest | None) -> list[LanAddress]:
    """Under `serve --lan`. The one that this request came in by is known to work, so it leads."""
    if settings.SITE_ADDRESS or not settings.LAN_PORT:
        return []
    used = split_domain_port(request.get_host())[0] if request else ""
    return sorted(lan_addresses(), key=lambda each: each.ip != (settings.LAN_ADDRESS or used))


def site_link(path: str, request: HttpRequest | None = None) -> str:
    if settings.SITE_ADDRESS:
        return f"{settings.SITE_ADDRESS}{path}"
    if offered := _offered(request):
        return f"{offered[0].url}{path}"
    if request:
        return request.build_absolute_uri(path)
    with suppress(FileNotFoundError):
        if last := (settings.DATA_FOLDER / "last-address").read_text("utf-8"):
            return f"{last}{path}"
    return f"http://localhost:8000{path}"


def link_choice(path: str, request: HttpRequest) -> dict[str, Any]:
    """For a page that shows a link to pass on, at whichever of the addresses `?address=` names."""
    offered = _offered(request)
    asked = [each for each in offered if each.ip == request.GET.get("address")]
    chosen = next(iter(asked or offered), None)
    link = f"{chosen.url}{path}" if chosen else site_link(path, request)
    return {
        "link": link,
        "addresses": offered,
        "chosen_address": chosen,
        "local_only": "//localhost" in link or "//127." in link,
        "on_lan": bool(settings.LAN_PORT),
    }
