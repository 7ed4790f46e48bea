import gzip
import os
from pathlib import Path

import pytest
from django.core.management import CommandError
from django.db import connection

from tests.trailboss.site import RELEASED, Site, Visitor, query, wait_until
from trailboss.ops import backups

pytestmark = pytest.mark.sqlite


def names_in(path):
    return {name for (name,) in query(path, "SELECT username FROM trailboss_user")}


@pytest.fixture
def released(tmp_path):
    path = tmp_path / "released.sqlite3"
    path.write_bytes(gzip.decompress(RELEASED.read_bytes()))
    return path


@pytest.mark.slow
def test_a_released_site_is_restored_served_and_backed_up(tmp_path, released):
    site, copy = Site(tmp_path / "data"), tmp_path / "copy.sqlite3"
    assert site.run("restore", str(released)).returncode == 0
    assert "3 posses: everything agrees" in site.run("audit").stdout

    with site.serving() as server:
        sheriff = Visitor(server.port)
        assert "Demo" in sheriff.fill_in("/accounts/login/", username="sheriff", password="x").text
        Visitor(server.port).fill_in("/accounts/signup/", username="Late", password="tumbleweed9")
        assert site.run("backup", str(copy)).returncode == 0
        refused = site.run("restore", str(released))
        wait_until(lambda: list((site.data / "backups").glob("daily-*")))
    assert (refused.returncode, "Stop it, then restore" in refused.stderr) == (1, True)
    assert "Late" in names_in(copy)
    assert len(list((site.data / "backups").glob("daily-*"))) == 1

    assert "is kept as" in site.run("restore", str(released)).stdout
    [kept] = (site.data / "backups").glob("replaced-*.sqlite3")
    assert names_in(kept) - names_in(site.data / "trailboss.sqlite3") == {"Late"}


@pytest.mark.slow
def test_a_site_is_backed_up_before_it_is_migrated(tmp_path, released):
    query(released, "DROP TABLE django_session")
    query(released, "DELETE FROM django_migrations WHERE app = 'sessions'")
    site = Site(tmp_path / "data")
    site.data.mkdir()
    released.replace(site.data / "trailboss.sqlite3")

    with site.serving():
        [before] = (site.data / "backups").glob("before-upgrade-*")

    assert "sheriff" in names_in(before)
    assert not query(before, "SELECT 1 FROM sqlite_master WHERE name = 'django_session'")


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda path: path.unlink(), "no such file"),
        (lambda path: path.write_text("Howdy" * 100), "not a database"),
        (lambda path: path.write_bytes(b""), "not a backup of Trailboss"),
        (lambda path: path.write_bytes(path.read_bytes()[:100_000]), "malformed|damaged"),
        (lambda path: query(path, "DELETE FROM posses_posse"), "damaged"),
        (lambda path: query(path, "DROP TABLE campaigns_sharelink"), "damaged"),
        (
            lambda path: query(path, "DELETE FROM django_migrations WHERE app='campaigns'"),
            "damaged",
        ),
        (lambda path: path.write_text("{}"), "import_campaign"),
        (lambda path: query(path, "UPDATE django_migrations SET name = '9999_next'"), "newer"),
    ],
)
def test_a_bad_file_is_refused_with_its_reason_and_changes_nothing(
    db, settings, released, spoil, told
):
    spoil(released)
    with pytest.raises(CommandError, match=f"({told}).*Nothing was changed"):
        backups.restore(released)
    assert not list(settings.DATA_FOLDER.glob("backups/replaced-*"))


def test_one_backup_is_made_a_day_and_the_last_seven_are_kept(db, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    counts = []
    for _ in range(9):
        backups.back_up_if_due()
        backups.back_up_if_due()
        made = list(tmp_path.glob("backups/*"))
        counts.append(len(made))
        for path in made:
            os.utime(path, (0, 0))
    assert counts == [1, 2, 3, 4, 5, 6, 7, 7, 7]


def test_a_backup_replaces_no_other_file_and_needs_a_site(db, tmp_path, released):
    notes, before = tmp_path / "notes.txt", released.read_bytes()
    notes.write_text("Precious")
    with pytest.raises(CommandError, match="is no backup"):
        backups.back_up(notes)

    assert "There is no site" in Site(tmp_path / "typo").run("backup", str(released)).stderr
    assert (notes.read_text(), released.read_bytes()) == ("Precious", before)


def test_a_backup_may_be_named_after_the_database_and_never_replaces_it(db):
    database = connection.settings_dict["NAME"]
    for suffix in ("", "-wal", "-shm", "-journal"):
        with pytest.raises(CommandError, match="the site's own database"):
            backups.back_up(Path(f"{database}{suffix}"))
    beside = Path(f"{database}.bak")
    backups.back_up(beside)
    assert query(beside, "PRAGMA integrity_check") == [("ok",)]
    beside.unlink()
