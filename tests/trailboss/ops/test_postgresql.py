"""Real server processes on one PostgreSQL, and moving a site there."""

import gzip
import os
import re
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from urllib.parse import urlsplit

import psycopg
import pytest
from django.db import connection

from posses.models import LedgerEntry, World
from tests.pictures import copies
from tests.trailboss.accounts.signing_in import PASSWORD
from tests.trailboss.site import RELEASED, Site, Visitor, query
from trailboss.ops.databases import postgresql

pytestmark = pytest.mark.postgresql


def administer(sql, url=None):
    with psycopg.connect(url or os.environ["DATABASE_URL"], autocommit=True) as database:
        cursor = database.execute(sql)
        return cursor.fetchall() if cursor.description else []


@pytest.fixture
def url():
    """An empty database."""
    name, parts = f"trailboss_test_{secrets.token_hex(4)}", urlsplit(os.environ["DATABASE_URL"])
    administer(f"CREATE DATABASE {name}")
    yield f"{parts.scheme}://{parts.netloc}/{name}?{parts.query}".removesuffix("?")
    administer(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def site(tmp_path, url):
    return Site(tmp_path / "data", variables={"DATABASE_URL": url})


@pytest.fixture
def old(site):
    """The released site's SQLite file, in the data folder."""
    site.data.mkdir()
    path = site.data / "trailboss.sqlite3"
    path.write_bytes(gzip.decompress(RELEASED.read_bytes()))
    return path


def test_two_servers_start_together_share_everything_and_lose_nothing(site, url):
    with ExitStack() as stack, ThreadPoolExecutor(8) as pool:
        one, two = pool.map(stack.enter_context, [site.serving(), site.serving()])
        site.run("demo", "--posses=1", "--battles=0", f"--password={PASSWORD}")
        [(world, posse)] = administer("SELECT world_id, number FROM posses_posse", url)
        [(cash,)] = administer("SELECT sum(amount) FROM posses_ledgerentry", url)
        first = Visitor(one.port)
        first.fill_in("/accounts/login/", username="sheriff", password=PASSWORD)
        visitors, form = [first, first.at(two.port)], f"/play/{world}/posses/{posse}/adjust/money/"

        def grant(turn):
            # Each of $1 to $20 goes to both servers at once, under one key.
            amount = turn // 2 + 1
            values = {"amount": str(amount), "reason": "Luck", "once": f"the-key-{amount}"}
            return visitors[turn % 2].fill_in(form, **values).status

        assert set(pool.map(grant, range(40))) == {200}
        assert administer("SELECT sum(amount) FROM posses_ledgerentry", url) == [(cash + 210,)]

        wrong = {"username": "nobody", "password": "wrong"}
        tries = [Visitor(x.port).fill_in("/accounts/login/", **wrong) for x in [one, two] * 5]
        assert [each.status for each in tries] == [200] * 9 + [429]

        # As when PostgreSQL is restarted.
        others = "datname = current_database() AND pid <> pg_backend_pid()"
        assert administer(
            f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {others}", url
        )
        assert {each.get("/healthz").status for each in visitors * 4} == {200}
    assert "everything agrees" in site.run("audit").stdout


def test_a_site_moves_with_its_sessions_links_and_addresses(site, old, url):
    with replace(site, variables={}).serving() as server:
        sheriff = Visitor(server.port)
        home = sheriff.fill_in("/accounts/login/", username="sheriff", password="x")
        campaign = re.search(r"/play/\d+/", home.text)[0]
        sheriff.fill_in(f"{campaign}share/", to=f"{campaign}share/link/", on="1")
        [(token,)] = query(old, "SELECT token FROM campaigns_sharelink LIMIT 1")
        paths = [f"{campaign}{tail}" for tail in ("", "journal/", "battles/")]
        paths.append(f"/shared/{token}/")
        before = [words(sheriff.get(path)) for path in paths]
        assert "Stop it, then move" in site.run("move_to_postgresql").stderr
    # As if campaigns up to 40 had been started and deleted.
    query(old, "UPDATE sqlite_sequence SET seq = 40 WHERE name = 'posses_world'")

    moved = site.run("move_to_postgresql")
    assert "3 posses: everything agrees" in moved.stdout, moved.stderr

    with site.serving() as server:
        sheriff = sheriff.at(server.port)
        assert [words(sheriff.get(path)) for path in paths] == before
        new = sheriff.fill_in("/campaigns/new/", name="Dust", start="2285-04-01", season="default")
        assert urlsplit(new.url).path == "/play/41/"
    assert "already holds a site" in site.run("move_to_postgresql").stderr


def test_photos_move_byte_for_byte(site, old, url):
    with replace(site, variables={}).serving():
        pass
    [(world, posse)] = query(old, "SELECT world_id, number FROM posses_posse LIMIT 1")
    small, large = copies()
    query(old, f"UPDATE posses_posse SET photo = 9999 WHERE (world_id, number) = {world, posse}")
    query(
        old,
        "INSERT INTO posses_photo (world_id, number, subject, thumbnail, picture) "
        f"VALUES ({world}, 9999, {posse}, x'{small.hex()}', x'{large.hex()}')",
    )
    moved = site.run("move_to_postgresql")
    assert "everything agrees" in moved.stdout, moved.stderr
    assert administer("SELECT thumbnail, picture FROM posses_photo", url) == [(small, large)]


def words(reply):
    assert reply.status == 200
    return re.sub(r"<[^>]*>", " ", reply.text).split()


def test_a_site_that_fails_the_audit_is_not_moved(site, old, url):
    query(old, "UPDATE posses_ledgerentry SET amount = amount + 1 WHERE id = 1")
    before = old.read_bytes()
    refused = site.run("move_to_postgresql")
    assert (refused.returncode, "Nothing was moved" in refused.stderr) == (1, True)
    assert administer("SELECT count(*) FROM trailboss_user", url) == [(0,)]
    assert old.read_bytes() == before


@pytest.mark.parametrize(
    ("command", "told"),
    [
        ("backup", "pg_dump"),
        ("restore", "pg_restore"),
        ("move_to_postgresql", "Cannot move .* there is no such file"),
    ],
)
def test_a_command_that_cannot_run_says_what_to_do(site, command, told):
    refused = site.run(command, str(site.data / "club.sqlite3"))
    (reason,) = refused.stderr.splitlines()
    assert refused.returncode == 1
    assert re.search(told, reason)


def test_a_wait_for_a_lock_is_bounded(db):
    with connection.cursor() as cursor:
        assert cursor.execute("SHOW lock_timeout").fetchone() == ("20s",)
    mine = postgresql("postgres:///club?options=-c%20lock_timeout%3D5s&sslmode=require")["OPTIONS"]
    assert (mine["options"].endswith("lock_timeout=5s"), mine["sslmode"]) == (True, "require")


def test_columns_hold_all_that_sqlites_do(reds):
    World.objects.update(sequence=2**40)
    reds.grant(5)
    LedgerEntry.objects.update(text="x" * 1000, amount=2**40)
    assert set(LedgerEntry.objects.values_list("amount", flat=True)) == {2**40}
    assert LedgerEntry.objects.last().number > 2**40
