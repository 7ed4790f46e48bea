import csv
import io
import random
import zipfile
from contextlib import suppress
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from campaigns.club.house_rules.drafts import draft_of
from campaigns.files.spreadsheets.escaping import guarded, unguarded
from campaigns.models.seasons import ArrivalRequest
from posses.arrivals.fitting import fit
from posses.arrivals.packing import arrival_of
from posses.core.loading import load_card
from posses.models import Posse
from rules.engine.refusal import Refusal
from rules.engine.rulebook import default_rules
from tests.campaigns.files.sheets import posse, weapons, workbook
from tests.club import LIMP, Club, refused
from tests.visitor import Visitor, stored

HEAD = "Name,Type,Size,Price,Short,Medium,Attacks,Damage"
GUN = f"{HEAD}\nCafé Gun,Gun,Sm,$12,1-3,N/A,2.0,3\nAxe,Close Combat,Lg,4,X,,1,2\n"
POSSE = "Kind,Name,Cash,Kills,Gear,Wounds\nPosse,Reds,$9,,,\nLeader,Ada,,7,Derringer +1A,Limp\n"


def imported(visitor, url, data, name=""):
    before = stored()
    preview = visitor.post(url, {"file": SimpleUploadedFile("sheet.csv", data), "name": name})
    assert not preview.complaint
    assert stored() == before
    return visitor.post(url, carried(preview) | {"name": name})


def carried(preview):
    return {key: preview.value(key) for key in ("cells", "seal")}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(("delimiter", "end"), [(",", "\n"), (";", "\r\n"), ("\t", "\r")])
def test_files_are_read_however_they_were_saved(encoding, delimiter, end):
    text = f"Our guns, 2285\n\n{GUN.replace(HEAD, HEAD.upper())},,\n"
    table = weapons(
        text.replace(",", delimiter).replace("\n", end).encode(encoding),
        *["UTF-16, big-endian"] * encoding.endswith("be"),
    )
    assert table == weapons(GUN) == weapons(workbook(csv.reader(io.StringIO(GUN))))
    assert [(each["name"], each["price"]) for each in table.values()] == [
        ("Café Gun", 12),
        ("Axe", 4),
    ]


@pytest.mark.parametrize(
    ("cells", "band"),
    [
        ("3-Jan,", "1-3"),
        ("01-Mar,", "1-3"),
        ("Dec-36,", "12-36"),
        ("4/8/2026,", "4-8"),
        ("1/3/2026,4-8", "1-3"),
    ],
)
def test_a_range_that_became_a_date_is_recovered(cells, band):
    assert weapons(f"{HEAD}\nA,Gun,Sm,1,{cells},1,1")["a"]["short"] == band


def test_a_date_that_could_be_two_ranges_is_asked():
    sheet = workbook([HEAD.split(","), ["A", "Gun", "Sm", 1, date(2024, 12, 1), None, 1, 1]])
    with refused("Row 2, Short: .* 1-12 or 12-24"):
        weapons(sheet)
    assert weapons(sheet, "12-24")["a"]["short"] == "12-24"


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("Derringer", "Deringer", "“Deringer”: Is it Derringer"),
        (",7,", ",7.5,", "Row 3, Kills: .*whole number"),
        ("Ada,,", "Ada,5,", "More than one row gives cash"),
        ("Limp", "Limp,Queasy", "Row 3 runs past its header"),
        ("Ada", '"Ada', "Row 3 has a quotation mark"),
        ("$9", "1.200", "Row 2, Cash: .*whole number"),
        ("Leader,Ada", ",Total", "Row 3, .*totals"),
        ("Name", "Nane", "which column is the Name"),
        ("Wounds", "Wonds", "Is that Wounds"),
    ],
)
def test_what_is_doubtful_is_named_with_its_cause(old, new, told):
    with refused(told):
        posse(POSSE.replace(old, new))


@pytest.mark.parametrize("name", ["闯竟蔡澄闯竟蔡澄闯", "Жора", "Zoë"])
def test_valid_utf_8_is_never_taken_for_anything_else(name):
    assert posse(POSSE.replace("Ada", name).encode()).characters[0].name == name


@pytest.mark.parametrize("cash", ['"$1,200.00"', "1 200 $", "1.2E+03", "\uff11200", "+1200.0"])
def test_numbers_as_spreadsheets_write_them(cash):
    assert posse(POSSE.replace("$9", cash)).cash == 1200


def far_off():
    book, file = Workbook(), io.BytesIO()
    book.active["A1"], book.active["ALL90000"] = "Name", "x"
    book.save(file)
    return file.getvalue()


def test_limits():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", " " * 6_000_000)
    for source, told in [
        (b"x" * 6_000_000, "5 MB"),
        (packed.getvalue(), "unpacked"),
        (far_off(), "far from the rest"),
        (("Name" + ",x" * 999 + "\n") * 201, "200,000 cells"),
        (GUN * 2000, "5,000 rows"),
    ]:
        with refused(told):
            weapons(source)


@pytest.mark.parametrize("text", ["=1+1", "'=x", "@a", "-", "+1", "a;=b", "1-3", "'7", "'Tis"])
def test_guarded_text_comes_back(text):
    assert guarded(text)[0] not in "=+-@1"
    assert unguarded(guarded(text)) == text


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_damaged_sheets_are_refused_or_valid(seed):
    dice = random.Random(seed)
    for text, read in ((GUN, weapons), (POSSE, lambda data: fit(default_rules(), posse(data)))):
        forms = [text.encode()] * 8 + [
            text.encode("utf-16"),
            workbook(csv.reader(io.StringIO(text))),
        ]
        for _ in range(120):
            data = bytearray(dice.choice(forms))
            for _ in range(dice.randint(1, 3)):
                at = dice.randrange(len(data))
                noise = dice.choice(
                    [dice.randbytes(1), bytes([dice.choice(b'",;\n\t-$09[+')]), b""]
                )
                data[at : at + dice.randint(0, 3)] = noise
            with suppress(Refusal):
                assert read(bytes(data))


@pytest.mark.django_db
def test_a_downloaded_roster_imports_as_the_same_posse(django_assert_max_num_queries):
    club = Club()
    reds = club.found("=Reds", club.owner, "@Ada", "Bø, Jr")
    reds.grant(500)
    reds.upgrade(reds.buy("@Ada", "six-shooter"), "attacks", "explosive")
    reds.buy_mount("Bø, Jr", "runner", "-1")
    reds.pick("@Ada", "quick-draw")
    blues = club.found("Blues", club.other, "Cy")
    club.fight(reds, blues, kills={"@Ada": 1}, falls={"Bø, Jr": LIMP})
    reds.give(None, "spurs")
    owner = Visitor(club.owner)
    for name in ("rosters", "ledger", "battles", "standings"):
        with django_assert_max_num_queries(20):
            file = owner.get(f"{club.url}sheets/{name}.csv").html
        assert file.startswith("\ufeff")
        assert "'=Reds" in file
    imported(owner, "/sheets/posse/", owner.get(f"{reds.url}roster.csv").html.encode())
    copy = Posse.objects.exclude(world=club.world_id).get()
    assert arrival_of(load_card(copy)) == arrival_of(reds.card)


@pytest.mark.django_db
def test_a_players_posse_waits_for_the_game_master():
    club = Club()
    owner, gm, url = Visitor(club.owner), Visitor(club.gm), f"{club.url}sheets/posse/"
    template = owner.get("/sheets/posse-template.csv").html.encode()
    for _ in range(2):
        imported(owner, url, template)
    assert not Posse.objects.exists()
    gm.confirm(ArrivalRequest.objects.get(waiting=True).get_absolute_url(), {"name": "Gang"})
    assert Posse.objects.get().owner == club.owner
    assert "Greens rode in" in imported(gm, url, template, "Greens").text
    assert club.audit() == []
    assert "no longer good" in gm.post(url, {"cells": "cut"}).complaint


@pytest.mark.django_db
def test_a_weapon_list_goes_into_the_draft_whole_or_not_at_all():
    club = Club()
    gm, url = Visitor(club.gm), f"{club.url}sheets/weapons/"
    assert "Import a weapon list" in gm.get(f"{club.url}takeaway/").text
    own = gm.get(f"{club.url}sheets/weapons.csv").html.encode()
    assert "0 weapons new" in imported(gm, url, own).text
    assert "Row 3, Size" in gm.post(url, {"pasted": GUN.replace("Lg", "Huge")}).text
    assert not draft_of(club.world).differences
    imported(gm, url, GUN.encode())
    assert len(draft_of(club.world).differences) == 2


def test_the_sheet_and_its_answers_survive_a_refusal_and_the_game_master_sees_them(club, reds):
    owner, gm, url = Visitor(club.owner), Visitor(club.gm), f"{club.url}sheets/posse/"
    page = owner.post(url, {"pasted": "Name,Gear,Hat\nZed,Zapper,Tall", "name": "Reds"})
    assert (
        "Answer 2 more questions first"
        in owner.post(url, carried(page) | {"name": "Reds"}).complaint
    )
    answers = {"answer-names": " note", "answer-unused": " note", "name": "Reds"}
    page = owner.post(url, carried(page) | answers)
    assert "already" in page.complaint and "Hat: Tall" in page.text
    page = owner.post(url, carried(page) | {"name": "Greys", "look": 1})
    owner.post(url, carried(page) | {"name": "Greys"})
    request = ArrivalRequest.objects.get()
    seen = gm.get(request.get_absolute_url()).text
    assert "no such weapon, armor or gear. Keep it as a note" in seen and "Zed Zapper Tall" in seen
    gm.post(f"{request.get_absolute_url()}decline/")
    again = f"{url}{request.number}/"
    assert again in owner.get(f"{club.url}arrivals/").html
    assert Visitor(club.other).get(again).status == 403
    owner.post(again, carried(owner.get(again)) | {"name": "Greys"})
    gm.confirm(ArrivalRequest.objects.get(waiting=True).get_absolute_url(), {"name": "Greys"})
    assert Posse.objects.get(name="Greys").members.get().notes == "Hat: Tall\nGear: Zapper"
    assert not ArrivalRequest.objects.filter(sheet__isnull=False).exists()
