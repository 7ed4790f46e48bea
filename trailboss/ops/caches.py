from contextlib import suppress
from pathlib import Path

from django.core.cache import caches


def code_changed_at(root: Path) -> int:
    """Part of each figure's key, since other code may work it out differently."""
    apps = (root / name for name in ("campaigns", "posses", "rules"))
    sources = (each for app in apps for kind in ("*.py", "*.toml") for each in app.rglob(kind))
    return max(each.stat().st_mtime_ns for each in sources)


def clear_figures() -> None:
    """At a start, as the remedy for a wrong one, and after a deletion, as they hold names."""
    with suppress(OSError):
        caches["figures"].clear()
