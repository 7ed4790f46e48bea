"""What the settings read from the environment and the data folder. Bad values are refused."""

import os
import re
import secrets
import tempfile
from ipaddress import ip_network
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from trailboss.ops.locks import lock

_HOST = r"([\w.-]+|\[[0-9a-f:]+\])"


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
    if value and not re.fullmatch(rf"https?://{_HOST}(:\d{{1,5}})?", value):
        raise ImproperlyConfigured(f'{name} must look like https://club.example, not "{value}".')
    return value


def host_of(site_address: str) -> str:
    """As a Host header spells it, with an IPv6 address in its brackets."""
    return re.sub(r":\d+$", "", site_address.partition("://")[2])


def choice(name: str, default: str, *others: str) -> str:
    value = text(name, default).lower()
    if value not in (default, *others):
        known = ", ".join((default, *others))
        raise ImproperlyConfigured(f'{name} must be one of {known}, not "{value}".')
    return value


def _listed(name: str) -> list[str]:
    return text(name).lower().replace(",", " ").split()


def hosts(name: str) -> list[str]:
    for value in _listed(name):
        if not re.fullmatch(_HOST, value):
            raise ImproperlyConfigured(
                f'{name} must list names such as www.club.example, not "{value}".'
            )
    return _listed(name)


def networks(name: str) -> list[str]:
    for value in _listed(name):
        try:
            ip_network(value)
        except ValueError:
            raise ImproperlyConfigured(
                f'{name} must list addresses such as 127.0.0.1 or 10.0.0.0/8, not "{value}".'
            ) from None
    return _listed(name)


def secret(name: str) -> str:
    value = text(name)
    if value and (len(value) < 50 or len(set(value)) < 5):
        raise ImproperlyConfigured(f"{name} must be at least 50 random characters.")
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
