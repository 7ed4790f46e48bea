"""No cache shows stale state."""

import re
import sys

import pytest
from django.db import connection
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext

from posses.models import World
from tests.campaigns.every_route.town import filled_in
from tests.visitor import Visitor, stored

FRESH_EACH_TIME = re.compile(
    r'name="(?:once|csrfmiddlewaretoken)" value="[^"]*"|<time .*?</time>| data-part="\w+"'
    r'|<div hidden id="poll-.*?</div>'
)
CHANGES = ["buy", "edit member", "revive", "settle", "adjust wound", "deed", "undo event"]
PART = re.compile(r'<(\w+)[^>]* data-part="(\w+)">.*?</\1>', re.DOTALL)


def forget():
    """Every cache of ours, so that a new one needs no line here."""
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in ("campaigns", "posses", "rules", "trailboss"):
            for each in list(vars(module).values()):
                if callable(each) and hasattr(type(each), "cache_clear"):
                    each.cache_clear()


def test_every_form_that_changes_a_world_moves_the_sequence_that_pages_poll(town, undone):
    gm, world = Visitor(town.club.gm), World.objects.filter(pk=town.club.world.pk)

    def rows():
        return {table: rows for table, rows in stored().items() if "usedkey" not in table}

    before, sequence, changed = rows(), world.get().sequence, []
    for label, route in town.forms.items():
        if route.url.startswith(town.club.url):
            with undone():
                gm.send(route.url, filled_in(route, gm), back=route.back)
                if rows() != before:
                    changed.append(label)
                    assert not world.filter(sequence=sequence).exists(), label
    assert len(changed) > len(town.forms) / 2


def test_no_page_that_is_only_opened_writes_anything(town):
    """It is read from a snapshot, which would roll the write back."""
    gm = Visitor(town.club.gm)
    for label, route in town.routes.items():
        if route.url.startswith(town.club.url):
            with CaptureQueriesContext(connection) as queries:
                gm.get(route.url)
            writes = [
                each["sql"] for each in queries if not each["sql"].startswith(("SELECT", "(SELECT"))
            ]
            assert not writes, label


@pytest.mark.slow
@pytest.mark.parametrize("label", CHANGES)
def test_cards_after_a_change_are_as_a_new_server_would_draw_them(town, label):
    gm, route = Visitor(town.club.gm), town.routes[label]
    # Not the journal, which differs after any change, whatever the caches do.
    shown = [town.reds.url, town.golds.url, f"{town.reds.url}shop/"]
    shown += [f"{fight.url}table/" for fight in (town.ready, town.started)]

    def cards():
        return [FRESH_EACH_TIME.sub("", gm.get(each).html) for each in shown]

    def lists():
        names = ("", "posses/", "battles/", "charts/", "journal/", "legends/")
        return [FRESH_EACH_TIME.sub("", gm.get(town.club.url + each).html) for each in names]

    before, _ = cards(), lists()
    assert not gm.post(route.url, filled_in(route, gm), back=route.back).complaint
    after, listed = cards(), lists()
    assert after != before
    forget()
    assert (after, listed) == (cards(), lists())


def test_a_redraw_sends_just_the_parts_that_changed(club, reds):
    owner, url = Visitor(club.owner), f"{reds.url}shop/"

    def parts(html):
        return {found[2]: FRESH_EACH_TIME.sub("", found[0]) for found in PART.finditer(html)}

    shown = parts(owner.get(url).html)
    reds.buy_mount("Ada", "fin", "Sail")
    headers = {"HX-Request": "true", "X-Parts": " ".join(shown)}
    redraw, whole = owner.client.get(url, headers=headers).text, owner.get(url).html
    for left_out in ("<script", "<link", "<header", "<footer"):
        assert left_out in whole
        assert left_out not in redraw
    assert parts(redraw)
    assert not set(parts(redraw).values()) & set(shown.values())
    # The white space round a part is left out with it.
    mended = re.sub(r"<!--part (\w+)-->", lambda found: f" {shown[found[1]]} ", redraw)
    bodies = [
        FRESH_EACH_TIME.sub("", each).partition("<body")[2].split() for each in (mended, whole)
    ]
    assert bodies[0] == bodies[1]


def test_a_change_that_is_rolled_back_leaves_no_page_behind(town, undone):
    gm, url, edit = Visitor(town.club.gm), f"{town.club.url}posses/", town.routes["edit posse"]
    for name in ("Rubies", "Garnets"):
        with undone():
            gm.post(edit.url, edit.values | {"name": name})
            assert name in gm.get(url).text


def test_a_cached_include_refuses_a_row(reds):
    with pytest.raises(TypeError, match="cannot be given a row"):
        Template('{% cached_include "posses/journal/entry.html" line=row %}').render(
            Context({"row": reds.posse})
        )
