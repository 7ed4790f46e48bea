"""The parts that rule pages are written in."""

from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import slugify

from rules.engine.schema.entries import Trait
from rules.pages.settings import Setting, is_changed, setting_at
from rules.templatetags.game import origin

register = template.Library()


@register.simple_block_tag
def chapter(content: str, title: str) -> SafeString:
    return format_html(
        '<section class="card stack"><h2 id="{}">{}</h2>{}</section>',
        slugify(title),
        title,
        content,
    )


@register.simple_tag(takes_context=True)
def label(context: Context, source: str, *paths: str) -> SafeString:
    """A rule's origin. Once a club changes a setting that it rests on, it is a house rule."""
    changed = any(is_changed(context["rules"], path) for path in paths)
    return origin("house" if changed else source)


@register.simple_tag(takes_context=True)
def mark(context: Context, table: str, slug: str) -> str:
    """Shows that the club has changed or added an entry."""
    kind = context["marks"].get((table, slug))
    return format_html(' <span class="tag hot">{}</span>', kind) if kind else ""


@register.simple_block_tag(takes_context=True)
def rule(context: Context, content: str, source: str, *paths: str) -> SafeString:
    return format_html("<p data-passage>{} {}</p>", label(context, source, *paths), content)


@register.simple_tag(takes_context=True)
def setting(context: Context, path: str) -> Setting:
    return setting_at(context["rules"], path)


@register.simple_tag(takes_context=True)
def required_by(context: Context, trait: Trait) -> str:
    return str(context["rules"].traits[trait.requires].name) if trait.requires else ""


@register.filter
def every_nth_level(every: int) -> str:
    first = max(every, 2)
    return f"levels {first}, {first + every}, {first + 2 * every} and so on"


@register.filter
def times(amount: int, factor: int) -> int:
    return amount * factor
