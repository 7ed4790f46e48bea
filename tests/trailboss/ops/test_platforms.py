"""What differs on other systems, as far as any one system can show it."""

import sqlite3
import sys
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest
from django.core.exceptions import ImproperlyConfigured

from tests.trailboss.site import ROOT, Site, query
from trailboss.models import User
from trailboss.ops import backups, databases
from trailboss.ops.serving import connection_limit
from trailboss.text.sorting import Alphabetical, name_key


@pytest.mark.parametrize("path", [r"\\nas\club\site #1.sqlite3", r"C:\Users\Zoë\100%?.sqlite3"])
def test_a_windows_path_reaches_sqlite_whole_and_with_no_authority(path):
    uri = urlsplit(backups.read_only_uri(PureWindowsPath(path)))
    assert (uri.netloc, unquote(uri.path), uri.query) == ("", path, "mode=ro")


@pytest.mark.skipif(sys.platform == "win32", reason="Two slashes there name another computer.")
def test_sqlite_opens_a_path_that_begins_as_a_share_does(tmp_path):
    query(tmp_path / "a #1?.db", "CREATE TABLE kept (one)")
    uri = backups.read_only_uri(PurePosixPath(f"/{tmp_path}/a #1?.db"))
    with closing(sqlite3.connect(uri, uri=True)) as database:
        assert database.execute("SELECT name FROM sqlite_master").fetchall() == [("kept",)]
        with pytest.raises(sqlite3.OperationalError, match="readonly"):
            database.execute("DROP TABLE kept")


@pytest.mark.parametrize(
    ("hard", "raised", "limit"), [(10_240, 1504, 480), (1024, 1024, 320), (256, 256, 64)]
)
def test_connections_fit_the_open_files_that_can_be_had(monkeypatch, hard, raised, limit):
    resource, asked = pytest.importorskip("resource"), []
    monkeypatch.setattr(resource, "getrlimit", lambda kind: (256, hard))
    monkeypatch.setattr(resource, "setrlimit", lambda kind, limits: asked.append(limits))
    assert (connection_limit(), asked) == (limit, [(raised, hard)])


def test_only_postgresql_needs_its_driver_and_says_how_to_get_it(monkeypatch):
    assert "psycopg" not in (ROOT / "requirements.txt").read_text("utf-8")
    monkeypatch.setattr(databases, "find_spec", lambda name: None)
    with pytest.raises(ImproperlyConfigured, match=r'-m pip install "psycopg\[binary\]"'):
        databases.postgresql("postgres:///club")


def test_names_sort_as_people_sort_them():
    names = ["abe", "Ängel", "Bo", "Émile", "Łukasz", "Oak", "O\u2019Hara", "Øst", "P 9", "P 10"]
    assert sorted(names[5:] + names[:5], key=name_key) == names


@pytest.mark.database
def test_the_database_sorts_names_whatever_their_case(db):
    for name in ("Zed", "bo", "Ada"):
        User.objects.create_user(name)
    ordered = User.objects.order_by(Alphabetical("username"))
    assert [user.username for user in ordered] == ["Ada", "bo", "Zed"]


@pytest.mark.sqlite
def test_sqlite_sorts_accents_and_numbers(db):
    for name in ("Zed", "Émile", "Hand 10", "Hand 9"):
        User.objects.create_user(name)
    ordered = User.objects.order_by(Alphabetical("username"))
    assert [user.username for user in ordered] == ["Émile", "Hand 9", "Hand 10", "Zed"]


@pytest.mark.slow
def test_a_command_finishes_where_its_output_cannot_spell_a_name(tmp_path):
    site = Site(tmp_path / "गाय", variables={"PYTHONIOENCODING": "ascii"})
    assert site.run("audit").returncode == 0
    finished = site.run("backup", str(tmp_path / "copy.sqlite3"))
    assert (finished.returncode, r"\u0917" in finished.stdout) == (0, True)
