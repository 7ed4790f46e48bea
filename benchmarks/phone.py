"""A phone on loopback: it keeps cookies and one connection, and sends forms as htmx does."""

import gzip
import json
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from email.message import Message
from functools import cached_property
from html import unescape
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

_FORM = re.compile(r'<form method="post" action="([^"]*)"(.*?)</form>', re.S)
_HIDDEN = re.compile(r'<input type="hidden" name="([^"]+)" value="([^"]*)"')


class Form(NamedTuple):
    action: str
    hidden: dict[str, str]


@dataclass
class Reply:
    status: int
    headers: Message
    sent: bytes
    path: str
    # On the wire, with any redirects.
    seconds: float

    @cached_property
    def text(self) -> str:
        packed = self.headers["Content-Encoding"] == "gzip"
        return (gzip.decompress(self.sent) if packed else self.sent).decode(errors="replace")

    @property
    def poll_headers(self) -> dict[str, str]:
        """What this page's poll would send."""
        found = re.search(r"""hx-headers='({"X-Seen.*?})'""", self.text)
        return {"HX-Request": "true", **json.loads(found[1])} if found else {}

    def forms(self, action: str = "") -> list[Form]:
        """Those whose address ends like this."""
        return [
            Form(unescape(url), {name: unescape(value) for name, value in _HIDDEN.findall(inside)})
            for url, inside in _FORM.findall(self.text)
            if url.endswith(action)
        ]


class Phone:
    def __init__(self, port: int) -> None:
        self.cookies: dict[str, str] = {}
        self._connection = HTTPConnection("127.0.0.1", port, timeout=60)

    def sign_in(self, name: str, password: str) -> None:
        page = self.get("/accounts/login/")
        values = dict(_HIDDEN.findall(page.text)) | {"username": name, "password": password}
        self._send("POST", page.path, values, {})
        if "sessionid" not in self.cookies:
            raise RuntimeError(f"{name} could not sign in.")

    def get(self, path: str, headers: Mapping[str, str] = {}) -> Reply:
        return self._send("GET", path, None, headers)

    def send(self, form: Form, **values: object) -> Reply:
        """The reply is the page that the phone ends up on."""
        return self._send("POST", form.action, {**form.hidden, **values}, {"HX-Request": "true"})

    def hang_up(self) -> None:
        """The next request connects again."""
        self._connection.close()

    def _send(
        self,
        method: str,
        path: str,
        values: Mapping[str, object] | None,
        headers: Mapping[str, str],
    ) -> Reply:
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        sending = {"Accept-Encoding": "gzip", "Cookie": cookies, **headers}
        body = None
        if values is not None and isinstance(photo := values.get("file"), bytes):
            file = SimpleUploadedFile("photo.jpg", photo)
            body = encode_multipart(BOUNDARY, {**values, "file": file})
            sending["Content-Type"] = MULTIPART_CONTENT
        elif values is not None:
            body = urlencode(values, doseq=True).encode()
            sending["Content-Type"] = "application/x-www-form-urlencoded"
        began = time.perf_counter()
        try:
            self._connection.request(method, path, body, sending)
            response = self._connection.getresponse()
            reply = Reply(response.status, response.msg, response.read(), path, 0)
        except Exception:
            self.hang_up()
            raise
        reply.seconds = time.perf_counter() - began
        for line in reply.headers.get_all("Set-Cookie", []):
            for name, cookie in SimpleCookie(line).items():
                self.cookies[name] = cookie.coded_value
                if not cookie.value:
                    del self.cookies[name]
        if onward := reply.headers["Location"] or reply.headers["HX-Redirect"]:
            # htmx follows a redirect itself, and hands an HX-Redirect to the browser.
            kept = headers if reply.headers["Location"] else {}
            last = self.get(onward.partition("#")[0], kept)
            last.seconds += reply.seconds
            return last
        return reply
