from contextlib import suppress

from django.core.cache import caches


def clear_figures() -> None:
    """After an upgrade, which may work them out differently, and a deletion, as they hold names."""
    with suppress(OSError):
        caches["figures"].clear()
