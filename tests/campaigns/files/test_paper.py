import subprocess
import sys
from io import BytesIO

import pytest
from pypdf import PdfReader

from campaigns.files.paper import font_coverage as lettering
from campaigns.files.paper.document import TICK
from rules.engine.scenarios import Scenario
from tests.campaigns.frontier.riding import posted, take
from tests.campaigns.seasons.nights import Night
from tests.club import LIMP, Club, LoneClub, house_rules
from tests.visitor import Visitor

SIZES = {"a4": (595, 842), "letter": (612, 792)}


def fetch(club, url, size="a4"):
    response = Visitor(club.owner).client.get(f"{url}{size}.pdf")
    assert response["Content-Type"] == "application/pdf"
    return PdfReader(BytesIO(response.content))


def pages(club, url, size="a4"):
    return [" ".join(page.extract_text().split()) for page in fetch(club, url, size).pages]


def outfit(club, title, names, mounts):
    band = club.found(title, club.owner, names[0])
    band.grant(5000)
    for name in names[1:]:
        band.recruit(name)
    for name in names:
        for slug in ("laser-revolver", "club", next(iter(club.world.rules.armor))):
            band.buy(name, slug)
    for rider, mount in zip(names, mounts, strict=False):
        band.buy_mount(rider, "raptor", mount)
    return band


@pytest.fixture
def usual(club):
    names = ["Ada", "Zoë Łęcka", "Ξένη", "Жанна", "Nguyễn"]
    band = outfit(club, "Tar Pit Riders", names, ["Rex", "Sail"])
    band.pick("Ada", next(iter(club.world.rules.traits)))
    band.wound("Ada", "limp")
    return band


def test_a_usual_posse_fits_one_page(club, usual):
    for size, shape in SIZES.items():
        box = fetch(club, f"{usual.url}print/", size).pages[0].mediabox
        assert (round(box.width), round(box.height)) == shape
        (text,) = pages(club, f"{usual.url}print/", size)
        for words in ("Zoë Łęcka", "Ξένη", "Жанна", "Nguyễn", "Wound: Limp", "Mounted on Rex"):
            assert words in text
        assert "Laser Revolver" in text
        assert "cannot print" not in text


@pytest.mark.slow
def test_the_fullest_posse_flows_on(club):
    names, mounts = ([f"{mark * 59}{n}" for n in range(5)] for mark in "WM")
    band = outfit(club, "Ш" * 60, names, mounts)
    rules = club.world.rules
    for name in names:
        gear = list(rules.gear) if name == names[0] else []
        band.award(name, 200)
        for slug in ["laser-revolver"] * 5 + gear:
            band.give(name, slug)
    for slug in list(rules.character_injuries) * 4:
        band.wound(names[0], slug, permanent=True)
    for size in SIZES:
        found = pages(club, f"{band.url}print/", size)
        text = "".join(found).replace(" ", "")
        assert len(found) > 1
        assert all(name in text for name in (*names, *mounts, "Ш" * 60))
        assert text.count("LaserRevolver") == 30
        assert text.count("Injury:") == 4 * len(rules.character_injuries)


def test_a_pack_holds_sheets_slip_and_reference(
    club, usual, blues, settings, django_assert_max_num_queries
):
    settings.SITE_ADDRESS = "https://club.example"
    fight = club.set_up(usual, blues, {"dire-wolf": 2}, start=False, bench=["Di"])
    url = f"{fight.url}print/"
    for size in SIZES:
        riders, underdog, creatures, slip, reference = pages(club, url, size)
        assert "Underdog" not in riders
        assert "Underdog, 5 steps" in underdog
        assert "SITS OUT" in underdog
        assert "Dire Wolf x2" in creatures
        order = [slip.index(each) for each in ("Ada", "Cy", "Injury rolls", "Scenario", "Report")]
        assert order == sorted(order)
        assert "Break Test" in reference
    link = fetch(club, url).pages[3]["/Annots"][0].get_object()["/A"]["/URI"]
    assert link == f"https://club.example{fight.sheet_url}"
    visitor = Visitor(club.other)
    for address in (url, f"{url}a4.pdf", f"{usual.url}print/"):
        with django_assert_max_num_queries(20):
            assert visitor.get(address).status == 200


def test_a_nights_pack_prints_before_and_after_its_battles_start(club, reds, blues):
    night = Night(club, reds, blues).pair()
    before = pages(club, f"{night.url}print/")
    night.start()
    after = pages(club, f"{night.url}print/")
    assert len(before) == len(after) and "Ada" in " ".join(after)


def test_a_pack_has_the_creatures_that_a_scenario_lets_loose(club, reds, blues):
    fight = club.set_up(reds, blues, scenario=Scenario(objective="big-game"), start=False)
    [creatures] = [
        each for each in pages(club, f"{fight.url}print/") if "HP" in each and "#1" in each
    ]
    assert "Feral King" in creatures and "On nobody's side" in creatures


def test_a_jobs_pack_has_its_story_its_reward_and_its_foes_orders(club, reds):
    fight = take(reds, posted(club, notice="They have had my goats."))
    briefing, _, creatures, *_ = pages(club, f"{fight.url}print/")
    assert "They have had my goats." in briefing and "Fair job: $10 for a win" in briefing
    assert "Orders:" in creatures and "the nearest foe" in creatures
    assert "They have had my goats." in Visitor(club.owner).get(f"{fight.url}briefing/").text


def test_a_pack_shows_posses_as_the_battle_recorded_them(club, reds, blues):
    fought = club.fight(reds, blues, falls={"Bo": LIMP})
    planned = club.set_up(reds, blues, start=False)
    assert "Limp" not in pages(club, f"{fought.url}print/")[0]
    assert "Limp" in pages(club, f"{planned.url}print/")[0]


def test_the_reference_follows_house_rules(db):
    club = Club(house_rules(combat={"cover_armor": 3}, injury={"unharmed_on": 11}))
    (text,) = pages(club, f"{club.url}print/reference/", "letter")
    assert "Cover gives +3 AR" in text
    assert "Unharmed on 11" in text


def test_blank_sheets_take_a_page_each(db):
    club = LoneClub()
    for size in SIZES:
        sheet, slip = pages(club, f"{club.url}print/blanks/", size)
        assert "Dinomount" in sheet
        assert "Injury rolls" in slip


@pytest.mark.parametrize("name", ["恐竜", "שלום", "راعي", "Rex 🦖"])
def test_a_script_that_cannot_be_printed_is_owned_up_to(club, name):
    url = f"{club.found(name, club.owner, name).url}print/"
    (text,) = pages(club, url)
    assert "cannot print" in text
    assert url in text
    page = Visitor(club.owner).get(url)
    assert name in page.text
    assert "cannot print" in page.text


def test_names_stay_text(club):
    name = '<b>"A" &amp; <br/>../B;'
    url = f"{club.found(name, club.owner, name).url}print/"
    assert pages(club, url)[0].count(name) == 3
    visitor = Visitor(club.owner)
    assert name not in visitor.get(url).html
    header = visitor.client.get(f"{url}a4.pdf")["Content-Disposition"]
    assert header == 'attachment; filename="ba-amp-brb-a4.pdf"'


def test_only_members_print_and_only_known_sizes(club, reds):
    assert Visitor(club.other).get(f"{reds.url}print/a4.pdf").status == 200
    assert Visitor(club.stranger).get(f"{reds.url}print/a4.pdf").status == 404
    assert Visitor(club.owner).get(f"{reds.url}print/a3.pdf").status == 404


def test_the_slip_has_an_injury_row_for_everyone_fielded(club, usual, blues):
    fight = club.set_up(usual, blues, start=False)
    # Five characters and two mounts, against two characters.
    assert Visitor(club.gm).get(f"{fight.url}print/").text.count("Existing") == 9


def test_start_up_loads_nothing_that_only_files_need():
    code = (
        "import django, os, sys; os.environ['DJANGO_SETTINGS_MODULE'] = 'tests.settings'; "
        "django.setup(); import trailboss.urls; "
        "heavy = {'reportlab', 'openpyxl', 'campaigns.files.archives.shapes'} & set(sys.modules); "
        "sys.exit(str(heavy) if heavy else 0)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_fonts_have_every_letter_that_is_taken_for_granted():
    fonts, granted = lettering.load_fonts(), {*map(ord, lettering.COMMON), ord(TICK)}
    assert granted <= fonts[lettering.TEXT] & fonts[lettering.BOLD]
