from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse

from posses.seats import Seat, View, seated
from rules.book import Book
from rules.routes import book_patterns


def _own_book(view: View) -> View:
    """The rule pages and tools, on the campaign's own rules."""

    @seated
    @wraps(view)
    def opened(request: HttpRequest, seat: Seat, **parts: Any) -> HttpResponse:
        return view(request, Book(seat.world.rules, seat.url, {"seat": seat}), **parts)

    return opened


# Under a world's address.
urlpatterns = [*book_patterns(_own_book, "campaign_")]
