"""Tags that any page may use. They are built in, so no template loads them."""

from functools import cache, lru_cache
from html import escape
from typing import Any

import segno
from django import template
from django.conf import settings
from django.db.models import Model
from django.template import Context, Template
from django.templatetags.static import static
from django.utils.module_loading import import_string
from django.utils.safestring import SafeString, mark_safe

from trailboss.web.form_tokens import blank, stamped

register = template.Library()


def _attributes(values: dict[str, Any]) -> str:
    return "".join(
        f' {name.replace("_", "-")}="{escape(str(value))}"'
        for name, value in values.items()
        if value is not None and value is not False
    )


def _hidden(name: str, value: object) -> str:
    return f'<input type="hidden" name="{name}" value="{escape(str(value))}">'


def _sent(context: Context, markup: str) -> str:
    """A pure part has no request, and leaves its forms' stamps to the page round it."""
    return stamped(context["request"], markup) if "request" in context else markup


def _form(context: Context, url: str, attributes: dict[str, Any], inside: str) -> SafeString:
    stamp = _sent(context, blank(context.get("anchor") or ""))
    opening = _attributes({"action": url, "hx_post": url, **attributes})
    return mark_safe(f'<form method="post"{opening}>{stamp}{inside}</form>')


@lru_cache(maxsize=1500, typed=True)
def _drawn(part: Template, /, **values: Any) -> str:
    if any(isinstance(value, Model) for value in values.values()):
        raise TypeError(f"{part.name} is pure, and cannot be given a row.")
    return part.render(Context(values))


@register.simple_tag(takes_context=True)
def cached_include(context: Context, part: str, **values: Any) -> SafeString:
    """An include that sees only these values, and is drawn once for each set of them.

    It cannot go stale, as its key is all that it knows. So the values must be frozen, and equal
    only when they look the same. That rules out rows, which are equal whenever their ids are.
    """
    assert context.template
    drawn = _drawn(context.template.engine.get_template(part), **values)
    return mark_safe(_sent(context, drawn))


@register.simple_tag(takes_context=True)
def slot(context: Context, name: str, **values: Any) -> SafeString:
    """Includes what the layers above this page have put in the slot of that name."""
    assert context.template
    parts = map(context.template.engine.get_template, import_string(settings.TEMPLATE_SLOTS)[name])
    with context.push(values):
        return mark_safe("".join(part.render(context) for part in parts))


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
    attributes = _attributes({"class": look or None, "aria_label": says or None})
    inside = f"{fields}<button{attributes}>{escape(str(label))}</button>"
    return _form(context, url, {"class": "tap"}, inside)


@register.simple_tag(takes_context=True)
def template_name(context: Context) -> str:
    """By this a script tells a redraw of the same page from a reply that is another."""
    assert context.template
    return context.template.name or ""


@cache
def sprite_url() -> str:
    return static("art/sprite.svg")


@register.simple_tag
def art(name: str, look: str = "icon") -> SafeString:
    use = f'<use href="{sprite_url()}#{escape(name)}"/>'
    return mark_safe(f'<svg class="{escape(look)}" aria-hidden="true">{use}</svg>')


@register.simple_tag
def qr_code(text: str, title: str) -> SafeString:
    code = segno.make_qr(text)
    return mark_safe(code.svg_inline(title=title, svgclass="qr", light="#fff", omitsize=True))
