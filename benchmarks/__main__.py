import os
import sys
import tempfile
from importlib import import_module

import django

NAMES = ["pages", "corrections", "odds", "travel", "rush", "kills"]


def main(names: list[str]) -> None:
    if unknown := set(names) - set(NAMES):
        sys.exit(f"No benchmark is called {unknown.pop()}. There are: {', '.join(NAMES)}.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(TRAILBOSS_DATA=folder, DJANGO_SETTINGS_MODULE="trailboss.settings")
        django.setup()
        import_module("trailboss.management.base").migrate()
        for name in names or NAMES:
            print(f"\n{name}")
            import_module(f"benchmarks.{name}").run()


main(sys.argv[1:])
