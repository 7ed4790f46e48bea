from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver, include, path

from campaigns.club.house_rules import additions, views
from campaigns.club.house_rules import draft_views as editor
from posses.core.seats import Seat, seated
from rules.book import Book
from rules.editing.additions import additions_for
from rules.routes import book_patterns
from trailboss.web.signatures import View

_PREFIX = "campaign_"


def _own_book(view: View) -> View:
    """The rule pages and tools, on the campaign's own rules."""

    @seated
    @wraps(view)
    def opened(request: HttpRequest, seat: Seat, **parts: Any) -> HttpResponse:
        context = {"seat": seat, "additions": additions_for(seat.world.rules)}
        book = Book(seat.world.rules, _PREFIX, (seat.world.pk,), context)
        return view(request, book, **parts)

    return opened


_table = [
    path("", editor.table, name="draft_table"),
    path("new/", editor.entry, name="draft_new_entry"),
    path("grid/", editor.injuries, {"as_lines": False}, name="draft_injury_grid"),
    path("lines/", editor.injuries, {"as_lines": True}, name="draft_injury_lines"),
    path("entries/<slug:slug>/", editor.entry, name="draft_entry"),
    path("entries/<slug:slug>/remove/", editor.remove, name="draft_remove_entry"),
]
_house_rules: list[URLPattern | URLResolver] = [
    path("", views.overview, name="house_rules"),
    path("versions/<n:version>/", views.version, name="rules_version"),
    path("versions/<n:version>/download/", views.download_version, name="download_rules"),
    path("versions/<n:version>/bring-back/", views.bring_back, name="bring_back_rules"),
    path("add/<slug:slug>/", additions.add, name="add_to_rules"),
    path("add/<slug:slug>/not-now/", additions.put_off, name="put_off_addition"),
    path("draft/", editor.contents, name="rules_draft"),
    path("draft/settings/<slug:part>/", editor.section, name="draft_section"),
    path("draft/tables/<slug:part>/", include(_table)),
    path("draft/download/", views.download_draft, name="download_draft"),
    path("draft/upload/", editor.upload, name="upload_rules"),
    path("draft/discard/", editor.discard, name="discard_draft"),
    path("draft/publish/", views.publish, name="publish_rules"),
]

# Under a world's address.
urlpatterns = [*book_patterns(_own_book, _PREFIX), path("house-rules/", include(_house_rules))]
