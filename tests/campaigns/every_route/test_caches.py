"""No cache shows stale state."""

import re

import pytest
from django.template import Context, Template

from campaigns.battles.table import loading
from posses.core import loading as cards
from posses.models import World
from rules.engine.characters import character_card
from rules.engine.dinomounts import mount_card
from tests.campaigns.every_route.town import filled_in
from tests.visitor import Visitor, stored
from trailboss.templatetags import pages

FRESH_EACH_TIME = re.compile(r'name="(?:once|csrfmiddlewaretoken)" value="[^"]*"|<time .*?</time>')


def forget():
    for cached in (pages._drawn, character_card, mount_card, loading._last_folds):
        cached.cache_clear()


def test_every_form_that_changes_a_world_gives_it_a_new_revision(town, undone):
    gm, world = Visitor(town.club.gm), World.objects.filter(pk=town.club.world.pk)

    def rows():
        return {table: rows for table, rows in stored().items() if "usedkey" not in table}

    before, revision = rows(), world.get().revision
    for label, route in town.forms.items():
        if route.url.startswith(town.club.url):
            with undone():
                gm.send(route.url, filled_in(route, gm), back=route.back)
                assert rows() == before or not world.filter(revision=revision).exists(), label


@pytest.mark.parametrize("label", ["buy", "edit member", "revive", "settle", "adjust wound"])
def test_pages_after_a_change_are_as_a_new_server_would_draw_them(town, label):
    gm, route, url = Visitor(town.club.gm), town.routes[label], town.club.url
    shown = [url, town.reds.url, town.golds.url, f"{town.reds.url}shop/", f"{town.ready.url}table/"]
    shown += [f"{url}{page}/" for page in ("posses", "battles", "charts", "journal", "legends")]

    def look():
        return [FRESH_EACH_TIME.sub("", gm.get(each).html) for each in shown]

    before = look()
    assert not gm.post(route.url, filled_in(route, gm), back=route.back).complaint
    after = look()
    forget()
    assert after == look() != before


def test_a_change_that_is_rolled_back_leaves_no_page_behind(town, undone):
    gm, url, edit = Visitor(town.club.gm), f"{town.club.url}posses/", town.routes["edit posse"]
    for name in ("Rubies", "Garnets"):
        with undone():
            gm.post(edit.url, edit.values | {"name": name})
            assert name in gm.get(url).text


def test_a_pure_part_refuses_a_row(reds):
    with pytest.raises(TypeError, match="cannot be given a row"):
        Template('{% cached_include "posses/journal/entry.html" line=row %}').render(
            Context({"row": reds.posse})
        )


def test_a_page_is_read_again_if_a_write_lands_between_its_queries(club, reds, monkeypatch):
    pending = [lambda: reds.buy_mount("Ada", "fin", "Sail")]

    def interrupted(rows, key, grouped=cards.grouped):
        found = grouped(rows, key)
        if pending:
            pending.pop()()
        return found

    monkeypatch.setattr(cards, "grouped", interrupted)
    assert "Sail" in Visitor(club.owner).get(reds.url).text
