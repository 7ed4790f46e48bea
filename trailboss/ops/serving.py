"""The web server, fitted to the system that it runs on."""

import socket
import sys
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server

from trailboss.ops.turns import in_turn

# Each phone keeps several open. On Windows, Python's select() stops at 512 sockets.
_MOST_CONNECTIONS = 480
# Its socket, and a temporary file each for a large request and a large reply.
_FILES_A_CONNECTION = 3
# Databases, locks, templates and the files being served.
_OTHER_FILES = 64


def connection_limit() -> int:
    """Asks the system for enough open files, since macOS gives 256, and fits what it gets."""
    if sys.platform == "win32":
        return _MOST_CONNECTIONS
    import resource

    needed = _MOST_CONNECTIONS * _FILES_A_CONNECTION + _OTHER_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= needed:
        return _MOST_CONNECTIONS
    wanted = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        soft = wanted
    return max(8, (soft - _OTHER_FILES) // _FILES_A_CONNECTION)


class _CappedBody(OverflowableBuffer):
    """Counts a body to its end, but stores none of it beyond the limit."""

    received = 0

    def append(self, s: bytes) -> None:
        self.received += len(s)
        if self.received <= settings.LARGEST_REQUEST:
            super().append(s)

    def __len__(self) -> int:
        return self.received


class _Parser(HTTPRequestParser):
    """Waitress would hang up on a body that is too large, which a browser shows as a reset.

    Here it is read and dropped instead, and `web/middleware.py` gives the refusal. Waitress has
    no setting for that, and without any limit it would store the whole body on the disk.
    """

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body_rcv.buf = _CappedBody(self.adj.inbuf_overflow)


class _Channel(HTTPChannel):
    parser_class = _Parser


def make_server(listener: socket.socket) -> Any:
    server: Any = create_server(
        in_turn(get_wsgi_application()),
        sockets=[listener],
        connection_limit=connection_limit(),
        # Where there is poll(), since select() there takes no file numbered above 1023.
        asyncore_use_poll=True,
        channel_timeout=30,
        recv_bytes=2**16,
        max_request_body_size=sys.maxsize,
        ident="Trailboss",
        # `web/proxies.py` decides whose forwarding headers to believe, under any server.
        clear_untrusted_proxy_headers=False,
    )
    server.channel_class = _Channel
    return server
