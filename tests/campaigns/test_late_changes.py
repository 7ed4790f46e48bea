"""Where one act meets a later one: undo, restoring, archiving, and forms sent again."""

from importlib import import_module
from io import BytesIO
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.db import connection

from campaigns.club.services import found_lone_posse
from campaigns.club.share_links import set_link
from campaigns.front.deletion.services import archive_posse, delete_posse
from campaigns.front.privacy.downloading import data_of
from campaigns.frontier.calendar.services import add_event, remove_event
from campaigns.models import Membership
from campaigns.models.map import Happening, Meeting
from campaigns.models.sharing import ShareLink
from posses.core.acts import Unchanged
from posses.models import Posse
from rules.engine.rulebook import default_rules
from tests.campaigns.map.lands import lay_land, put, send
from tests.club import UNHARMED, april, refused
from tests.visitor import Visitor


@pytest.fixture
def rex_is_down(club, reds, blues):
    reds.buy_mount("Ada", "raptor", "Rex")
    club.fight(reds, blues, falls={"Rex": UNHARMED})


def test_a_revival_stands_once_the_calendar_has_moved(club, reds, rex_is_down):
    reds.revive("Rex")
    revived = club.journal[-1]
    club.wait(3)
    with refused("with that dinomount up"):
        club.undo(revived, by=club.owner)


def test_a_revival_costs_what_its_button_showed(club, reds, rex_is_down):
    owner, cash = Visitor(club.owner), reds.cash
    assert owner.get(reds.url).value("price") == "5"
    page = owner.post(f"{reds.member_url('Rex')}revive/", {"price": 3}, back=reds.url)
    assert "That is now $5, not $3" in page.complaint
    assert reds.cash == cash


def test_restoring_a_battle_warns_of_what_was_refunded_while_it_was_void(club, reds, blues):
    gun = reds.buy("Ada", "laser-revolver")
    fight = club.fight(reds, blues)
    fight.void()
    reds.sell(gun)
    assert (
        "$10 back in full for Laser Revolver" in Visitor(club.gm).post(f"{fight.url}restore/").text
    )


def test_an_archived_or_deleted_posse_leaves_its_meeting(club, reds, blues):
    lay_land(club)
    golds = club.found("Golds", None, "Gus")
    for band in (reds, blues, golds):
        put(band, "Brook")
    archive_posse(club.seat(), golds.posse, archived=True)
    assert Meeting.objects.get(waiting=True).names == "Reds and Blues"
    delete_posse(club.seat(), blues.posse, "Blues")
    assert not Meeting.objects.filter(waiting=True).exists()


def test_an_event_taken_out_of_the_calendar_can_be_brought_back(club):
    add_event(club.seat(), april(9), "The fair")
    added = club.journal[-1]
    remove_event(club.seat(), Happening.objects.get().number)
    journal = Visitor(club.gm).get(f"{club.url}journal/").html
    assert (club.journal[-1].undo_url in journal, added.undo_url in journal) == (True, False)
    club.undo()
    assert not Happening.objects.get().void


def test_a_result_a_journey_and_a_correction_sent_unchanged_announce_nothing(club, reds, blues):
    lay_land(club)
    send(reds, "Brook")
    with pytest.raises(Unchanged):
        send(reds, "Brook")
    fight = club.set_up(reds, blues)
    fight.result("win")
    entries, values = len(club.journal), {"side": 0, "result": "win", "was": "win"}
    Visitor(club.gm).post(f"{fight.sheet_url}result/", values, back=fight.sheet_url)
    assert len(club.journal) == entries
    fight.settle()
    assert fight.correct().settle().text.endswith("stands as it was recorded.")


def test_two_of_one_upgrade_are_corrected_by_their_count(club, reds, blues):
    gun = reds.buy("Ada", "laser-revolver")
    reds.upgrade(gun, "attacks", "attacks")
    page = Visitor(club.gm).get(f"{club.fight(reds, blues).correct().url}edit/")
    assert "Not fitted 1 fitted 2 fitted" in page.text
    assert 'value="attacks attacks" selected' in page.html


def test_two_lone_posses_of_one_name_are_told_apart(club):
    for _ in range(2):
        found_lone_posse(club.owner, default_rules(), "Twins", leader="Ada")
    for url in ("/", f"{club.url}arrivals/"):
        assert "Twins (2)" in Visitor(club.owner).get(url).text


def test_a_posse_whose_old_name_shows_blank_can_be_deleted(club, reds):
    Posse.objects.update(name="\u200e")
    Visitor(club.owner).post(f"{reds.url}delete/", {"name": "\u200e"})
    assert not Posse.objects.exists()


def test_an_accent_alone_is_no_name(club):
    values = {"name": "\u0301", "leader": "Ada"}
    assert "Fill this in" in Visitor(club.owner).post(f"{club.url}posses/new/", values).complaint


def test_the_files_in_a_download_of_data_keep_their_vowels(club):
    club.found("किताब टोली", club.owner, "Ada")
    assert "किताब-टोली" in ZipFile(BytesIO(data_of(club.owner))).namelist()[0]


def test_an_upgrade_ends_the_links_of_players_who_were_removed_before_it(club, reds, blues):
    for band in (reds, blues):
        set_link(band.seat, band.posse, on=True)
    set_link(club.seat(), None, on=True)
    Membership.objects.filter(user=club.owner).delete()
    Posse.objects.filter(owner=club.owner).update(owner=None)

    migration = import_module("campaigns.migrations.0005_end_orphaned_links")
    migration.end_orphaned_links(apps, SimpleNamespace(connection=connection))

    assert {link.posse for link in ShareLink.objects.all()} == {blues.posse, None}
