"""The hidden fields that tie a form to one request: its CSRF token, one-use key and page.

Markup that is cached or hashed must be the same for every request, so it holds a placeholder.
"""

import secrets
from html import escape
from itertools import count
from typing import Any

from django.middleware.csrf import get_token

# Users' text cannot pass for it, as that is escaped.
_PLACEHOLDER = "<form-tokens>"


def placeholder(anchor: str) -> str:
    """Without JavaScript the page loads anew, and an `anchor` brings it back to the same spot."""
    return f'{_PLACEHOLDER}{escape(anchor and f"#{anchor}")}">'


def with_tokens(request: Any, markup: str) -> str:
    first, *rest = markup.split(_PLACEHOLDER)
    if rest and not hasattr(request, "form_tokens"):
        # One token and one random stem a page, so that its many forms compress well.
        token, stem, page = get_token(request), secrets.token_urlsafe(12), request.get_full_path()
        request.form_tokens = (
            f'<input type="hidden" name="csrfmiddlewaretoken" value="{token}">'
            f'<input type="hidden" name="once" value="{stem}.{number}">'
            f'<input type="hidden" name="back" value="{escape(page)}'
            for number in count()
        )
    return first + "".join(next(request.form_tokens) + piece for piece in rest)
