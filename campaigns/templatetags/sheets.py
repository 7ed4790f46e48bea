"""Draws a sheet as it was read."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join

from campaigns.files.spreadsheets import plans, posse_layout
from campaigns.files.spreadsheets.grid import HEADER, Grid
from campaigns.files.spreadsheets.previewing import Preview, Sheet, preview_of
from campaigns.files.spreadsheets.tabs import WAYS
from campaigns.models.seasons import ArrivalRequest
from posses.core.seats import Seat

register = template.Library()
# A form holds 1,000 values at most.
_MOST_ROWS, _MOST_COLUMNS, _MOST_HEADERS = 520, 40, 4


@register.simple_tag(takes_context=True)
def choice(
    context: template.Context, key: str, now: str, options: Mapping[str, str], label: str
) -> str:
    """The option that holds sends nothing, so that only a change counts as an answer."""
    if context.get("read_only") or not key:
        return format_html('<span class="tag">{}</span>', options.get(now, ""))
    rows = (
        ("" if value == now else value, " selected" * (value == now), text)
        for value, text in options.items()
    )
    drawn = format_html_join("", '<option value="{}"{}>{}</option>', rows)
    # A new id has the browser draw it afresh, where a redraw would keep the old choice.
    markup = '<select name="answer-{0}" id="{0}-{3}" aria-label="{1}">{2}</select>'
    return format_html(markup, key, label, drawn, list(options).index(now))


@register.simple_tag
def drawn(grid: Grid) -> dict[str, Any]:
    rows, shown = grid.rows[:_MOST_ROWS], set[str]()
    used = {place for row in rows for place, text in enumerate(row.cells) if text}
    places, lines = sorted(used)[:_MOST_COLUMNS], []
    for row in rows:
        columns = {each.place: each for each in row.columns or () if row.role == HEADER}
        keys = {each.key for each in columns.values()}
        chooses = bool(keys - shown) and len(shown) < _MOST_HEADERS * _MOST_COLUMNS
        shown |= keys
        cells = [
            ("".join(row.cells[e : e + 1]), columns.get(e) if chooses else None) for e in places
        ]
        lines.append((row, cells))
    is_cut = len(grid.rows) > len(rows) or len(used) > len(places)
    return {"lines": lines, "is_cut": is_cut, "ways": WAYS, "way_key": f"way-{grid.view.tab}"}


@register.simple_tag
def preview_behind(seat: Seat, asked: ArrivalRequest) -> Preview:
    sheet = Sheet(*asked.sheet or ())
    return preview_of(sheet, posse_layout.LAYOUT, partial(plans.as_read, seat.world.rules))
