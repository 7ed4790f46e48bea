"""The addresses of a book's pages and tools, to be mounted wherever a rulebook is read."""

from collections.abc import Callable

from django.urls import URLPattern, path

from rules.pages import views as pages
from rules.tools import views as tools
from trailboss.web.signatures import View


def book_patterns(open_book: Callable[[View], View], prefix: str = "") -> list[URLPattern]:
    """`open_book` turns `view(request, book, **url_kwargs)` into a view that Django can call."""
    return [
        path("rules/", open_book(pages.contents), name=f"{prefix}rules"),
        path("rules/<slug:topic>/", open_book(pages.topic), name=f"{prefix}topic"),
        path("tools/", open_book(tools.index), name=f"{prefix}tools"),
        path("tools/<slug:tool>/", open_book(tools.tool), name=f"{prefix}tool"),
    ]
