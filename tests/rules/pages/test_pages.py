import re
from html import unescape

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from rules.pages.topics import TOPICS
from tests.rules.making import RULES

pytestmark = pytest.mark.urls("tests.rules.club")
ROOTS = ["/", "/club/changed/", "/club/bare/"]


def main_of(client, url):
    response = client.get(url)
    assert response.status_code == 200, url
    return response.text.partition("<main")[2].partition("</main>")[0]


def read(client, url):
    return " ".join(unescape(strip_tags(main_of(client, url))).split())


@pytest.mark.parametrize("root", ROOTS)
def test_every_link_stays_in_its_book_and_leads_somewhere(client, root):
    pages, waiting, anchors = {}, [f"{root}rules/"], set()
    while waiting:
        if (url := waiting.pop()) in pages:
            continue
        pages[url] = main_of(client, url)
        assert not re.search(r"\bNone\b|style=", pages[url]), url
        for link in re.findall(r'<(?:a|form) [^>]*(?:href|action)="([/#][^"]*)"', pages[url]):
            page, _, anchor = link.partition("#")
            assert (page or url).startswith((f"{root}rules/", f"{root}tools/"))
            waiting.append(page or url)
            anchors.add((page or url, anchor))
    assert {f"{root}rules/{slug}/" for slug in TOPICS} < set(pages)
    assert not [(url, id_) for url, id_ in anchors if id_ and f'id="{id_}"' not in pages[url]]


def test_a_mounted_book_has_prefixed_names_and_its_own_frame(client):
    assert reverse("rules") == "/rules/"
    page = client.get(reverse("club_rules", kwargs={"club": "bare"}))
    assert 'aria-label="The club"' in page.text
    assert 'aria-current="true"' in page.text


@pytest.mark.parametrize("url", ["/rules/nothing/", "/tools/nothing/"])
def test_an_unknown_page_is_not_found(client, url):
    assert client.get(url).status_code == 404


@pytest.mark.parametrize(
    ("topic", "tables"),
    [
        ("weapons", [RULES.weapons]),
        ("gear", [RULES.armor, RULES.gear]),
        ("traits", [RULES.traits]),
        ("breeds", [RULES.breeds]),
        ("creatures", [RULES.creatures]),
        ("travel", [RULES.terrain]),
        ("deployments", [RULES.deployments]),
        ("objectives", [RULES.objectives]),
        ("features", [RULES.features]),
        ("private-objectives", [RULES.private_objectives]),
        ("showdowns", [RULES.showdowns]),
    ],
)
def test_the_catalogue_shows_every_entry_with_its_label(client, topic, tables):
    text = read(client, f"/rules/{topic}/")
    for table in tables:
        for entry in table.values():
            assert f"{entry.name} {entry.origin}" in text


@pytest.mark.parametrize(
    ("topic", "default", "changed"),
    [
        ("posses", "later It starts with $100.", "house It starts with $777."),
        ("posses", "Duster: -1 Movement; +2 HP", "no allegiances"),
        ("levels", "core Skill rises by one at levels 2, 4, 6", "house Skill rises by one at"),
        ("levels", "every 10 kills", "every 7 kills"),
        ("levels", "no highest level", "Level 4 is the highest"),
        ("dinomounts", "house All damage to a rider", "core Every attack that damages a rider"),
        ("dinomounts", "1-4It flees", "1-8It is stunned"),
        ("combat", "house A miss does nothing", "core On a miss"),
        ("combat", "core Skill check.", "house Skill check."),
        ("combat", "3 hits, for 5 damage", "Cover gives +2 AR"),
        ("injuries", "runs for the whole roster", "runs only for those"),
        ("travel", "added up", "later That total is 6 times"),
        ("unclear", "pace is total here", "pace is slowest here; its default is total"),
        ("settings", "level corekills_per_level 10", "housekills_per_level changed from 10 7"),
    ],
)
def test_words_and_labels_follow_the_settings(client, topic, default, changed):
    ours, theirs = (read(client, f"{root}rules/{topic}/") for root in ROOTS[:2])
    assert (default in ours, changed in ours) == (True, False)
    assert (default in theirs, changed in theirs) == (False, True)


@pytest.mark.parametrize(
    ("word", "rule"),
    [
        ("AR", "posses/#stats"),
        ("Break Test", "dinomounts/#break-tests"),
        ("Reload", "combat/#shooting"),
        ("Underdog", "underdogs/#ratings"),
        ("Wound", "injuries/#the-four-steps"),
    ],
)
def test_a_word_of_the_game_leads_to_its_rule(client, word, rule):
    assert f'href="/rules/{rule}"><span class="grow"><b>{word}<' in main_of(client, "/rules/words/")


def test_each_injury_row_shows_its_chance(client):
    text = read(client, "/rules/injuries/")
    assert "3-8 Crushed Foot house Legs: -2 Movement 3.2%" in text
    assert len(re.findall(r"\d\.\d%", text)) == 14 + 11


def test_a_retired_entry_is_named_and_not_offered(client):
    text = read(client, "/club/changed/rules/weapons/")
    assert text.replace("Katana is retired.", "").count("Katana") == 1
    assert "who have them: Katana." in text
    assert "Needs Quick Draw first." in read(client, "/club/changed/rules/traits/")


@pytest.mark.parametrize("page", ["rules/weapons/", "rules/?q=fork", "tools/carry/"])
def test_a_clubs_own_names_show_as_typed(client, page):
    assert "&lt;i&gt;Fork" in main_of(client, f"/club/changed/{page}")


def test_the_first_battle_is_all_house(client):
    labels = re.findall(r"origin-(\w+)", main_of(client, "/rules/first-battle/"))
    assert set(labels) == {"house"}


def test_the_nine_unclear_points_name_their_settings(client):
    page = main_of(client, "/rules/unclear/")
    assert page.count("<h2 id=") == 9
    for key in ("skill_check", "damage_on_miss", "rider_damage", "healing", "pace"):
        assert f"<code>{key}</code>" in page


def test_the_author_is_credited_with_his_licence(client):
    text = read(client, "/rules/credits/")
    assert all(part in text for part in ("Carlo Guglielmin", "CC BY-NC-SA", "unofficial fan tool"))


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("  KATANA ", "weapons/#weapon-katana"),
        ("break test", "dinomounts/#break-tests"),
        ("reload", "combat/#shooting"),
    ],
)
def test_a_search_leads_first_to_the_passage_about_it(client, query, first):
    assert re.findall(r'href="/rules/([^"]+)"', main_of(client, f"/rules/?q={query}"))[0] == first


@pytest.mark.parametrize("query", ["xyzzy", "((", "%00", "x" * 5000])
def test_a_search_that_finds_nothing_says_so(client, query):
    assert "Nothing matches" in read(client, f"/rules/?q={query}")
