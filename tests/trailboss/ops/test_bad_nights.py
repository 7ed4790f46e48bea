"""Short runs of the benchmarks' bad nights, and others, against real servers."""

import os
import shutil
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from django.core.management import CommandError
from django.db import connection
from django.db.utils import ConnectionHandler

from benchmarks.kills import kills
from benchmarks.night.books import Action, Books
from benchmarks.night.servers import start_server
from benchmarks.night.tables import lay_tables
from benchmarks.phone import Form, Phone
from benchmarks.rush import rush
from posses.models import Item, JournalEntry, Posse
from posses.shop import services as shop
from trailboss.models import UsedKey
from trailboss.ops import backups, databases

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.database]


@pytest.mark.slow
def test_a_rush_loses_and_doubles_nothing():
    books, _ = rush(phones=8, seconds=2, seed=1)
    assert books.faults == []
    assert books.has_every_kind


@pytest.mark.slow
def test_kills_lose_and_double_nothing():
    toll = kills(3, seed=1)
    assert toll.books.faults == []
    assert toll.kills == 3
    assert toll.books.acknowledged.total() > 0


@pytest.mark.parametrize(
    ("purchases", "acknowledged", "fault"),
    [(1, True, ""), (0, True, "Lost"), (2, True, "Doubled"), (1, False, "Doubled or stray")],
)
def test_the_books_notice_what_is_lost_doubled_or_stray(purchases, acknowledged, fault):
    master, [table] = lay_tables(1)
    books, owner = Books(master), table.host
    buyer, name = next(iter(owner.characters.items()))
    traces = ("journal", master.user.pk, f"{name} bought Spurs for $5."), ("item", buyer, "spurs")
    form = Form("", {"once": "key"})
    books.actions["key"] = Action("buy", form, {}, traces, False, acknowledged)
    UsedKey.objects.create(user=master.user, key="key", outcome={})
    for _ in range(purchases):
        shop.buy(master, Posse.objects.get(number=owner.posse), buyer, "gear", "spurs")
    books.check()
    assert bool(books.faults) == bool(fault)
    assert all(each.startswith(fault) for each in books.faults)


def test_sqlite_is_set_to_reach_the_disk_before_a_commit_returns(tmp_path):
    database = ConnectionHandler({"default": databases.sqlite(tmp_path / "site")})["default"]
    with database.cursor() as cursor:
        names = ("journal_mode", "synchronous", "fullfsync")
        found = [cursor.execute(f"PRAGMA {name}").fetchone()[0] for name in names]
    database.close()
    # 2 is FULL.
    assert found == ["wal", 2, 1]


@contextmanager
def no_room_for(server):
    """The system refuses every write that the server makes to a file."""
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("It takes Linux to limit a running process.")
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)


@contextmanager
def shopping():
    """A server, a phone, and a purchase that is ready to send."""
    _, [table] = lay_tables(1)
    cookies = table.host.cookies()
    # Only the server may keep SQLite's shared memory alive.
    connection.close()
    with start_server() as server:
        phone = Phone(server.port)
        phone.cookies = cookies
        yield server, phone, f"{table.host.url}shop/?aisle=gear"


def purchases():
    return JournalEntry.objects.filter(kind="shop").count(), Item.objects.filter(
        slug="spurs"
    ).count()


def spurs_on(page):
    return next(form for form in page.forms("buy/") if form.hidden["slug"] == "spurs")


@pytest.mark.sqlite
def test_a_server_whose_disk_takes_nothing_shows_pages_and_recovers_by_itself():
    with shopping() as (server, phone, url):
        with no_room_for(server):
            form = spurs_on(phone.get(url))
            failed = phone.send(form)
            assert phone.get(url).status == 200
        assert failed.status == 503
        assert "disk, so that was not saved" in failed.headers["X-Error-Message"]
        assert purchases() == (0, 0)
        assert "bought Spurs" in phone.send(form).text
        assert "Already done" in phone.send(form).text
        assert purchases() == (1, 1)


@pytest.mark.sqlite
def test_a_sign_up_that_the_disk_does_not_take_is_called_unsaved():
    with shopping() as (server, _, _), no_room_for(server):
        newcomer = Phone(server.port)
        page = newcomer.get("/accounts/signup/")
        form = Form(page.path, {"csrfmiddlewaretoken": newcomer.cookies["csrftoken"]})
        failed = newcomer.send(form, username="Ada", password="a long dusty trail")
    assert "disk, so that was not saved" in failed.headers["X-Error-Message"]


@pytest.mark.postgresql
def test_a_server_whose_connections_were_all_ended_carries_on():
    with shopping() as (_, phone, url):
        form = spurs_on(phone.get(url))
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
            assert cursor.fetchall()
        assert "bought Spurs" in phone.send(form).text
        assert purchases() == (1, 1)


@pytest.mark.sqlite
def test_the_daily_backup_leaves_the_last_room_to_the_game(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    nearly_full = shutil.disk_usage(tmp_path)._replace(free=2**20)
    refused = pytest.raises(CommandError, match="nearly full")
    with patch("shutil.disk_usage", return_value=nearly_full), refused:
        backups.back_up_if_due()
    assert list(tmp_path.glob("backups/*")) == []


@pytest.mark.sqlite
def test_a_backup_that_a_kill_cut_short_is_cleared_away(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    draft = tmp_path / "backups" / ".draft-old"
    draft.parent.mkdir()
    draft.touch()
    os.utime(draft, (0, 0))
    backups.back_up_if_due()
    assert [each.name[:6] for each in draft.parent.iterdir()] == ["daily-"]
