"""Tags that show photos by their numbers, without a query. Given 0 or none, they show nothing.

`world` is a primary key. With the `token` of a read-only link, addresses go through that link.
"""

from collections.abc import Iterable

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from posses.core.cards import PosseCard

register = template.Library()


@register.filter
def photo_of(card: PosseCard, member: int) -> int:
    """The number of a member's photo, from the member's own number."""
    return card.members[member].photo


@register.simple_tag
def photo_url(world: int, number: int, token: str = "", size: str = "picture") -> str:
    if not number:
        return ""
    return reverse("shared_photo" if token else "photo", args=[token or world, number, size])


@register.simple_tag
def photo_thumbnail(
    world: int, number: int, name: str = "", token: str = "", look: str = "small"
) -> str:
    """A bare image. `look` is tiny, small, large, or wide for the full picture."""
    if not number:
        return ""
    url = photo_url(world, number, token, "picture" if look == "wide" else "thumbnail")
    # `loading` comes first, or Safari fetches the image before it reads that.
    markup = '<img loading="lazy" class="photo photo-{}" src="{}" alt="{}">'
    return format_html(markup, look, url, f"Photo of {name}" if name else "")


@register.simple_tag
def photo(world: int, number: int, name: str, token: str = "", look: str = "small") -> str:
    """A thumbnail that leads to the full picture."""
    if not number:
        return ""
    url, image = photo_url(world, number, token), photo_thumbnail(world, number, name, token, look)
    return format_html('<a class="photo-link" href="{}">{}</a>', url, image)


@register.simple_tag
def gallery(world: int, numbers: Iterable[int], name: str, token: str = "") -> str:
    links = [(photo(world, number, name, token, "large"),) for number in numbers or () if number]
    if not links:
        return ""
    return format_html('<div class="photos">{}</div>', format_html_join("", "{}", links))
