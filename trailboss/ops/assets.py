"""Static files: hashed and compressed by `serve`, and plain anywhere else."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import CommandError, call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

from trailboss.ops.locks import lock

# Pages load the htmx in static/vendor, so that upgrading django-htmx cannot change it.
_UNUSED = ["django_htmx"]


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def stored_name(self, name: str) -> str:
        return str(super().stored_name(name)) if self.hashed_files else name


def collect() -> None:
    """Collect the static files, unless they are as they were last time."""
    digest = hashlib.sha256()
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list(_UNUSED), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    marker = Path(settings.STATIC_ROOT) / "collected"
    with lock(settings.DATA_FOLDER / "static.lock"):
        if marker.exists() and marker.read_text() == digest.hexdigest():
            return
        options = {"interactive": False, "clear": True, "ignore_patterns": _UNUSED}
        try:
            call_command("collectstatic", verbosity=0, **options)
            marker.write_text(digest.hexdigest())
        except OSError as error:
            raise CommandError(
                f"Cannot write the static files to {settings.STATIC_ROOT}: {error.strerror}."
            ) from None
