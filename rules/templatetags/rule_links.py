"""From a page to the rules behind it. It is built in, so no template loads it."""

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from rules.pages.topics import TOPICS

register = template.Library()


@register.simple_tag(takes_context=True)
def rule_links(context: template.Context, *topics: str) -> SafeString:
    seat = context.get("seat")
    route, world = ("campaign_topic", [seat.world.pk]) if seat else ("topic", [])
    links = format_html_join(
        " ",
        '<a href="{}">{}</a>',
        ((reverse(route, args=[*world, slug]), TOPICS[slug].title) for slug in (*topics, "words")),
    )
    return format_html(
        '<p class="links small" id="rule-links"><span class="faint">Rules:</span> {}</p>', links
    )
