"""What the settings read from the environment and the data folder. Bad values are refused."""

import os
import re
import secrets
import tempfile
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from trailboss.locks import lock


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def flag(name: str, *, default: bool = False) -> bool:
    value = text(name, str(default)).lower()
    if value not in ("1", "true", "yes", "0", "false", "no"):
        raise ImproperlyConfigured(f'{name} must be 1 or 0, not "{value}".')
    return value in ("1", "true", "yes")


def whole_number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise ImproperlyConfigured(f'{name} must be a whole number, not "{value}".')
    return int(value)


def address(name: str) -> str:
    value = text(name).rstrip("/").lower()
    if value and not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d{1,5})?", value):
        raise ImproperlyConfigured(f'{name} must look like https://club.example, not "{value}".')
    return value


def data_folder() -> Path:
    folder = Path(text("TRAILBOSS_DATA") or user_data_path("trailboss", appauthor=False))
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder} ({error.strerror}): "
            "set TRAILBOSS_DATA to a folder that you can write to."
        ) from None
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    try:
        if not _kept_key(path):
            # Servers that start together must all end with the same key.
            with lock(folder / "secret-key.lock"):
                if not _kept_key(path):
                    _make_key(path)
        return _kept_key(path)
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot use {path} ({error.strerror}).") from None


def _kept_key(path: Path) -> str:
    return path.read_text().strip() if path.exists() else ""


def _make_key(path: Path) -> None:
    # Written aside and moved, so that a crash cannot leave half a key.
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        draft.write(secrets.token_urlsafe(50))
    Path(draft.name).replace(path)
