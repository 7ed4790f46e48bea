from functools import wraps

from django.http import HttpRequest, HttpResponse

from rules.book import Book
from rules.engine.rulebook import default_rules
from rules.routes import book_patterns
from trailboss.web.signatures import View


def on_default_rules(view: View) -> View:
    @wraps(view)
    def opened(request: HttpRequest, **url_kwargs: str) -> HttpResponse:
        return view(request, Book(default_rules()), **url_kwargs)

    return opened


urlpatterns = book_patterns(on_default_rules)
