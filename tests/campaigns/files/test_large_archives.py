"""Imports and exports share the site with people who are playing."""

import gzip
import json
import re
from concurrent.futures import ThreadPoolExecutor
from urllib.request import Request

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.db import connection

from campaigns.files.archives import importing, limits, pending, storing
from campaigns.files.archives.exporting import archive_of, as_file
from campaigns.files.archives.importing import import_archive, stage
from campaigns.files.archives.one_posse import archive_of_posse
from campaigns.files.archives.pending import sweep
from campaigns.front.privacy.downloading import data_of
from campaigns.models import Campaign, PendingImport
from posses.core.seats import find_seat
from posses.models import Posse, World
from tests.campaigns.files.test_archives import KEPT, run
from tests.club import refused
from tests.trailboss import site as served
from tests.trailboss.accounts.signing_in import PASSWORD
from tests.trailboss.troubles import impatient
from tests.visitor import Visitor, stored
from trailboss.ops.snapshots import snapshot

pytestmark = pytest.mark.django_db


def elsewhere(work):
    """On another connection, which gives up at once if it meets a lock."""

    def at_once():
        with impatient():
            return work()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(at_once).result()


def upload(visitor, content, **values):
    file = SimpleUploadedFile("a.json", content)
    return visitor.post("/campaigns/import/", {"file": file, **values})


@pytest.mark.slow
@pytest.mark.database
def test_others_write_during_an_import_and_cannot_see_it(transactional_db, club, reds, monkeypatch):
    seen = []

    def play():
        reds.grant(1)
        world = PendingImport.objects.get().pk
        sweep()
        seen.append((Campaign.objects.count(), find_seat(club.gm, world)))

    def after_play(work):
        return lambda *given: (elsewhere(play), work(*given))[1]

    monkeypatch.setattr(storing, "_store_table", after_play(storing._store_table))
    monkeypatch.setattr(importing, "verify", after_play(importing.verify))
    monkeypatch.setattr("campaigns.frontier.audit.audit_battles", after_play(lambda world: []))

    assert "is imported" in upload(Visitor(club.gm), KEPT).text
    assert set(seen) == {(1, None)}
    assert reds.card.cash == 100 + len(seen)


@pytest.mark.database
def test_a_long_read_sees_one_moment_and_keeps_no_writer_waiting(transactional_db, club, reds):
    with snapshot():
        before = World.objects.get().sequence
        elsewhere(lambda: reds.grant(5))
        assert World.objects.get().sequence == before
    assert reds.card.cash == 105


@pytest.mark.slow
@pytest.mark.database
def test_a_killed_import_is_passed_over_and_then_cleared_away(club, monkeypatch):
    for module in (pending, storing):
        monkeypatch.setattr(module, "ROWS_AT_ONCE", 7)
    before = stored()
    staged = stage(KEPT, club.gm)
    Posse.objects.filter(world=staged.world_id).update(starting_cash=1)
    assert "0 posses: everything agrees" in run("audit")

    sweep()

    assert stored() == before
    with refused("interrupted"):
        importing.publish(staged, club.gm, [])


def test_an_import_that_runs_out_of_memory_says_so_and_leaves_nothing(club, monkeypatch):
    def run_out(world):
        raise MemoryError

    monkeypatch.setattr("campaigns.files.archives.verify_import.record_of", run_out)
    before = stored()
    with refused("too little memory"):
        import_archive(KEPT, club.gm)
    assert stored() == before


def test_an_upload_that_is_sent_twice_is_imported_once(club):
    content, gm = as_file(archive_of(club.world_id)), Visitor(club.gm)
    assert "Tar Pits (2) is imported" in upload(gm, content, once="the-same-key").text
    assert "Already done" in upload(gm, content, once="the-same-key").text
    assert (Campaign.objects.count(), World.objects.count()) == (2, 2)


def test_what_is_past_a_limit_is_refused_before_it_is_read(club):
    def noting(rows):
        archive = json.loads(KEPT)
        archive["journal"][0]["data"] = {"rows": rows}
        return json.dumps(archive).encode()

    for reason, content in {
        "over 3,000,000 rows and lists": b"[" + b"{}," * 3_000_000,
        "over 9,000,000 values": b"[" + b"0," * 9_000_001,
        "over 2 MB in one field": noting(["x" * 2**21]),
        "over 100,000 values in one field": noting([{}] * 100_002),
        "is wrong in 3,000 places": noting([{}] * 1000),
        "not a Trailboss archive": gzip.compress(KEPT),
    }.items():
        with refused(reason):
            import_archive(content, club.gm)


def test_the_host_can_import_an_archive_of_any_size(club, tmp_path, monkeypatch):
    file = tmp_path / "large.json"
    file.write_bytes(as_file(archive_of(club.world_id)))
    for limit in (
        "LARGEST_MB",
        "MOST_GROUPS",
        "MOST_VALUES",
        "LARGEST_VALUE_MB",
        "MOST_IN_A_FIELD",
    ):
        monkeypatch.setattr(limits, limit, 0)
    with pytest.raises(CommandError, match="--any-size"):
        run("import_campaign", file, "--owner", "Marshal")
    assert "Imported" in run("import_campaign", file, "--owner", "Marshal", "--any-size")


def test_stored_names_that_are_now_refused_still_import(club, reds, blues):
    Posse.objects.filter(pk=reds.posse.pk).update(name="O'Hara")
    Posse.objects.filter(pk=blues.posse.pk).update(name="O\u2019Hara")
    archive = archive_of(club.world_id)
    archive["members"][0]["name"] = "\u200e"
    assert archive_of(import_archive(as_file(archive), club.gm).pk) == archive


@pytest.mark.sqlite
@pytest.mark.slow
def test_one_posse_costs_the_same_however_large_its_campaign(club, reds, blues):
    def steps(work):
        """Of SQLite's virtual machine, which count the rows that it passes over too."""
        taken = []
        connection.connection.set_progress_handler(lambda: taken.append(1), 1)
        work()
        connection.connection.set_progress_handler(None, 1)
        return len(taken)

    def costs():
        return steps(lambda: archive_of_posse(posse)), steps(lambda: data_of(club.owner))

    club.fight(reds, blues)
    posse = reds.posse
    small = costs()
    greys = club.found("Greys", club.other, "Eve", "Flo")
    for _ in range(15):
        club.fight(greys, blues)
    for before, after in zip(small, costs(), strict=True):
        assert after < 1.05 * before


def send_file(visitor, size, content=b""):
    """As a browser does, which reads no reply until it has sent all."""
    page = visitor.get("/campaigns/import/")
    hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text)
    part = '--B\r\nContent-Disposition: form-data; name="{}"{}\r\n\r\n'
    head = "".join(f"{part.format(name, '')}{value}\r\n" for name, value in hidden)
    head += part.format("file", '; filename="a.json"')
    body = [head.encode(), content, *[b" " * 2**20] * size, b"\r\n--B--\r\n"]
    headers = {"Content-Type": "multipart/form-data; boundary=B"}
    headers["Content-Length"] = str(sum(map(len, body)))
    return visitor._send(Request(page.url, body, headers))


@pytest.mark.slow
def test_a_real_server_imports_in_a_worker_and_answers_any_size_in_words(tmp_path):
    site = served.Site(tmp_path / "data")
    with site.serving() as server:
        ada = served.Visitor(server.port)
        ada.fill_in("/accounts/signup/", username="Ada", password=PASSWORD)
        assert "is imported" in send_file(ada, 0, KEPT).text
        damaged = KEPT.replace(b'"starting_cash": 100', b'"starting_cash": 101')
        assert "facts disagree" in send_file(ada, 0, damaged).text
        reply = send_file(ada, 257)
        assert (reply.status, "an archive of 100 MB" in reply.text) == (413, True)
    assert served.query(site.data / "trailboss.sqlite3", "SELECT id FROM posses_world") == [(1,)]
