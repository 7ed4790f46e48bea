"""The settings of the two databases: SQLite in the data folder, or DATABASE_URL's PostgreSQL."""

import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured

# How long a writer waits for another, before its user is told to try again.
LOCK_WAIT_SECONDS = 20
SQLITE_NAME = "trailboss.sqlite3"


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Writers queue for the lock when they begin, instead of failing halfway.
            "transaction_mode": "IMMEDIATE",
            "timeout": LOCK_WAIT_SECONDS,
            # On macOS, only fullfsync goes past the drive's cache.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        },
    }


def postgresql(url: str) -> dict[str, Any]:
    # Imported here, so that a site on SQLite never loads it.
    import dj_database_url

    try:
        found = dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
    except ValueError:
        found = {}
    if found.get("ENGINE") != "django.db.backends.postgresql" or not found["NAME"]:
        # The value is not repeated, since it may hold a password.
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://USER:PASSWORD@HOST:5432/NAME, with any "
            "punctuation in the password percent-encoded. Leave it unset for SQLite."
        )
    if not find_spec("psycopg"):
        raise ImproperlyConfigured(
            "DATABASE_URL needs PostgreSQL's driver. Install it with: "
            f'"{sys.executable}" -m pip install "psycopg[binary]"'
        )
    given: Any = found.get("OPTIONS", {})
    waits = (
        f"-c lock_timeout={LOCK_WAIT_SECONDS}s"
        # A server that vanishes in mid-write must not keep its campaign locked.
        " -c idle_in_transaction_session_timeout=5min"
    )
    options = {"connect_timeout": 5, **given, "options": f"{waits} {given.get('options', '')}"}
    return {**found, "ENGINE": "trailboss.ops.postgresql", "OPTIONS": options}
