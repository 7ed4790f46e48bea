"""Trailboss as its users run it: in a process of its own, reached over loopback."""

import os
import re
import secrets
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from email.message import Message
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 120
# A small demo, as the first release stored it. Its password is "x". Never make it anew.
RELEASED = ROOT / "tests" / "fixtures" / "site-1.sqlite3.gz"


class Reply(NamedTuple):
    status: int
    headers: Message
    text: str
    url: str


class Visitor:
    """A browser without JavaScript."""

    def __init__(self, port: int) -> None:
        self.address = f"http://127.0.0.1:{port}"
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def at(self, port: int) -> "Visitor":
        """The same browser, with its cookies, at another server."""
        other = Visitor(port)
        other._opener = self._opener
        return other

    def get(self, path: str, **headers: str) -> Reply:
        return self._send(Request(self.address + path, headers=headers))

    def fill_in(self, path: str, *, to: str = "", **values: str) -> Reply:
        """Sends the form on that page, to the page itself unless it goes `to` another."""
        page = self.get(path)
        hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text))
        url = self.address + to if to else page.url
        return self._send(Request(url, urlencode(hidden | values).encode()))

    def _send(self, request: Request) -> Reply:
        try:
            response = self._opener.open(request, timeout=PATIENCE)
        except HTTPError as refused:
            response = refused
        with response:
            text = response.read().decode(errors="replace")
            return Reply(response.status, response.headers, text, response.url)


class Server(NamedTuple):
    port: int
    printed: str
    log: Path

    def ask(self, path: str, host: str, proto: str = "") -> Reply:
        """As a reverse proxy would, following no redirect."""
        headers = {"Host": host, **({"X-Forwarded-Proto": proto} if proto else {})}
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request("GET", path, headers=headers)
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read().decode(), path)


@dataclass
class Site:
    data: Path
    command: tuple[str, ...] = (sys.executable, str(ROOT / "manage.py"))
    variables: dict[str, str] = field(default_factory=dict)

    def _options(self) -> dict:
        ours = ("TRAILBOSS_", "DJANGO_", "DATABASE_URL")
        env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        env |= {"TRAILBOSS_DATA": str(self.data), "PYTHONUTF8": "1", **self.variables}
        return {"env": env, "encoding": "utf-8"}

    def run(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        command = [*self.command, *arguments]
        return subprocess.run(command, capture_output=True, timeout=PATIENCE, **self._options())

    @contextmanager
    def serving(self, *arguments: str) -> Iterator[Server]:
        log = self.data.with_suffix(f".{secrets.token_hex(4)}.log")
        command = [*self.command, "serve", "--port", "0", *arguments]
        with log.open("wb") as output:
            process = subprocess.Popen(
                command, stdout=output, stderr=output, cwd=log.parent, **self._options()
            )
        try:
            yield _wait_for(process, log)
        finally:
            process.terminate()
            process.wait()


def _wait_for(process: subprocess.Popen[str], log: Path) -> Server:
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        printed = log.read_text("utf-8", "replace")
        if found := re.search(r"running at http://localhost:(\d+)/", printed):
            return Server(int(found[1]), printed, log)
        time.sleep(0.05)
    raise AssertionError(f"The server did not start:\n{log.read_text('utf-8', 'replace')}")


def query(path: Path, sql: str) -> list[tuple]:
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(sql).fetchall()


def wait_until(done: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not done():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
