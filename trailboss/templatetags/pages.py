"""Tags that any page may use. They are built in, so no template loads them."""

from datetime import datetime, timedelta
from functools import cache
from html import escape
from typing import Any

import segno
from django import template
from django.template import Context
from django.templatetags.static import static
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe
from django.utils.timesince import timesince

from trailboss.once import fresh_keys

register = template.Library()


def _attributes(values: dict[str, Any]) -> str:
    return "".join(
        f' {name.replace("_", "-")}="{escape(str(value))}"'
        for name, value in values.items()
        if value is not None and value is not False
    )


def _hidden(name: str, value: object) -> str:
    return f'<input type="hidden" name="{name}" value="{escape(str(value))}">'


def _form(context: Context, url: str, attributes: dict[str, Any], inside: str) -> SafeString:
    request = context["request"]
    if not hasattr(request, "form_keys"):
        request.form_keys = fresh_keys()
        request.form_token = _hidden("csrfmiddlewaretoken", context["csrf_token"])
        request.form_page = context.get("back") or request.get_full_path()
    # Without JavaScript the page loads anew, and an `anchor` brings it back to the same spot.
    anchor = context.get("anchor")
    back = _hidden("back", f"{request.form_page}#{anchor}" if anchor else request.form_page)
    opening = _attributes({"action": url, "hx_post": url, **attributes})
    key = _hidden("once", next(request.form_keys))
    return mark_safe(f'<form method="post"{opening}>{request.form_token}{back}{key}{inside}</form>')


@register.simple_block_tag(takes_context=True)
def form(context: Context, content: str, url: str, **attributes: Any) -> SafeString:
    """A form that changes something: it carries a one-use key, and HTMX sends it."""
    return _form(context, url, attributes, content)


@register.simple_tag(takes_context=True)
def button(
    context: Context, url: str, label: str, look: str = "", says: str = "", **values: Any
) -> SafeString:
    """A form of one button. `says` is its name for a screen reader, and `values` are sent."""
    fields = "".join(_hidden(name, value) for name, value in values.items() if value is not None)
    attributes = _attributes({"class": look or None, "aria_label": says or None})
    inside = f"{fields}<button{attributes}>{escape(str(label))}</button>"
    return _form(context, url, {"class": "tap"}, inside)


@register.filter
def ago(when: datetime) -> str:
    """True in any time zone, which the server cannot know."""
    if timezone.now() - when < timedelta(minutes=1):
        return "just now"
    return f"{timesince(when, depth=1)} ago"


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
