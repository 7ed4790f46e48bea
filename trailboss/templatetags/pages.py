"""Tags that any page may use. They are built in, so no template loads them."""

import hashlib
from functools import cache, lru_cache
from html import escape
from typing import Any

import segno
from django import template
from django.conf import settings
from django.db.models import Model
from django.template import Context, Template
from django.template.base import Parser, Token
from django.templatetags.static import static
from django.utils.module_loading import import_string
from django.utils.safestring import SafeString, mark_safe

from trailboss.text.markdown import as_html, as_inline_html
from trailboss.web.form_tokens import placeholder, with_tokens
from trailboss.web.right_to_left import with_direction_marks
from trailboss.web.widgets import html_attributes

register = template.Library()

_DIRECTION_OVERRIDES = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def _hidden(name: str, value: object) -> str:
    return f'<input type="hidden" name="{name}" value="{escape(str(value))}">'


def _with_tokens(context: Context, markup: str) -> str:
    """Inside a cached include or a part, the placeholders wait for the tag round them."""
    waits = "request" not in context or "inside_part" in context
    return markup if waits else with_tokens(context["request"], markup)


def _form(context: Context, url: str, attributes: dict[str, Any], inside: str) -> SafeString:
    if not url:
        raise ValueError("A form has no address. `{% url ... as %}` gives none for a wrong route.")
    tokens = _with_tokens(context, placeholder(context.get("anchor") or ""))
    own = {name.replace("_", "-"): value for name, value in attributes.items()}
    opening = html_attributes({"action": url, "hx-post": url, **own})
    return mark_safe(f'<form method="post"{opening}>{tokens}{inside}</form>')


@lru_cache(maxsize=1500, typed=True)
def _drawn(included: Template, /, **values: Any) -> str:
    if any(isinstance(value, Model) for value in values.values()):
        raise TypeError(f"{included.name} is cached, and cannot be given a row.")
    return included.render(Context(values))


@register.simple_tag(takes_context=True)
def cached_include(context: Context, path: str, /, **values: Any) -> SafeString:
    """An include that sees only these values, and is drawn once for each set of them.

    It cannot go stale, as its key is all that it knows. So the values must be frozen, and equal
    only when they look the same. That rules out rows, which are equal whenever their ids are.
    """
    assert context.template
    drawn = _drawn(context.template.engine.get_template(path), **values)
    return mark_safe(_with_tokens(context, drawn))


@register.tag("part")
class Part(template.Node):
    """One element that a redraw leaves out if the page already shows it. Parts do not nest.

    It works as an ETag does: the element carries a hash of its markup, and `parts.js` sends the
    page's hashes with each request.
    """

    def __init__(self, parser: Parser, token: Token) -> None:
        self.nodelist = parser.parse(["endpart"])
        parser.delete_first_token()

    def render(self, context: Context) -> str:
        if "request" not in context:
            return self.nodelist.render(context)
        request = context["request"]
        with context.push(inside_part=True):
            markup = self.nodelist.render(context)
        # Its forms will be given the page's address, so that counts too.
        address = request.path + request.META.get("QUERY_STRING", "")
        digest = hashlib.sha256(f"{address}{markup}".encode()).hexdigest()[:10]
        if digest in request.headers.get("X-Parts", ""):
            return f"<!--part {digest}-->"
        return with_tokens(request, markup.replace(">", f' data-part="{digest}">', 1))


@register.simple_tag(takes_context=True)
def slot(context: Context, name: str, **values: Any) -> SafeString:
    """Includes what the layers above this page have put in the slot of that name."""
    assert context.template
    found = map(context.template.engine.get_template, import_string(settings.TEMPLATE_SLOTS)[name])
    with context.push(values):
        return mark_safe("".join(each.render(context) for each in found))


@register.simple_block_tag(takes_context=True)
def form(context: Context, content: str, url: str, **attributes: Any) -> SafeString:
    """A form that changes something: it carries a one-use key, and HTMX sends it."""
    # Back would otherwise refill its fields, beside figures that were worked out without them.
    return _form(context, url, {"autocomplete": "off", **attributes}, content)


@register.simple_tag(takes_context=True)
def button(
    context: Context, url: str, label: str, look: str = "", says: str = "", **values: Any
) -> SafeString:
    """A form of one button. `says` is its name for a screen reader, and `values` are sent."""
    fields = "".join(_hidden(name, value) for name, value in values.items() if value is not None)
    attributes = html_attributes({"class": look or None, "aria-label": says or None})
    inside = f"{fields}<button{attributes}>{escape(str(label))}</button>"
    return _form(context, url, {"class": "tap"}, inside)


@register.simple_tag(takes_context=True)
def template_name(context: Context) -> str:
    """By this a script tells a redraw of the same page from a reply that is another."""
    assert context.template
    return context.template.name or ""


@register.filter
def text_direction(markup: str) -> str:
    """Keeps a name from turning the sentence round it backwards."""
    # Forms and imports drop these marks, but an old rulebook may hold them.
    for mark in _DIRECTION_OVERRIDES:
        markup = markup.replace(mark, "")
    return with_direction_marks(markup)


@register.simple_tag(takes_context=True)
def written(context: Context, text: str, look: str = "") -> SafeString:
    """Somebody's notes or report, in Markdown."""
    plain = context["seat"].world.plain_texts if context.get("seat") else ()
    return mark_safe(f'<div class="written {escape(look)}" dir="auto">{as_html(text, plain)}</div>')


@register.filter
def emphasis(text: str | None) -> SafeString:
    """Markdown's bold, italics and links, inside a paragraph."""
    return mark_safe(as_inline_html(text or ""))


@cache
def sprite_url() -> str:
    return static("art/sprite.svg")


@register.simple_tag
def art(name: str, look: str = "icon") -> SafeString:
    use = f'<use href="{sprite_url()}#{escape(name)}"/>'
    return mark_safe(f'<svg class="{escape(look)}" aria-hidden="true">{use}</svg>')


@register.simple_tag
def swatch(colour: str) -> SafeString:
    """A posse's colour, to stand before its name."""
    return mark_safe(f'<i class="swatch colour-{escape(colour)}"></i>' if colour else "")


@register.simple_tag
def qr_code(text: str, title: str) -> SafeString:
    code = segno.make_qr(text)
    return mark_safe(code.svg_inline(title=title, svgclass="qr", light="#fff", omitsize=True))
