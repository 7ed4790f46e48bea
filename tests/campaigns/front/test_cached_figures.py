"""Ratings, honors, legends, claims' stories and the gazette are cached, and never stale."""

import os

import pytest
from django.core.cache import caches
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.front.deletion.services import delete_posse
from campaigns.front.gazette.issue import ISSUE
from campaigns.seasons.honors import RECORD
from campaigns.seasons.ratings import cached_ratings
from posses.models import Member
from tests.campaigns.seasons.nights import Night
from tests.club import LIMP
from tests.visitor import Visitor
from trailboss.ops.caches import code_changed_at

pytestmark = pytest.mark.database


@pytest.fixture
def night(club, reds, blues):
    night = Night(club, reds, blues).pair()
    night.start()
    [fight] = night.fights
    fight.result("win")
    fight.settle()
    return night.end()


def queries_of(work):
    with CaptureQueriesContext(connection) as queries:
        work()
    return len(queries)


def test_ratings_follow_purchases_undos_and_battles(club, reds, blues):
    def ratings():
        found = cached_ratings(club.world)
        return found[reds.number], found[blues.number]

    assert ratings() == (40, 40)
    reds.buy("Ada", "laser-revolver")
    assert ratings() == (40 + 10, 40)
    club.undo()
    assert ratings() == (40, 40)
    blues.recruit("Ed")
    assert ratings() == (40, 60)
    club.fight(reds, blues, falls={"Cy": LIMP})
    assert ratings() == (40, 60 - 3)


def test_shopping_keeps_the_gazette_and_a_new_name_does_not(club, reds, night):
    def read():
        return ISSUE.of(world, night.number)

    world = club.world
    read()
    reds.buy("Ada", "laser-revolver")
    club.undo()
    assert queries_of(read) == 1
    olive, edit = Visitor(club.owner), f"{reds.url}edit/"
    olive.post(edit, {"name": "Crimsons", "was": olive.get(edit).value("was")})
    assert "Crimsons" in Visitor(club.other).get(night.gazette).text


def test_honors_follow_a_later_battle(club, reds, blues):
    def champions():
        return RECORD.of(club.world).honors[0]["holders"]

    club.fight(reds, blues)
    assert champions() == ["Reds"]
    club.fight(blues, reds)
    assert sorted(champions()) == ["Blues", "Reds"]


def test_the_audit_finds_a_figure_that_the_facts_no_longer_give(club, reds, blues):
    club.fight(reds, blues, kills={"Ada": 1})
    Visitor(club.gm).get(f"{club.url}season/")
    assert club.audit() == []
    Member.objects.filter(name="Ada").update(name="Adelaide")
    with pytest.raises(CommandError, match="1 disagreement"):
        call_command("audit")
    caches["figures"].clear()
    assert club.audit() == []


def test_an_upgrade_leaves_the_old_figures_unread(tmp_path):
    (tmp_path / "rules").mkdir()
    source = tmp_path / "rules" / "ratings.py"
    source.touch()
    os.utime(source, (1000, 1000))
    before = code_changed_at(tmp_path)
    source.write_text("# A new release")
    assert code_changed_at(tmp_path) > before


def test_a_cache_that_cannot_be_written_costs_only_time(club, night, settings, tmp_path):
    (tmp_path / "file").touch()
    settings.CACHES = settings.CACHES | {
        "figures": settings.CACHES["figures"] | {"LOCATION": tmp_path / "file" / "cache"}
    }
    assert "Reds" in Visitor(club.gm).get(night.gazette).text


def test_deleting_a_posse_leaves_no_gazette_that_names_it(
    club, reds, night, settings, tmp_path, django_capture_on_commit_callbacks
):
    settings.CACHES = settings.CACHES | {
        "figures": settings.CACHES["figures"] | {"LOCATION": tmp_path}
    }
    Visitor(club.gm).get(night.gazette)
    assert list(tmp_path.iterdir())
    with django_capture_on_commit_callbacks(execute=True):
        delete_posse(club.seat(), reds.posse, "Reds")
    assert not list(tmp_path.iterdir())
