"""This server's own addresses, and where other people's phones find it."""

from contextlib import suppress
from ipaddress import IPv4Address

from django.conf import settings
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "vethernet", "tun", "utun", "wg")


def lan_addresses() -> list[str]:
    """This computer's addresses, the likeliest Wi-Fi first. It asks no other host."""
    # Imported here, since it starts a program to find the C library.
    import ifaddr

    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or "virtual" in name
        for each in adapter.ips:
            if isinstance(each.ip, str) and not (ip := IPv4Address(each.ip)).is_loopback:
                at_home = each.ip.startswith("192.168.")
                found.append((ip.is_link_local, virtual, not ip.is_private, not at_home, each.ip))
    return [address for *_, address in sorted(found)]


def remember_address(address: str) -> None:
    """For commands that print links, which run in a process of their own."""
    with suppress(OSError):
        (settings.DATA_FOLDER / "last-address").write_text(address)


def own_path(sent: str) -> str:
    """A path that a request asks to be led to, or blank unless it is on this site."""
    ours = sent.startswith("/") and url_has_allowed_host_and_scheme(sent, allowed_hosts=None)
    return sent if ours and sent.isprintable() else ""


def site_link(path: str, request: HttpRequest | None = None) -> str:
    if settings.SITE_ADDRESS:
        return f"{settings.SITE_ADDRESS}{path}"
    if request:
        return request.build_absolute_uri(path)
    with suppress(FileNotFoundError):
        if last := (settings.DATA_FOLDER / "last-address").read_text():
            return f"{last}{path}"
    return f"http://localhost:8000{path}"
