"""The addresses of a book's pages and tools, to be mounted wherever a rulebook is read."""

from collections.abc import Callable

from django.urls import URLPattern, path

from rules.pages import tool_views, views
from trailboss.web.signatures import View


def book_patterns(open_book: Callable[[View], View], prefix: str = "") -> list[URLPattern]:
    """`open_book` turns `view(request, book, **url_kwargs)` into a view that Django can call."""
    return [
        path("rules/", open_book(views.contents), name=f"{prefix}rules"),
        path("rules/<slug:topic>/", open_book(views.topic), name=f"{prefix}topic"),
        path("tools/", open_book(tool_views.index), name=f"{prefix}tools"),
        path("tools/<slug:tool>/", open_book(tool_views.tool), name=f"{prefix}tool"),
    ]
