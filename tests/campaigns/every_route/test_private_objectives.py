"""A private objective stays private at every address, and in every file, until the aftermath."""

import json
import re
from html import unescape
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from pypdf import PdfReader

from campaigns.files.archives.exporting import archive_of
from campaigns.front.deletion.services import delete_campaign, delete_posse
from campaigns.models import Campaign
from posses.models import Outing
from rules.engine.scenarios import Scenario
from tests.campaigns.battles.tables import Tabletop
from tests.campaigns.every_route.route import ANYONE
from tests.campaigns.every_route.town import Town
from tests.visitor import Visitor
from trailboss.models import User

pytestmark = pytest.mark.django_db

RAID = Scenario(objective="nest-raid", private=True)
# These list the whole deck, whatever was dealt.
RULE_PAGES = re.compile(r"/(house-)?rules/")


def start(club, reds, *others):
    """The battle, and what the Reds are dealt. Nobody else is dealt the same."""
    fight = club.set_up(reds, *others, scenario=RAID)
    return fight, deal_of(club.world_id)["Reds"]


def deal_of(world):
    outings = Outing.objects.filter(world=world).exclude(private_objective="")
    return dict(outings.values_list("posse__name", "private_objective"))


def readable(content):
    """All that can be read in a reply or a file, but for the rulebooks in an archive."""
    if content.startswith(b"%PDF"):
        return " ".join(page.extract_text() for page in PdfReader(BytesIO(content)).pages)
    if content.startswith(b"PK"):
        with ZipFile(BytesIO(content)) as file:
            return " ".join(readable(file.read(name)) for name in file.namelist())
    if content.startswith(b"{"):
        whole = json.loads(content) | {"rulebooks": [], "rules_drafts": []}
        return json.dumps(whole, ensure_ascii=False)
    return unescape(content.decode(errors="replace"))


def showing(user, urls, entry, slug):
    """The addresses at which this user can find that objective, as a page or as a poll."""
    client, found = Visitor(user).client, set()
    for url in urls:
        poll = {"HX-Request": "true", "X-Seen": "1"}
        for headers in [{}, poll] if "/battles/" in url and url.endswith("/") else [{}]:
            reply = client.get(url, headers=headers)
            assert reply.status_code < 500, url
            text = " ".join(readable(reply.getvalue()).split())
            if slug in text or entry.name in text or entry.text in text:
                found.add(url)
    return found


@pytest.mark.slow
def test_no_address_gives_one_away():
    town = Town()
    # The town's own battles could have been dealt the one that is searched for.
    Outing.objects.update(private_objective="", private_met_by=None)
    club = town.club
    watcher = User.objects.create_user("Watcher")
    club.join(watcher)
    fight, slug = start(club, town.reds, town.blues, club.found("Stars", club.gm, "Jo"))
    # A restart and a line of the log, so that the journal has every chance to tell.
    fight.put_back()
    fight.start()
    Tabletop(fight).do("Ada", "hurt")
    entry = club.world.rules.private_objectives[slug]

    def addresses(routes):
        urls = {re.sub(r"/battles/\d+/", f"/battles/{fight.number}/", each.url) for each in routes}
        return sorted(url for url in urls if not RULE_PAGES.search(url))

    everywhere = addresses(town.routes.values())
    everywhere += [f"{fight.url}table/attack/{club.number(name)}/" for name in ("Ada", "Cy")]
    everywhere += [f"{town.blues.url}export/"]
    for user in (club.other, club.gm, watcher):
        assert showing(user, everywhere, entry, slug) == set(), user
    public = addresses(each for each in town.routes.values() if each.allowed == ANYONE)
    assert showing(None, public, entry, slug) == set()

    # The same search finds it where it may be seen.
    own = [f"{fight.url}table/", f"{town.reds.url}export/", "/accounts/data/"]
    assert showing(club.owner, own, entry, slug) == set(own)
    # Paper and text to copy are handed round, so they hold nobody's.
    handed_round = [url for url in everywhere if re.search("/(print|share)/", url)]
    assert showing(club.owner, handed_round, entry, slug) == set()

    fight.result("win")
    fight.settle()
    [shared] = [url for url in public if "/shared/" in url and "/battles/" in url]
    assert showing(None, [shared], entry, slug) == {shared}
    assert showing(club.gm, [f"{club.url}export/"], entry, slug)


def download(user, url):
    return json.loads(Visitor(user).client.get(f"{url}export/").getvalue())


def held_in(archive):
    return [each["private_objective"] for each in archive["outings"]]


def test_a_file_says_what_it_leaves_out_and_an_import_deals_that_again(club, reds, tmp_path):
    stars = club.found("Stars", club.gm, "Jo")
    fight, secret = start(club, reds, stars)
    own = deal_of(club.world_id)["Stars"]
    archive = download(club.gm, club.url)
    assert held_in(archive) == ["", own]
    assert archive["left_out"] == [
        f"The private objective of Reds in {fight.battle.dated}, which is still secret."
    ]
    theirs = download(club.gm, reds.url)
    assert (held_in(theirs), theirs["left_out"]) == ([""], archive["left_out"])
    owners = download(club.owner, reds.url)
    assert held_in(owners) == [secret]
    assert "of Stars" in owners["left_out"][0]

    file = SimpleUploadedFile("a.json", json.dumps(archive).encode())
    assert (
        "were dealt again" in Visitor(club.stranger).post("/campaigns/import/", {"file": file}).text
    )
    again = deal_of(Campaign.objects.get(memberships__user=club.stranger).pk)
    assert again["Stars"] == own
    assert again["Reds"] in club.world.rules.private_objectives

    call_command("export_campaign", str(club.world_id), tmp_path / "all.json", stdout=StringIO())
    whole = json.loads((tmp_path / "all.json").read_bytes())
    assert (held_in(whole), "left_out" in whole) == ([secret, own], False)


def test_a_game_master_who_only_watches_exports_everything(club, reds, blues):
    start(club, reds, blues)
    assert download(club.gm, club.url) == archive_of(club.world_id)


def test_a_scenario_outlives_a_rival_and_the_campaign(club, reds, blues):
    fight, secret = start(club, reds, blues)
    fight.result("win")
    fight.settle()
    cash = reds.cash
    delete_posse(club.seat(), blues.posse, "Blues")
    assert club.audit() == []
    assert (deal_of(club.world_id), reds.cash) == ({"Reds": secret}, cash)
    delete_campaign(club.seat(), "Tar Pits")
    alone = Outing.objects.get()
    assert (alone.private_objective, alone.objective) == (secret, "nest-raid")
    page = Visitor(club.owner).get(f"/play/{alone.world_id}/battles/{fight.number}/")
    assert "Nest Raid" in page.text
