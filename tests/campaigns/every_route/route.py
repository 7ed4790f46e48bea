"""A row of the access table."""

from typing import Any, NamedTuple

from django.urls import resolve

# Who may use an address.
ANYONE = frozenset({"signed out", "stranger", "other", "owner", "gm"})
SIGNED_IN = ANYONE - {"signed out"}
MEMBERS = SIGNED_IN - {"stranger"}
KEEPERS = MEMBERS - {"other"}
GM = frozenset({"gm"})


class Route(NamedTuple):
    url: str
    allowed: frozenset[str]
    # What a form that goes through sends. None for a page that only shows.
    values: dict[str, Any] | None = None
    # The page that holds the form, unless it is its own.
    back: str = ""
    previewed: bool = False
    # It deletes its own address, so there is no sending it twice.
    final: bool = False
    # Who may open its page, where more may than can send its form.
    readers: frozenset[str] = frozenset()
    # A file rather than a page.
    download: bool = False
    # Each field's values that must be refused.
    wrongs: dict[str, list[Any]] | None = None

    @property
    def name(self) -> str:
        return resolve(self.url.partition("?")[0]).url_name or ""
