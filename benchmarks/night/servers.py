"""Real servers on the database that this process uses."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.db import connection

from benchmarks.server import Server


def start_server() -> Server:
    # A folder of its own, since a server collects static files and makes backups.
    folder: Path = settings.DATA_FOLDER / "served"
    name = connection.settings_dict["NAME"]
    if not folder.exists():
        folder.mkdir()
        shutil.copy(settings.DATA_FOLDER / "secret-key", folder)
        if connection.vendor == "sqlite":
            (folder / "trailboss.sqlite3").symlink_to(name)
    if connection.vendor == "sqlite":
        return Server(folder, {"DATABASE_URL": ""})
    given = urlsplit(os.environ["DATABASE_URL"])
    url = f"{given.scheme}://{given.netloc}/{name}?{given.query}"
    return Server(folder, {"DATABASE_URL": url})


@contextmanager
def serving() -> Iterator[list[Server]]:
    """One process on SQLite, and two on PostgreSQL. Whichever are in the list get stopped."""
    servers: list[Server] = []
    try:
        while len(servers) < (1 if connection.vendor == "sqlite" else 2):
            servers.append(start_server())
        yield servers
    finally:
        for server in servers:
            server.stop()


def complaints(server: Server) -> list[str]:
    """A server logs only warnings and errors, so nothing should follow its greeting."""
    logged = server.printed.partition("running at")[2].partition("\n")[2].strip()
    return [f"The server logged: {logged[:2000]}"] if logged else []
