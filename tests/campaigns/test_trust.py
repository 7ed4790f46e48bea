"""What ends when someone goes, and what a page or a sheet of paper must not leave out."""

import re
from io import BytesIO

import pytest
from pypdf import PdfReader

from campaigns.club import services
from campaigns.club.share_links import set_link
from campaigns.front.deletion.services import archive_posse
from campaigns.models import Campaign
from campaigns.models.sharing import ShareLink
from campaigns.seasons.honors import record_of
from posses.models import Member, Posse
from rules.engine.rulebook import default_rules
from tests.visitor import Visitor


def share(club, user, band=None):
    posse = band and band.posse
    set_link(club.seat(user), posse, on=True)
    return f"/shared/{ShareLink.objects.get(world=club.world, posse=posse).token}/"


def work(*links):
    return [Visitor(None).get(link).status == 200 for link in links]


@pytest.mark.parametrize("by", ["gm", "owner"])
def test_a_link_ends_when_its_player_leaves_or_is_removed(club, reds, blues, by):
    links = share(club, club.owner, reds), share(club, club.other, blues), share(club, club.gm)
    services.part(club.seat(getattr(club, by)), club.owner.pk)
    assert work(*links) == [False, True, True]


def test_a_link_ends_when_its_posse_leaves_a_players_hands(club, reds):
    link = share(club, club.owner, reds)
    services.hand_posse(club.seat(), reds.posse, None)
    assert work(link) == [False]
    link = share(club, club.gm, reds)
    services.hand_posse(club.seat(), reds.posse, club.other.pk)
    assert work(link) == [True]


def test_a_demoted_game_master_keeps_only_the_links_to_their_own(club, reds, blues):
    greens = club.found("Greens", club.other, "Ed")
    services.set_role(club.seat(), club.owner.pk, game_master=True)
    theirs = [share(club, club.owner, band) for band in (reds, blues, None)]
    anothers = share(club, club.other, greens)
    services.set_role(club.seat(), club.owner.pk, game_master=False)
    assert work(*theirs, anothers) == [True, False, False, True]


def test_removing_a_player_offers_to_replace_the_invitation(club):
    gm, url = Visitor(club.gm), f"{club.url}players/{club.owner.pk}/part/"
    assert re.search(r'name="new_invitation"[^>]* checked', gm.get(url).html)
    gm.post(url, {"new_invitation": "on"})
    assert Visitor(club.owner).get(f"/join/{club.campaign.invitation}/").status == 404
    assert Campaign.objects.get().invitation


def test_a_stale_page_replaces_no_link(club, reds):
    link, gm, page = share(club, club.owner, reds), Visitor(club.gm), f"{club.url}players/"
    gm.post(f"{reds.url}share/link/", {"on": 1}, back=f"{reds.url}share/")
    assert work(link) == [True]
    stale = {"on": 1, "was": gm.get(page).value("was")}
    gm.post(f"{page}invitation/", stale, back=page)
    token = Campaign.objects.get().invitation
    assert "meanwhile" in gm.post(f"{page}invitation/", stale, back=page).complaint
    assert Campaign.objects.get().invitation == token != club.campaign.invitation


def test_a_game_masters_new_posse_is_their_own_unless_they_say(club):
    page = Visitor(club.gm).get(f"{club.url}posses/new/")
    assert re.search(rf'<option value="{club.gm.pk}" selected', page.html)


def test_campaigns_of_one_name_are_told_apart(club):
    services.start_campaign(club.gm, "Tar Pits", default_rules())
    labels = re.findall(r">(Tar Pits[^<]*)</option>", Visitor(club.gm).get("/campaigns/new/").html)
    assert len(set(labels)) == 2


def test_an_archived_leader_keeps_its_place_and_takes_the_title(club, reds, blues):
    idle = club.found("Idlers", club.other, "Ed")
    club.fight(reds, blues)
    for band in (reds, idle):
        archive_posse(band.seat, band.posse, archived=True)
    record = record_of(club.world)
    assert [(row["place"], row["name"]) for row in record.standings] == [(1, "Reds"), (2, "Blues")]
    assert (record.honors[0]["title"], record.honors[0]["holders"]) == ("Champion", ["Reds"])


def test_paper_holds_the_notes(club, reds, blues):
    reds.grant(500)
    reds.buy_mount("Ada", "raptor", "Rex")
    Member.objects.filter(name="Ada").update(notes="Owes <b>Cy</b>.\n\nFears geese.")
    Member.objects.filter(name="Bo").update(notes="W" * 2000)
    Member.objects.filter(name="Rex").update(notes="Bites.\n" * 280)
    Posse.objects.filter(name="Reds").update(notes="Wanted in Cody.")
    reader = Visitor(club.owner)
    for url in (f"{reds.url}print/", f"{club.set_up(reds, blues).url}print/"):
        pdf = PdfReader(BytesIO(reader.client.get(f"{url}a4.pdf").content))
        for text in (reader.get(url).text, " ".join(page.extract_text() for page in pdf.pages)):
            for note in ("Owes <b>Cy</b>.", "Fears geese.", "Bites.", "Wanted in Cody."):
                assert note in text


def test_a_form_sent_unchanged_says_so_and_writes_nothing(club, reds):
    gm, entries = Visitor(club.gm), len(club.journal)
    for url, values in {
        f"{club.url}settings/": {"name": "Tar Pits"},
        f"{reds.url}owner/": {"owner": club.owner.pk},
        f"{club.url}house-rules/draft/settings/pay/": club.world.rules.pay.model_dump(),
    }.items():
        page = gm.post(url, {**values, "was": gm.get(url).value("was")})
        assert "Nothing was changed." in page.text, url
    assert len(club.journal) == entries


def test_a_search_of_the_rules_takes_either_quote_and_refuses_a_long_one(db):
    def count(query):
        html = Visitor(None).get("/rules/", q=query).html
        return re.search(r'id="count"[^>]*>(.*?)</p>', html, re.DOTALL)[1].strip()

    assert count("side\u2019s") == count("side's")
    assert "passage" in count("side\u2019s")
    assert count("a " * 41) == "Nothing matches. Keep a search to 80 characters; this has 81."


def test_a_chart_says_when_it_leaves_out_a_posse_that_was_asked_for(club, reds):
    reader = Visitor(club.owner)
    assert "left out" in reader.get(f"{club.url}charts/", posse=[reds.number, "junk"]).text
    assert "left out" not in reader.get(f"{club.url}charts/", posse=reds.number).text
