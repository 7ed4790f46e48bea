from datetime import UTC, date, datetime
from zoneinfo import ZoneInfoNotFoundError

import pytest

from campaigns.club.services import campaign_version, edit_campaign
from campaigns.files.archives.exporting import archive_of, as_file
from campaigns.files.archives.importing import import_archive
from campaigns.front.deletion.services import delete_campaign
from campaigns.models import Battle
from posses.models import Posse
from tests.visitor import Visitor
from trailboss.ops import time_zones


@pytest.fixture
def evening(monkeypatch, settings):
    """8:30 on 1 April in Chicago, when it is 2 April in UTC."""
    settings.TIME_ZONE = "UTC"
    monkeypatch.setattr(
        "django.utils.timezone.now", lambda: datetime(2026, 4, 2, 1, 30, tzinfo=UTC)
    )


def test_a_battle_is_dated_in_the_hosts_zone(club, reds, blues, evening, settings):
    settings.TIME_ZONE = "America/Chicago"
    club.fight(reds, blues)
    assert Battle.objects.get().played_on == date(2026, 4, 1)


def test_a_game_master_chooses_the_campaigns_zone(club, reds, blues, evening):
    gm = Visitor(club.gm)

    def choose(zone):
        values = {
            "name": "Tar Pits",
            "time_zone": zone,
            "was": campaign_version(club.world.campaign),
        }
        return gm.post(f"{club.url}settings/", values)

    assert choose("Mars/Olympus").complaint
    assert "The time zone is now America/Chicago" in choose("America/Chicago").text
    assert 'value="2026-04-01"' in gm.get(f"{club.url}battles/new/").html
    club.fight(reds, blues)
    assert Battle.objects.get().played_on == date(2026, 4, 1)
    choose("")
    assert club.world.real_date() == date(2026, 4, 2)


def test_the_zone_goes_with_an_archive_and_with_a_posse_that_goes_on_alone(club, reds):
    edit_campaign(club.seat(), "Tar Pits", time_zone="Asia/Tokyo")
    copy = import_archive(as_file(archive_of(club.world_id)), club.gm)
    delete_campaign(club.seat(), "Tar Pits")
    alone = Posse.objects.get(owner=club.owner)
    assert copy.world.time_zone == alone.world.time_zone == "Asia/Tokyo"


@pytest.mark.parametrize(
    ("said", "zone"),
    [("America/Denver",) * 2, (None, "UTC"), ("Nowhere", "UTC"), (ZoneInfoNotFoundError(), "UTC")],
)
def test_the_hosts_zone_is_what_its_system_says_or_else_utc(monkeypatch, said, zone):
    def ask():
        if isinstance(said, Exception):
            raise said
        return said

    monkeypatch.setattr(time_zones, "get_localzone_name", ask)
    assert time_zones.host_zone() == zone
