"""Keeps a name in Arabic or Hebrew from pulling the English after it into its own direction.

A browser reads a number or another such name as part of the name before it, so "NAME (1 April)"
comes out as "1) NAME April)". Names reach pages inside sentences, some of them stored long ago,
so the finished page is the one place where all can be mended. The stylesheet isolates elements.
"""

import re

from django.http import HttpRequest, HttpResponse

from trailboss.web.signatures import Handler

_LEFT_TO_RIGHT_MARK = "\u200e"
_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
# The first bytes in UTF-8 of the living scripts among those. Looking for them costs microseconds.
_LEADS = [bytes([lead]) for lead in range(0xD7, 0xE0)]
_BETWEEN = r"[^\w<>]{0,6}"
_ENDS_OF_NAMES = re.compile(
    # Attributes, and text that is typed in or that sets its own direction, stay as they are.
    r'<textarea\b.*?</textarea>|<[^<>]* dir="auto"[^<>]*>[^<]*|<[^<>]*>'
    rf"|([{_LETTERS}])(?![{_LETTERS}])"
    # A number that ends the text is part of the name.
    rf"(?=(?! [0-9]+<){_BETWEEN}[0-9]|\)? ?[,.:;·(]{_BETWEEN}[{_LETTERS}])",
    re.DOTALL,
)


def fenced(html: str) -> str:
    return _ENDS_OF_NAMES.sub(lambda found: found[0] + _LEFT_TO_RIGHT_MARK * bool(found[1]), html)


def fence_names(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_page = response.get("Content-Type", "").startswith("text/html")
        if is_page and not response.streaming:
            content = response.content
            if any(lead in content for lead in _LEADS):
                response.content = fenced(content.decode())
        return response

    return middleware
