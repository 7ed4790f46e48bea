import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from pypdf import PdfReader

from campaigns.club.share_links import set_link
from campaigns.files.archives.exporting import archive_of, as_file
from campaigns.files.archives.importing import import_archive
from campaigns.files.archives.one_posse import archive_of_posse
from campaigns.files.photos import limits, services
from campaigns.files.photos.access import link_may_see
from campaigns.front.deletion.services import archive_campaign, delete_campaign, delete_posse
from campaigns.front.privacy.deleting import delete_account
from campaigns.front.privacy.downloading import data_of
from campaigns.frontier.audit import audit_world
from campaigns.models.sharing import ShareLink
from posses.models import Member, Photo, Posse
from tests.club import refused
from tests.pictures import Sent, copies, shot, snap
from tests.visitor import Visitor

pytestmark = pytest.mark.database


@pytest.fixture
def fight(club, reds, blues):
    return club.fight(reds, blues)


@pytest.fixture
def photos(club, reds, blues, fight):
    """Their numbers, by what they are of."""
    own = {"Reds": reds.number, "Bo": club.number("Bo"), "battle": fight.number}
    others = {"Blues": blues.number, "Cy": club.number("Cy")}
    return {name: snap(club, number, club.owner) for name, number in own.items()} | {
        name: snap(club, number, club.other) for name, number in others.items()
    }


def left(photos, **where):
    numbers = set(Photo.objects.filter(**where).values_list("number", flat=True))
    return {name for name, number in photos.items() if number in numbers}


def test_a_new_photo_takes_the_place_of_the_old_at_another_address(club, reds):
    owner, old = Visitor(club.owner), snap(club, club.number("Bo"))
    page = owner.post(f"{reds.member_url('Bo')}photo/", {"file": Sent(shot("HEIF"))})
    new = f"{club.url}photos/{Photo.objects.get().number}/thumbnail.jpg"
    assert "Bo has a new photo." in page.text and new in page.html
    reply = owner.client.get(new)
    assert reply["Content-Type"] == "image/jpeg" and "private" in reply["Cache-Control"]
    assert owner.get(f"{club.url}photos/{old}/thumbnail.jpg").status == 404
    assert owner.get(new.replace("thumbnail", "uploader")).status == 404
    assert club.audit() == []


def test_they_show_on_cards_the_table_and_paper(club, reds, blues, fight, photos):
    live, other = club.set_up(reds, blues), Visitor(club.other)
    pages = {
        reds.url: {"Reds", "Bo"},
        f"{club.url}posses/": {"Reds", "Blues"},
        fight.url: {"battle"},
        f"{live.url}table/": {"Bo", "Cy"},
        reds.posse.url_to("print_posse"): {"Reds", "Bo"},
        live.battle.url_to("print_pack"): {"Reds", "Bo", "Blues", "Cy"},
    }
    for url, names in pages.items():
        html = other.get(url).html
        assert {name for name, n in photos.items() if f"/photos/{n}/" in html} == names, url
    pdf = other.client.get(reds.posse.url_to("pdf_posse", "a4")).getvalue()
    assert PdfReader(BytesIO(pdf)).pages[0].images


def test_a_link_shows_only_the_photos_of_what_it_shows(club, reds, blues, fight, photos):
    photos["planned"] = snap(club, club.set_up(reds, blues, start=False).number)

    def seen(link):
        url = f"/shared/{link.token}/photos/%d/picture.jpg"
        return {name for name, n in photos.items() if Visitor(None).get(url % n).status == 200}

    set_link(club.seat(), reds.posse, on=True)
    set_link(club.seat(), None, on=True)
    own, whole = ShareLink.objects.order_by("pk")
    assert (seen(own), seen(whole)) == ({"Reds", "Bo"}, {*photos} - {"planned"})
    html = Visitor(None).get(f"/shared/{own.token}/").html
    assert all(f"/shared/{own.token}/photos/{photos[each]}/" in html for each in ("Reds", "Bo"))
    assert not link_may_see(ShareLink(world=club.world, night_id=1), photos["Reds"])
    reds.retire("Bo")
    fight.void()
    assert (seen(own), seen(whole)) == ({"Reds"}, {"Reds", "Blues", "Cy"})
    set_link(club.seat(), None, on=False)
    assert seen(whole) == set()


def test_an_opponent_cannot_remove_one_but_its_sender_can_even_once_archived(club, fight, photos):
    url = f"{club.url}photos/{photos['battle']}/remove/"
    assert Visitor(club.other).send(url).status_code == 403
    archive_campaign(club.seat(), archived=True)
    assert "was removed" in Visitor(club.owner).post(url, back=f"{club.url}photos/").text
    assert fight.battle.photos == [] and club.audit() == []


def test_the_limits_of_a_battle_and_a_campaign(club, reds, fight, monkeypatch):
    snap(club, reds.number)
    for _ in range(limits.MOST_IN_A_BATTLE):
        snap(club, fight.number)
    with refused("holds 12 photos"):
        snap(club, fight.number)
    monkeypatch.setattr(services, "CAMPAIGN_MB", services.bytes_stored(club.world) / 2**20)
    with refused("no room"):
        snap(club, club.number("Bo"))
    snap(club, reds.number)


def test_a_photo_blocks_no_undo_and_goes_with_an_undone_recruit(club, reds):
    reds.recruit("Eli")
    joining = max(club.journal, key=lambda entry: entry.number)
    snap(club, club.number("Eli"))
    club.undo(joining)
    assert not Photo.objects.exists() and club.audit() == []


def test_retiring_and_correcting_keep_them(club, reds, blues, fight, photos):
    fight.correct().edit(reds, blues, name="Dry Gulch")
    fight.result("win", side=1)
    fight.settle()
    reds.retire("Bo")
    assert f"/photos/{photos['Bo']}/" in Visitor(club.other).get(reds.member_url("Bo")).html
    club.undo()
    assert left(photos) == {*photos} and club.audit() == []


def test_a_battle_keeps_its_photos_until_its_last_posse_is_deleted(club, reds, blues, photos):
    delete_posse(club.seat(), reds.posse, "Reds")
    assert left(photos) == {"battle", "Blues", "Cy"} and club.audit() == []
    delete_posse(club.seat(), blues.posse, "Blues")
    assert left(photos) == set()


def test_a_posse_that_outlives_its_campaign_keeps_its_own(club, photos):
    delete_campaign(club.seat(), club.campaign.name)
    world = Posse.objects.get(name="Blues").world_id
    assert left(photos, world=world) == {"Blues", "Cy", "battle"} and audit_world(world) == []
    assert {bytes(each.picture) for each in Photo.objects.all()} == {copies().picture}
    delete_account(club.owner, {})
    assert left(photos) == {"Blues", "Cy"} and audit_world(world) == []


def test_an_account_downloads_its_photos_and_takes_them_with_it(club, photos):
    file = ZipFile(BytesIO(data_of(club.other)))
    sent = [file.read(name) for name in file.namelist() if name.startswith("photos/")]
    assert sent == [copies().picture] * 2
    delete_account(club.other, {})
    assert left(photos) == {"Reds", "Bo", "battle"} and club.audit() == []


def test_archives_carry_them(club, reds, photos):
    content = as_file(archive_of(club.world_id))
    assert Visitor(club.gm).client.get(f"{club.url}export/").getvalue() == content
    assert as_file(archive_of(import_archive(content, club.gm).pk)) == content
    alone = import_archive(as_file(archive_of_posse(reds.posse)), club.gm)
    assert left(photos, world=alone.pk) == {"Reds", "Bo", "battle"}


@pytest.mark.parametrize(
    ("table", "field", "value", "reason"),
    [
        ("photos", "picture", "SG93ZHk=", "whole JPEG"),
        ("photos", "subject", 1, "names photo"),
        ("posses", "photo", 0, "does not name it"),
        ("battles", "photos", [{}], "photos is wrong"),
    ],
)
def test_a_damaged_archive_is_refused(club, photos, table, field, value, reason):
    archive = archive_of(club.world_id)
    archive[table][0][field] = value
    with refused(reason):
        import_archive(json.dumps(archive).encode(), club.gm)


def test_the_audit_notices_a_wrong_number(club, photos):
    Member.objects.filter(name="Ada").update(photo=photos["Cy"])
    [fault] = audit_world(club.world_id)
    assert f"names photo {photos['Cy']}" in fault
