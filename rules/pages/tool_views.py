from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from rules.book import Book
from rules.pages.topics import TOPICS
from rules.tools.registry import TOOLS
from rules.tools.tool import Tool
from trailboss.web.htmx import go_to


@require_safe
def index(request: HttpRequest, book: Book) -> HttpResponse:
    return book.page(
        request, "rules/pages/tool_index.html", {"title": "Tools", "tools": TOOLS.values()}
    )


@require_safe
def tool(request: HttpRequest, book: Book, tool: str) -> HttpResponse:
    if not (kind := TOOLS.get(tool.lower())):
        raise Http404
    if kind.rolls and request.GET.get("roll") == "1":
        return _rolled(request, book, kind(book.rules, request.GET))
    as_json = request.GET.get("format", "").strip().lower() == "json"
    asked = as_json or any(name in request.GET for name in kind.base_fields)
    form = kind(book.rules, request.GET if asked else None)
    answer = form.run()
    status = 400 if form.errors else 200
    if as_json:
        errors = {name: list(messages) for name, messages in form.errors.items()}
        return JsonResponse(answer.reply if answer else {"errors": errors}, status=status)
    context = {
        "title": kind.title,
        "form": form,
        "rules": book.rules,
        "topic": TOPICS[kind.topic],
        "club_changes": book.changes_in((*TOPICS[kind.topic].parts, *kind.also_reads)),
        "answer": answer.reply if answer else None,
        "working": answer.working if answer else None,
    }
    return book.page(request, f"rules/tools/{kind.slug}.html", context, status)


def _rolled(request: HttpRequest, book: Book, form: Tool) -> HttpResponse:
    """The faces go into the address, so that a reload never rolls again."""
    form.full_clean()
    query = request.GET.copy()
    del query["roll"]
    for name, faces in form.roll(form.cleaned_data).items():
        query[name] = " ".join(map(str, faces))
    return go_to(request, book.url_to("tool", form.slug, query=query, fragment="answer"))
