"""What a club costs besides its pages: bytes of CSS and script, memory, and the time to start."""

import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from benchmarks.phone import Phone
from benchmarks.scene import Scene
from benchmarks.server import ROOT, Server
from benchmarks.sites import SQLITE, copy_of

_STARTS = 9
_BARE = "import django, django.conf; django.conf.settings.configure(); django.setup()"


def _megabytes(server: Server) -> float:
    resident = subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.process.pid)])
    return int(resident) * 1024 / 1e6


def _start(data: Path) -> float:
    """Until the first page has arrived."""
    began = time.perf_counter()
    with Server(data, SQLITE, (sys.executable, str(ROOT / "run.py"))) as server:
        assert Phone(server.port).get("/").status == 200
        return time.perf_counter() - began


def _bare_start() -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, "-c", _BARE], check=True)
    return time.perf_counter() - began


def run() -> None:
    data = copy_of("club")
    with Server(data, SQLITE) as server:
        scene = Scene(server.port)
        scene.purchase()
        scene.settle()
        pages = [phone.get(path).text for phone, path in scene.pages().values()]
        print(f"Memory after a night's play and {len(pages)} pages: {_megabytes(server):.0f} MB")
        for download in ("print/a4.pdf", "export/"):
            scene.sheriff.get(scene.roster + download)
        print(f"And after a PDF and an archive: {_megabytes(server):.0f} MB")
        names = {
            each for page in pages for each in re.findall(r'"(/static/\S+\.(?:css|js))"', page)
        }
        sent = sum(len(scene.sheriff.get(name).sent) for name in names)
        print(f"All {len(names)} stylesheets and scripts, as sent: {sent / 1000:.1f} kB")
    _start(data)
    ours, bare = map(
        median, zip(*((_start(data), _bare_start()) for _ in range(_STARTS)), strict=True)
    )
    print(f"From run.py to the first page: {ours:.2f} s, {ours / bare:.1f} times {bare:.2f} s")
