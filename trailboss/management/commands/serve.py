import errno
import signal
import socket
import sys
from argparse import ArgumentParser
from contextlib import suppress
from ipaddress import IPv4Address
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection

from trailboss.management.base import migrate
from trailboss.models import User
from trailboss.ops import assets
from trailboss.ops.caches import clear_figures
from trailboss.ops.databases import SQLITE_NAME
from trailboss.ops.lan_addresses import announce_addresses
from trailboss.ops.locks import lock, site_lock
from trailboss.ops.maintenance import start_maintenance
from trailboss.ops.serving import make_server
from trailboss.web.addresses import remember_address


class Command(BaseCommand):
    help = "Get everything ready, and serve Trailboss."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="The default is 8000.")
        parser.add_argument("--lan", action="store_true", help="Let phones on this network in.")
        parser.add_argument(
            "--address", type=IPv4Address, help="As --lan, and put this address in the QR code."
        )
        parser.add_argument("--demo", action="store_true", help="Add the demo campaign.")

    def handle(self, *args: Any, port: int, lan: bool, demo: bool, **options: Any) -> None:
        busy = "The site is being restored or moved. Try again soon."
        settings.LAN_ADDRESS = str(options["address"] or "")
        with site_lock(alone=False, refusal=busy):
            self._serve(port, lan=lan or bool(settings.LAN_ADDRESS), demo=demo)

    def _serve(self, port: int, *, lan: bool, demo: bool) -> None:
        listener = _listen("0.0.0.0" if lan else "127.0.0.1", port)
        port = listener.getsockname()[1]
        settings.DEBUG = False
        settings.IMPORT_WORKER = True
        migrate()
        assets.collect()
        clear_figures()
        # Everything is collected by now, so there is no need to look through the sources too.
        settings.WHITENOISE_USE_FINDERS = False
        if demo:
            with lock(settings.DATA_FOLDER / "demo.lock"):
                call_command("demo", stdout=self.stdout)
        # Closing SQLite's last connection removes its -shm file, which a full disk cannot remake.
        if connection.vendor != "sqlite":
            self._tell_of_postgresql()
            connection.close()

        here = f"http://localhost:{port}"
        self.stdout.write(f"Data folder: {settings.DATA_FOLDER}")
        remember_address(settings.SITE_ADDRESS or here)
        if lan:
            settings.LAN_PORT = port
            announce_addresses(self.stdout)
        server = make_server(listener)
        if settings.HTTPS:
            self.stdout.write(f"Signing in works only at {settings.SITE_ADDRESS}/")
        self.stdout.write(f"Trailboss is running at {here}/ (Ctrl+C stops it)")
        self.stdout.flush()
        start_maintenance()
        # Waitress answers this as it does Ctrl+C, by finishing the requests under way.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        server.run()
        if connection.vendor == "sqlite":
            # So that a stopped site is whole in its one file.
            with suppress(DatabaseError), connection.cursor() as cursor:
                cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def _tell_of_postgresql(self) -> None:
        name = connection.settings_dict["NAME"]
        self.stdout.write(f"Database: {name} on PostgreSQL. Backing it up is left to pg_dump.")
        if (settings.DATA_FOLDER / SQLITE_NAME).exists() and not User.objects.exists():
            self.stdout.write(
                "It is empty. To bring the data folder's SQLite site, stop and run "
                "move_to_postgresql."
            )


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"There is no port {port}: choose one from 1 to 65535.")
    try:
        return socket.create_server((host, port))
    except OSError as error:
        why = "is already in use" if error.errno == errno.EADDRINUSE else "is not open to you"
        raise CommandError(f"Port {port} {why}: choose another with --port.") from None
