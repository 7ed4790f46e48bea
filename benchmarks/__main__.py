import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module

import django
from django.db import connection

NAMES = ["pages", "club", "redraws", "footprint", "real_night", "rush", "kills"]
NAMES += ["corrections", "odds", "travel", "balance"]
NO_DATABASE = {"balance"}


@contextmanager
def _scratch_database() -> Iterator[None]:
    if connection.vendor == "sqlite":
        import_module("trailboss.management.base").migrate()
        yield
        return
    # Beside the one that DATABASE_URL names, which may be a live site's.
    connection.settings_dict["TEST"]["NAME"] = f"trailboss_benchmarks_{os.getpid()}"
    connection.creation.create_test_db(verbosity=0, serialize=False)
    try:
        yield
    finally:
        connection.creation.destroy_test_db(verbosity=0)


def main(names: list[str]) -> None:
    if unknown := set(names) - set(NAMES):
        sys.exit(f"No benchmark is called {unknown.pop()}. There are: {', '.join(NAMES)}.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(TRAILBOSS_DATA=folder, DJANGO_SETTINGS_MODULE="trailboss.settings")
        django.setup()
        with nullcontext() if names and set(names) <= NO_DATABASE else _scratch_database():
            for name in names or NAMES:
                print(f"\n{name}", flush=True)
                import_module(f"benchmarks.{name}").run()


main(sys.argv[1:])
