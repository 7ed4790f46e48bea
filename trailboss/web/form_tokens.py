"""The hidden fields that tie a form to one request. Markup that is kept gets them as it is sent."""

import re
from html import escape
from typing import Any

from django.middleware.csrf import get_token

from trailboss.web.idempotency import fresh_keys

# Users' text cannot pass for one, as that is escaped.
_BLANK = re.compile("<stamp ([^>]*)>")


def blank(anchor: str) -> str:
    """Without JavaScript the page loads anew, and an `anchor` brings it back to the same spot."""
    return f"<stamp {escape(anchor and f'#{anchor}')}>"


def stamped(request: Any, markup: str) -> str:
    if getattr(request, "leaves_blanks", False):
        return markup
    return _BLANK.sub(lambda found: _fields(request, found[1]), markup)


def _fields(request: Any, anchor: str) -> str:
    if not hasattr(request, "form_keys"):
        request.form_keys = fresh_keys()
        request.form_opening = (
            f'<input type="hidden" name="csrfmiddlewaretoken" value="{get_token(request)}">'
            f'<input type="hidden" name="back" value="{escape(request.get_full_path())}'
        )
    key = next(request.form_keys)
    return f'{request.form_opening}{anchor}"><input type="hidden" name="once" value="{key}">'
