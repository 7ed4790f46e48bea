"""Tells the host, in the terminal, where phones find the site."""

import io
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress

from django.conf import settings
from django.core.management.base import OutputWrapper

from trailboss.web.addresses import LanAddress, lan_addresses, remember_address

_EVERY_SECONDS = 3


def announce_addresses(output: OutputWrapper) -> None:
    """Now, and again whenever this computer joins or leaves a network."""

    def announce(addresses: list[LanAddress]) -> list[LanAddress]:
        output.write("\n".join(_lines(addresses)))
        output.flush()
        if addresses and not settings.SITE_ADDRESS:
            remember_address(addresses[0].url)
        return addresses

    def watch(told: list[LanAddress]) -> None:
        while True:
            time.sleep(_EVERY_SECONDS)
            with suppress(OSError):
                if (now := lan_addresses()) != told:
                    told = announce(now)

    first = announce(lan_addresses())
    threading.Thread(target=watch, args=[first], name="addresses", daemon=True).start()


def _lines(addresses: list[LanAddress]) -> Iterator[str]:
    if settings.LAN_ADDRESS not in ("", *(each.ip for each in addresses)):
        yield f"This computer does not have the address {settings.LAN_ADDRESS} just now."
    if not (addresses or settings.SITE_ADDRESS):
        yield "This computer is on no network. Join a Wi-Fi, and its QR code will show here."
        return
    url = settings.SITE_ADDRESS or addresses[0].url
    yield f"Phones on this network open {url}/"
    yield _qr_code(f"{url}/")
    if any(each.url != url for each in addresses):
        yield "If they cannot, try another of this computer's addresses:"
        yield from (f"  {each.url}/  {each.about}" for each in addresses)
        if settings.SITE_ADDRESS:
            yield "TRAILBOSS_URL chooses the one in links."
        else:
            yield "Choose one on your campaign's Players page, or start with --address IP."


def _qr_code(text: str) -> str:
    # Imported here, since most starts draw no code.
    import segno

    drawing = io.StringIO()
    # Half blocks are smaller, where the terminal can print them.
    unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make_qr(text).terminal(drawing, border=2, compact=unicode)
    return drawing.getvalue()
