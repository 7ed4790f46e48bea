import re
from urllib.parse import urlsplit

import pytest
from markdown_it import MarkdownIt

from campaigns.files.sharing.formats import FORMATS, Document, Point, Section
from posses.adjustments.services import adjust_stat
from posses.roster.services import edit_member, edit_posse
from tests.club import LIMP
from tests.visitor import Visitor


def make_link(user, page):
    return urlsplit(
        re.search(
            r'id="link" readonly value="([^"]+)"',
            Visitor(user).post(f"{page}link/", {"on": 1}, back=page).html,
        )[1]
    ).path


def test_a_posse_a_battle_and_the_standings_come_in_three_formats(club, reds, blues):
    reds.buy("Ada", "laser-revolver")
    fight = club.fight(reds, blues, kills={"Ada": 2}, falls={"Cy": LIMP}, report="It rained.")
    reader = Visitor(club.other)

    posse, battle, standings = (
        reader.get(f"{url}share/").text for url in (reds.url, fight.url, club.url)
    )

    line = 'Short 1-3", Medium 4-8", Long 8-12", 3 Attacks, 2 Damage, Reload 1x1'
    for lead in ("- Laser Revolver", "- **Laser Revolver**", "[*][b]Laser Revolver[/b]"):
        assert f"{lead}: {line}" in posse
    assert "Cy: Taken Out of Action, rolled 1, then 4 4 4: a Wound (Limp)." in battle
    assert "It rained." in battle
    assert "#1 Reds: 3 points (1 won, 0 drawn, 0 lost), 2 kills" in standings


@pytest.mark.parametrize(
    "name", ["*a* _b_ `c`", "[x](y) <b>", "# one", "1. two", "- three", "a\\", "&amp;", "{0}"]
)
def test_a_name_stays_text_in_markdown(name):
    document = Document(name, [Section(name, [name], [Point(name, name)])])
    html = MarkdownIt().render(FORMATS["markdown"].write(document))
    shown = name.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    assert html.count(shown) == 5
    assert re.findall(r"<(\w+)", html) == ["h1", "h2", "p", "ul", "li", "strong"]


def test_a_name_opens_no_bbcode_tag():
    assert "[url" not in FORMATS["bbcode"].write(Document("[url=x]Reds[/url]", []))


def test_a_link_is_off_by_default_and_dies_when_revoked(club, reds):
    page, stranger = f"{reds.url}share/", Visitor(None)
    assert "/shared/" not in Visitor(club.owner).get(page).html

    link = make_link(club.owner, page)
    assert "Ada (Leader)" in stranger.get(link).text
    assert link not in Visitor(club.other).get(page).html
    Visitor(club.owner).post(f"{page}link/", back=page)

    assert stranger.get(link).status == 404
    assert make_link(club.owner, page) != link


def test_a_posses_link_opens_nothing_else(club, reds, blues):
    fight, link = club.fight(reds, blues), make_link(club.owner, f"{reds.url}share/")
    for tail in (f"posses/{blues.number}/", f"battles/{fight.number}/"):
        assert Visitor(None).get(link + tail).status == 404


def test_shared_pages_name_no_account_and_no_note(club, reds, blues):
    edit_posse(reds.seat, reds.posse, "Reds", "A secret")
    edit_member(reds.seat, reds.posse, club.number("Ada"), notes="A secret")
    adjust_stat(club.seat(), reds.posse, club.number("Ada"), "hp", 1, "A secret")
    fight, link = (
        club.fight(reds, blues, falls={"Bo": LIMP}),
        make_link(club.gm, f"{club.url}share/"),
    )

    for tail in ("", f"posses/{reds.number}/", f"battles/{fight.number}/"):
        page = Visitor(None).get(link + tail)
        assert "Reds" in page.text
        assert not re.search("secret|Olive|Otis|Marshal|/play/", page.html)
