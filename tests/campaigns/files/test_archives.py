import codecs
import gzip
import json
import random
import re
from contextlib import suppress
from io import StringIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.battles.corrections.services import ask
from campaigns.club.house_rules import drafts, publishing
from campaigns.files.archives import limits, tables
from campaigns.files.archives.exporting import archive_of, as_file
from campaigns.files.archives.importing import import_archive
from campaigns.files.archives.one_posse import archive_of_posse
from campaigns.files.archives.shapes import SHAPES
from campaigns.front.deletion.services import delete_campaign, delete_posse
from campaigns.frontier.audit import audit_world
from campaigns.frontier.calendar.services import add_event
from campaigns.map.hex_map import require_map
from campaigns.map.services import open_map
from campaigns.models import Battle, Campaign
from campaigns.models.sharing import ShareLink
from campaigns.seasons import arrivals, ending
from posses.core.loading import load_cards
from posses.core.seats import find_seat
from posses.journal.undoing import undo
from posses.models import JournalEntry, Posse
from rules.editing.reading import read_rules
from rules.editing.shape import default_data
from rules.editing.writing import write_rules
from rules.engine.refusal import Refusal
from tests.campaigns.battles.corrections.test_correction_properties import Season, script
from tests.campaigns.battles.table.test_table_properties import act_at_random
from tests.campaigns.battles.tables import Tabletop
from tests.campaigns.map.lands import put, send
from tests.club import LIMP, LoneClub, house_rules, refused
from tests.visitor import Visitor, stored

pytestmark = pytest.mark.django_db

ROOT = Path(__file__).parents[3]
KEPT = gzip.decompress((ROOT / "tests/fixtures/archive-format-1.json.gz").read_bytes())
HELD = (tables.CAMPAIGN, tables.WORLD, tables.RULEBOOKS, *tables.TABLES)


def busy_club(seed):
    """With a row in every table."""
    rng = random.Random(seed)
    season = Season(house_rules(), rng.choice(["new", "existing"]))
    club, (reds, blues) = season.club, season.bands
    seat = club.seat()
    reds.grant(300)
    reds.upgrade(reds.buy("Ada", "laser-revolver"), "damage")
    reds.award("Ada", 40)
    reds.pick("Ada", "courage")
    season.play(*(script(rng, day) for day in (1, 9, 17))).correct(1, script(rng, 1))
    season.fights[rng.choice([9, 17])].void()
    ask(club.seat(club.owner), season.fights[1].number, "Ada made a kill")
    drafts.save_entry(seat, "terrain", "swamp", {"name": "Swamp", "cost": 3})
    publishing.publish(seat)
    drafts.save_entry(seat, "terrain", "", {"name": "Salt Flats", "cost": 4})
    open_map(seat, "yellowstone")
    hex_map = require_map(club.world)
    town = rng.choice(
        [each.name for cell, each in hex_map.towns.items() if cell != hex_map.row.start]
    )
    put(blues, town)
    send(reds, town)
    club.wait(9)
    with suppress(Refusal):
        put(reds, town)
    send(blues, hex_map.name(hex_map.row.start))
    add_event(seat, club.world.date, "A stampede")
    reds.buy("Bo", "club")
    club.undo()
    reds.wound("Bo", "limp")
    arrivals.ask(club.seat(club.owner), type(club)().found("Greys", club.owner, "Eve").posse)
    ending.end_season(seat)
    live = club.set_up(reds, blues)
    table = Tabletop(live)
    for _ in range(15):
        with suppress(Refusal):
            act_at_random(table, rng)
    live.fall("Di", LIMP)
    live.kill("Ada", "Di")
    blues.grant(7)
    return club


def round_trip(content, user):
    campaign = import_archive(content, user)
    assert audit_world(campaign.pk) == []
    assert as_file(archive_of(campaign.pk)) == content
    return campaign


def assert_pages_open(campaign, user):
    url, visitor = campaign.get_absolute_url(), Visitor(user)
    pages = [url + tail for tail in ("", "journal/", "map/", "calendar/", "house-rules/draft/")]
    pages += [each.get_absolute_url() for each in Posse.objects.filter(world=campaign.pk)]
    last = Battle.objects.filter(world=campaign.pk).last().get_absolute_url()
    for page in [*pages, last, f"{last}table/", f"{last}aftermath/"]:
        assert visitor.get(page).status == 200, page


def run(*arguments):
    printed = StringIO()
    call_command(*map(str, arguments), stdout=printed)
    return printed.getvalue()


def test_every_json_field_has_a_shape():
    for table in HELD:
        for name, field in table.fields.items():
            assert field.get_internal_type() != "JSONField" or f"{table.name}.{name}" in SHAPES


def test_the_docs_list_every_table_and_the_limit():
    text = (ROOT / "docs/archives.md").read_text("utf-8")
    rows = dict(re.findall(r"^\| `(\w+)` \| [^|]+ \| (.+) \|$", text, re.MULTILINE))
    assert {name: re.findall(r"`(\w+)`", row) for name, row in rows.items()} == {
        table.name: list(table.fields) for table in HELD
    }
    assert f"{limits.LARGEST_MB} MB" in text
    assert f"`format` is {tables.FORMAT}" in text


@pytest.mark.slow
def test_the_demo_goes_out_and_in_by_the_commands(tmp_path):
    first, second = tmp_path / "first.json", tmp_path / "second.json"
    run("demo", "--posses", 3, "--battles", 4)
    run("export_campaign", "demo", first)
    assert "Imported Demo (2)" in run("import_campaign", first, "--owner", "sheriff")
    run("export_campaign", Campaign.objects.get(is_demo=False).pk, second)
    assert second.read_bytes().replace(b"Demo (2)", b"Demo") == first.read_bytes()
    assert "everything agrees" in run("audit")
    for reason, *arguments in (
        ("No campaign", "export_campaign", "Nope", first),
        ("Cannot write", "export_campaign", "Demo", tmp_path),
        ("no account", "import_campaign", first, "--owner", "nobody"),
        ("Cannot read", "import_campaign", tmp_path / "none", "--owner", "sheriff"),
    ):
        with pytest.raises(CommandError, match=reason):
            run(*arguments)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_a_random_campaign_and_each_of_its_posses_come_back_the_same(seed):
    club = busy_club(seed)
    ShareLink.objects.create(world=club.world, token="a-secret-token")
    whole = archive_of(club.world_id)
    content = as_file(whole)
    for secret in ("Marshal", "Olive", "Otis", "/play/", club.campaign.invitation, "a-secret"):
        # The rules have a Marshal of their own.
        assert secret not in json.dumps(whole | {"rulebooks": [], "rules_drafts": []})
    round_trip(content, club.stranger)
    for card in load_cards(world=club.world):
        campaign = round_trip(as_file(archive_of_posse(card.posse)), club.stranger)
        (copy,) = load_cards(world=campaign.pk)
        assert (copy.cash, copy.roster, copy.posse.owner) == (card.cash, card.roster, None)
    assert_pages_open(campaign, club.stranger)


@pytest.mark.slow
@pytest.mark.database
def test_the_first_releases_archive_opens_and_plays_on(club):
    assert all(json.loads(KEPT).values())
    campaign = import_archive(KEPT, club.gm)
    assert_pages_open(campaign, club.gm)
    last = JournalEntry.objects.filter(world=campaign.pk).last()
    assert "Undone" in undo(find_seat(club.gm, campaign.pk), last.number).text
    assert audit_world(campaign.pk) == []


def test_a_posse_goes_out_and_in_by_the_pages_without_its_opponents_notes(club, reds, blues):
    Posse.objects.filter(pk=blues.posse.pk).update(notes="Our secret plan")
    club.fight(reds, blues)
    owner = Visitor(club.owner)
    assert "Export the posse" in owner.get(reds.url).text
    assert "Export the campaign" in Visitor(club.gm).get(f"{club.url}takeaway/").text
    assert owner.get(f"{blues.url}export/").status == owner.get(f"{club.url}export/").status == 403
    text = owner.get(f"{reds.url}export/").html
    assert "secret plan" not in text
    assert json.loads(text)["sides"][1]["outsider"] == "Blues"

    def upload(content):
        return owner.post("/campaigns/import/", {"file": SimpleUploadedFile("a.json", content)})

    assert "cut short" in upload(text.encode()[:-50]).complaint
    windows = codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode()
    assert "Reds is imported" in upload(windows).text


@pytest.mark.slow
def test_unfinished_business_and_departures_come_back_the_same(club, reds, blues):
    def check(world_id):
        whole = archive_of(world_id)
        round_trip(as_file(whole), club.gm)
        for posse in Posse.objects.filter(world=world_id):
            round_trip(as_file(archive_of_posse(posse)), club.gm)

    reds.buy_mount("Ada", "raptor", "Rex")
    fight = club.set_up(reds, blues)
    Tabletop(fight).do("Cy", "hurt")
    fight.result("win")
    fight.kill("Ada", "Cy")
    fight.fall("Cy", LIMP)
    fight.fall("Rex", LIMP)
    fight.reward(reds, gear="weapon:club")
    check(club.world_id)
    fight.settle()
    reds.revive("Rex", free=True)
    reds.sell(reds.give("Bo", "club"))
    reds.retire("Ada", "Bo")
    club.set_up([reds, blues], {"dire-wolf": 2}, start=False).cancel()
    club.set_up(reds, {"dire-wolf": 1}, start=False)
    fight.correct().edit(reds, blues, bench=["Di"], name="The rematch")
    check(club.world_id)
    delete_posse(club.seat(), blues.posse, "Blues")
    check(club.world_id)
    delete_campaign(club.seat(), "Tar Pits")
    check(Posse.objects.get(owner=club.owner, name="Reds").world_id)


def test_a_lone_posse_becomes_a_campaign():
    lone = LoneClub()
    content = Visitor(lone.owner).get(f"{lone.band.url}export/").html.encode()
    assert round_trip(content, lone.owner).name == "Loners"


def test_an_exports_queries_do_not_grow(club, reds):
    def queries(world_id):
        with CaptureQueriesContext(connection) as captured:
            archive_of(world_id)
        return len(captured)

    assert queries(club.world_id) == queries(import_archive(KEPT, club.gm).pk)


@pytest.mark.slow
@pytest.mark.database
def test_a_refusal_gives_its_reason_and_changes_nothing(club):
    def changed(table, **values):
        data = json.loads(KEPT)
        (data[table] if table == "world" else data[table][0]).update(values)
        return json.dumps(data).encode()

    note = {"model": "posses.posse", "number": 9, "links": [], "fields": {"world_id": [1, 2]}}
    before = stored()
    for reason, content in {
        "not a Trailboss archive": b"\x89PNG",
        "no format number": b"[]",
        "newer Trailboss": b'{"format": 3}',
        "no time zone called Mars": changed("world", time_zone="Mars"),
        "lacks campaign": b'{"format": 1}',
        "cut short": KEPT[:5000],
        "larger than 100 MB": bytes(100 * 2**20 + 1),
        "posses, row 1: name is longer than 60": changed("posses", name="x" * 61),
        "two posses are called": changed(
            "posses", name=json.loads(KEPT)["posses"][1]["name"].upper()
        ),
        "name holds a line break": changed("members", name="Ada\nLovelace"),
        "control character in a name": changed("posses", name="Reds\x1b[31m"),
        "name is wrong": changed("posses", name="\u202e"),
        "notes .* at most 2000 characters": changed("members", notes="x" * 2001),
        "report .* at most 10000 characters": changed("battles", report="x" * 10_001),
        "text .* at most 500 characters": changed("places", text="x" * 501),
        "note .* at most 1000 characters": changed("correction_requests", note="x" * 1001),
        "taken in more than": changed("ledger", amount=2**31 - 1),
        "at 2385-04-01, is over ten years": changed("world", date="2385-04-01"),
        "at 2185-04-01, is over ten years": changed("world", date="2185-04-01"),
        "on 2300-04-01, is over ten years": changed("battles", date="2300-04-01"),
        "year must be from 1000 to 9000": changed("world", date="9500-04-01"),
        "at must be a time": changed("journal", at="2026-04-01"),
        "which posses lacks": changed("members", posse=99999),
        "does not match the digest": changed("rulebooks", content="{}"),
        "facts disagree": changed("ledger", amount=9999),
        "off the map": changed("travellers", route=[10**6]),
        "cannot be undone": changed("journal", kind="shop", data={"rows": [note]}),
        "cannot be worked out": changed("sides", creatures={"dragon": 1}),
    }.items():
        with refused(reason):
            import_archive(content, club.gm)
    assert stored() == before


@pytest.mark.parametrize(
    "respelt",
    ["2026-04-01 19:30:00+00:00", "2026-04-01T19:30:00.000Z", "2026-04-01t21:30+0200"],
)
def test_a_time_is_read_however_it_is_spelt(club, respelt):
    data = archive_of(club.world_id)
    data["journal"][0]["at"] = respelt
    copy = archive_of(import_archive(as_file(data), club.gm).pk)
    assert copy["journal"][0]["at"] == "2026-04-01T19:30:00+00:00"


def test_a_calendar_that_was_played_far_on_comes_back(club, reds, blues):
    club.fight(reds, blues)
    for _ in range(3):
        club.wait(3650)
    whole = archive_of(club.world_id)
    round_trip(as_file(whole), club.gm)
    round_trip(as_file(archive_of_posse(reds.posse)), club.gm)


def damage(data, rng):
    """Drops, repeats or replaces one value, at any depth."""
    holder, key = data, rng.choice(list(data))
    while holder[key] and isinstance(holder[key], dict | list) and rng.random() < 0.92:
        holder = holder[key]
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    odd = [None, True, -1, 0, 3, 40000, 10**30, 1.5, "", "x", "\x00", "\ud800", [], {}, [[1]]]
    if rng.random() < 0.15:
        del holder[key]
    elif isinstance(holder, list) and rng.random() < 0.3:
        holder.append(holder[key])
    else:
        holder[key] = rng.choice(odd)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_a_damaged_archive_is_refused_or_sound(club, undone, seed):
    rng = random.Random(seed)
    for _ in range(40):
        data = json.loads(KEPT)
        damage(data, rng)
        with undone():
            try:
                campaign = import_archive(json.dumps(data).encode(), club.gm)
            except Refusal:
                assert Campaign.objects.count() == 1
            else:
                assert_pages_open(campaign, club.gm)


@pytest.mark.slow
def test_a_damaged_rulebook_is_refused_or_sound():
    rng, text = random.Random(1), write_rules(default_data()).encode()
    for _ in range(60):
        at = rng.randrange(len(text))
        odd = rng.choice([b"", b"9" * 30, b"-", b'"', b"\n", b"[", b"\xff", b"\x00", b"0", b"."])
        with suppress(Refusal):
            read_rules(text[:at] + odd + text[at + rng.choice([0, 1, 40, len(text)]) :])
