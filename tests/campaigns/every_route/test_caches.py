"""No cache shows stale state."""

import re

import pytest
from django.template import Context, Template

from campaigns.battles.table import loading
from posses.core import loading as cards
from posses.core import remembering
from posses.models import World
from rules.engine.characters import character_card
from rules.engine.dinomounts import mount_card
from tests.campaigns.every_route.town import filled_in
from tests.visitor import Visitor, stored
from trailboss.templatetags import pages
from trailboss.web.queries import fetch

FRESH_EACH_TIME = re.compile(r'name="(?:once|csrfmiddlewaretoken)" value="[^"]*"|<time .*?</time>')


def forget():
    remembering._PAGES.clear()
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


def test_a_remembered_page_is_one_persons_and_has_fresh_keys(town, django_assert_num_queries):
    town.reds.grant(1)
    url, gm = f"{town.club.url}journal/", Visitor(town.club.gm)
    first = gm.get(url)
    # The session, its user and their seat.
    with django_assert_num_queries(3):
        again = gm.get(url)
    assert again.text == first.text
    assert again.value("once") != first.value("once")
    undo = town.club.journal[-1].undo_url
    assert undo in first.html
    assert undo not in Visitor(town.club.owner).get(url).html


def test_a_change_that_is_rolled_back_leaves_no_page_behind(town, undone):
    gm, url, edit = Visitor(town.club.gm), f"{town.club.url}posses/", town.routes["edit posse"]
    for name in ("Rubies", "Garnets"):
        with undone():
            gm.post(edit.url, edit.values | {"name": name})
            assert name in gm.get(url).text


def test_a_pure_part_refuses_a_row(reds):
    with pytest.raises(TypeError, match="cannot be given a row"):
        Template('{% pure "posses/journal/entry.html" line=row %}').render(
            Context({"row": reds.posse})
        )


def test_a_page_is_read_again_if_a_write_lands_between_its_queries(club, reds, monkeypatch):
    pending = [lambda: reds.buy_mount("Ada", "fin", "Sail")]

    def interrupted(source, **where):
        rows = fetch(source, **where)
        if source is cards._MEMBERS and pending:
            pending.pop()()
        return rows

    monkeypatch.setattr(cards, "fetch", interrupted)
    assert "Sail" in Visitor(club.owner).get(reds.url).text
