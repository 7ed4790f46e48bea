"""Someone at a browser, and a way to see that they changed nothing."""

import re
import secrets
from collections.abc import Mapping
from html import unescape
from typing import Any

from django.apps import apps
from django.db import connection
from django.test import Client

from trailboss.models import User


def fresh_key() -> str:
    return secrets.token_hex(8)


def stored() -> dict[str, list[Any]]:
    """Every row but the sessions, spent keys included. Bytes are in hex, not to read as text."""
    models = apps.get_models(include_auto_created=True)
    tables = [model._meta.db_table for model in models if model._meta.app_label != "sessions"]
    with connection.cursor() as cursor:
        # PostgreSQL moves a row whenever it is written, even with the same values.
        return {
            table: [
                tuple(each.hex() if isinstance(each, bytes) else each for each in row)
                for row in cursor.execute(f'SELECT * FROM "{table}" ORDER BY 1').fetchall()
            ]
            for table in tables
        }


def _words(html: str) -> str:
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


class Page:
    """Where a request ended, after any redirects."""

    def __init__(self, response: Any) -> None:
        self.status: int = response.status_code
        self.path: str = response.request["PATH_INFO"]
        self.html: str = response.getvalue().decode(errors="replace")

    @property
    def text(self) -> str:
        return _words(self.html)

    @property
    def complaint(self) -> str:
        """All that the page refuses with, in a toast or in its form."""
        alerts = re.findall(r"<div[^>]* data-refused>(.*?)</div>", self.html, re.DOTALL)
        marks = re.findall(r'<ul class="errorlist[^>]*>(.*?)</ul>', self.html, re.DOTALL)
        return _words(" ".join(alerts + marks))

    def value(self, name: str) -> str:
        """What the first input of that name holds."""
        found = re.search(rf'<input[^>]* name="{name}"[^>]* value="([^"]*)"', self.html)
        assert found, f"The page has no value for {name}."
        return unescape(found[1])


class Visitor:
    """Signed out, without a user."""

    def __init__(self, user: User | None, *, htmx: bool = False) -> None:
        self.client = Client()
        self.headers = {"HX-Request": "true"} if htmx else {}
        if user:
            self.client.force_login(user)

    def get(self, url: str, **query: Any) -> Page:
        return Page(self.client.get(url, query, follow=True))

    def send(
        self, url: str, values: Mapping[str, Any] | None = None, *, back: str = "", once: str = ""
    ) -> Any:
        """Posts a form with a fresh key, from the page `back` or else from its own."""
        data = {"once": once or fresh_key(), "back": back or url, **(values or {})}
        return self.client.post(url, data, headers=self.headers)

    def post(self, url: str, values: Mapping[str, Any] | None = None, **options: str) -> Page:
        """Sends a form, and follows where it leads."""
        response = self.send(url, values, **options)
        if onward := response.headers.get("Location"):
            response = self.client.get(onward, follow=True, headers=self.headers)
        if onward := response.headers.get("HX-Redirect"):
            response = self.client.get(onward, follow=True)
        return Page(response)

    def confirm(self, url: str, values: Mapping[str, Any] | None = None) -> Page:
        """Previews a change, and applies it."""
        return self.post(url, {**(values or {}), "seal": self.post(url, values).value("seal")})
