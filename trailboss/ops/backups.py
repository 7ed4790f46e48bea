"""Copies of the whole SQLite site."""

import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path, PurePath
from urllib.parse import quote

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from trailboss.ops.locks import lock, site_lock

_KEPT = {"daily": 7, "before-upgrade": 3}
_DAY_SECONDS = 24 * 60 * 60
# No backup is made that would leave less than this for the players' writes.
_SPARE_BYTES = 16 * 2**20


def _require_sqlite(instead: str) -> None:
    if connection.vendor != "sqlite":
        raise CommandError(f"This command is for SQLite, and DATABASE_URL is set. {instead}")


def _database() -> Path:
    return Path(connection.settings_dict["NAME"])


def _files_of(database: Path) -> list[Path]:
    return [Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]


def _folder() -> Path:
    folder: Path = settings.DATA_FOLDER / "backups"
    folder.mkdir(exist_ok=True)
    return folder


def _named(kind: str) -> Path:
    return _folder() / f"{kind}-{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}.sqlite3"


@contextmanager
def _draft_beside(path: Path) -> Iterator[Path]:
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".draft-")
    os.close(handle)
    try:
        yield Path(name)
    finally:
        for file in _files_of(Path(name)):
            file.unlink(missing_ok=True)


def read_only_uri(path: PurePath) -> str:
    """Not `as_uri`, which makes a Windows share's server an authority, and SQLite refuses those."""
    return f"file:{quote(os.fsencode(path), safe='')}?mode=ro"


def _copy(source: Path, target: Path) -> None:
    """SQLite's own backup reads one consistent moment, whoever is writing."""
    reading = sqlite3.connect(read_only_uri(source.resolve()), uri=True, timeout=20)
    with closing(reading), closing(sqlite3.connect(target)) as writing:
        # The copy then needs no shared memory, which a network drive cannot give.
        writing.execute("PRAGMA locking_mode=EXCLUSIVE")
        reading.backup(writing)
        # One file, with no write-ahead log beside it.
        writing.execute("PRAGMA journal_mode=DELETE")


def _begins(path: Path, start: bytes) -> bool:
    with path.open("rb") as file:
        return file.read(len(start)) == start


def back_up(target: Path) -> None:
    """An older backup of that name is replaced only once the new one is whole."""
    _require_sqlite('Back up with: pg_dump --format=custom --file=FILE "$DATABASE_URL"')
    if target.resolve() in _files_of(_database().resolve()):
        raise CommandError("That is the site's own database. Give another file.")
    if not _database().exists():
        raise CommandError(f"There is no site in {settings.DATA_FOLDER}. Check TRAILBOSS_DATA.")
    try:
        if target.is_file() and target.stat().st_size and not _begins(target, b"SQLite format 3"):
            raise CommandError(f"{target} exists and is no backup. Give another file.")
        with _draft_beside(target) as draft:
            _copy(_database(), draft)
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(
            f"Cannot back up to {target}: {getattr(error, 'strerror', error)}."
        ) from None


def back_up_and_prune(kind: str) -> None:
    back_up(_named(kind))
    for old in sorted(_folder().glob(f"{kind}-*.sqlite3"))[: -_KEPT[kind]]:
        old.unlink()


def back_up_if_due() -> None:
    with lock(settings.DATA_FOLDER / "backups.lock"):
        # A server that was killed while copying left these.
        for draft in _folder().glob(".draft-*"):
            if time.time() - draft.stat().st_mtime >= _DAY_SECONDS:
                draft.unlink()
        made = (path.stat().st_mtime for path in _folder().glob("daily-*.sqlite3"))
        if time.time() - max(made, default=0) < _DAY_SECONDS:
            return
        if shutil.disk_usage(_folder()).free < 2 * _database().stat().st_size + _SPARE_BYTES:
            raise CommandError("The disk is nearly full.")
        back_up_and_prune("daily")


def _check(copy: Path) -> None:
    # Imported here, since a start has no other need of it.
    from django.db.migrations.loader import MigrationLoader

    with closing(sqlite3.connect(copy)) as database:
        whole = database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        if not whole or database.execute("PRAGMA foreign_key_check").fetchone():
            raise sqlite3.DatabaseError("it is damaged")
        named = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        tables = {name for (name,) in named if not name.startswith("sqlite_")}
        if not {"django_migrations", "trailboss_user", "posses_world"} <= tables:
            raise sqlite3.DatabaseError("it is not a backup of Trailboss")
        applied = set(database.execute("SELECT app, name FROM django_migrations"))
    loader = MigrationLoader(None)
    if applied - set(loader.disk_migrations):
        raise sqlite3.DatabaseError("it is from a newer Trailboss, so upgrade first")
    models = loader.project_state(list(applied)).apps.get_models(include_auto_created=True)
    expected = {model._meta.db_table for model in models}
    needed = {step for each in applied for step in loader.graph.forwards_plan(each)}
    if tables - {"django_migrations"} != expected or needed - applied:
        raise sqlite3.DatabaseError("it is damaged: its tables are not those of its version")


def restore(source: Path) -> Path | None:
    """Returns where the database that it replaced is kept, if there was one."""
    _require_sqlite(
        'Load a dump into an empty database with: pg_restore --no-owner --dbname="$DATABASE_URL" '
        "FILE. To load a backup of an SQLite site, use move_to_postgresql FILE."
    )
    running = "Trailboss is running on this data folder. Stop it, then restore."
    with site_lock(alone=True, refusal=running), _draft_beside(_database()) as draft:
        try:
            if not source.is_file():
                raise sqlite3.DatabaseError("there is no such file")
            if _begins(source, b"{"):
                raise sqlite3.DatabaseError("it looks like an archive, which import_campaign reads")
            _copy(source, draft)
            _check(draft)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"Cannot restore {source}: {error}. Nothing was changed.") from None
        try:
            kept = _set_aside()
        except OSError as error:
            # Windows renames no file that is open.
            raise CommandError(
                f"Cannot move {_database()} aside: {error.strerror}. "
                "Close any program that has it open, and restore again."
            ) from None
        draft.replace(_database())
        return kept


def _set_aside() -> Path | None:
    """Moved as it is, since it may be too damaged to copy."""
    connection.close()
    if not _database().exists():
        return None
    with suppress(sqlite3.Error), closing(sqlite3.connect(_database())) as old:
        old.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    kept = _named("replaced")
    for suffix in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            Path(f"{_database()}{suffix}").replace(f"{kept}{suffix}")
    return kept
