from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from rules.book import Book
from rules.pages.outline import Outline
from rules.pages.search import LONGEST_QUERY, search
from rules.pages.topics import CATALOGUE, FRONTIER, GROUPS, SCENARIO_TABLES, TOPICS
from rules.tools.registry import TOOLS
from trailboss.text.typed import fold

_MOST_FOUND = 40


@require_safe
def contents(request: HttpRequest, book: Book) -> HttpResponse:
    typed = request.GET.get("q", "")
    query = " ".join(typed.split())
    too_long = len(query) > LONGEST_QUERY
    found = search(book, query) if fold(query) and not too_long else []
    context = {
        "title": "Rules",
        "groups": GROUPS,
        "tools": TOOLS.values(),
        "typed": typed,
        "longest": LONGEST_QUERY,
        "query": query,
        "too_long": too_long,
        "found": found[:_MOST_FOUND],
        "total": len(found),
        "changed_topics": [slug for slug, each in TOPICS.items() if book.changes_in(each.parts)],
    }
    return book.page(request, "rules/pages/contents.html", context)


@require_safe
def topic(request: HttpRequest, book: Book, topic: str) -> HttpResponse:
    if not (shown := TOPICS.get(topic.lower())):
        raise Http404
    body = shown.body(book)
    context = {
        "title": shown.title,
        "topic": shown,
        "body": body,
        "club_changes": book.changes_in(shown.parts),
        "headings": Outline(body).headings,
        "wide": shown in CATALOGUE + SCENARIO_TABLES + FRONTIER,
        "groups": GROUPS,
        "tools": [tool for tool in TOOLS.values() if tool.topic == shown.slug],
    }
    return book.page(request, "rules/pages/topic.html", context)
