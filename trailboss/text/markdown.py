"""Markdown as people type it in notes and reports. Tags stay text, and lines stay lines."""

import hashlib
import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from django.utils.html import escape

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# Text with none of these looks the same with Markdown as without.
_MARKS = re.compile(r"[*_`~\[<&\\]|^\s*([-+#>]|\d+[.)])|\n\s*\n\s*\n", re.MULTILINE)


def _link_open(renderer: Any, tokens: Any, at: int, *rest: Any) -> Any:
    tokens[at].attrSet("rel", "nofollow noreferrer")
    return renderer.renderToken(tokens, at, *rest)


@cache
def _parser() -> "MarkdownIt":
    # Here, so that start-up does not wait for it.
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False, "breaks": True})
    # An indent, or a row of dashes under a line, is more often decoration than meant.
    parser.enable("strikethrough").disable(["image", "code", "lheading", "reference"])
    # The page's own headings keep their order.
    parser.add_render_rule("heading_open", lambda *_: '<p class="subhead">')
    parser.add_render_rule("heading_close", lambda *_: "</p>")
    parser.add_render_rule("link_open", _link_open)
    return parser


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]


def hashes_to_keep_plain(texts: Collection[object]) -> list[str]:
    """For texts that were written before Markdown. A released migration calls this."""
    return sorted({text_hash(e) for e in texts if isinstance(e, str) and _MARKS.search(e)})


@lru_cache(maxsize=256)
def _rendered(text: str) -> str:
    return str(_parser().render(text))


def as_html(text: str, plain: Collection[str] = ()) -> str:
    if not _MARKS.search(text) or text_hash(text) in plain:
        return f'<p class="typed">{escape(text)}</p>'
    return _rendered(text)


def as_inline_html(text: str) -> str:
    """For a sentence or two inside a paragraph that keeps its own line breaks."""
    lines = text.split("\n")
    return "\n".join(_parser().renderInline(e) if _MARKS.search(e) else escape(e) for e in lines)


def _words_of(tokens: Iterable[Any]) -> Iterator[str]:
    address = ""
    for each in tokens:
        if each.type == "link_open" and each.markup != "autolink":
            address = f" ({each.attrGet('href')})"
        elif each.type == "link_close":
            yield address
            address = ""
        else:
            yield "\n" if each.type.endswith("break") else each.content


def as_words(text: str, plain: Collection[str] = ()) -> str:
    """Without its marks, for paper."""
    if not _MARKS.search(text) or text_hash(text) in plain:
        return text
    lines, bullet = [], ""
    for token in _parser().parse(text):
        if token.type == "list_item_open":
            bullet = f"{token.info}. " if token.info else "- "
        elif token.type in ("inline", "fence"):
            parts = token.children or [token]
            words = "".join(_words_of(parts))
            lines.append(bullet + words.strip())
            bullet = ""
    return "\n".join(lines)
