"""The real server, in a process of its own on loopback."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

ROOT = Path(__file__).resolve().parents[1]
MANAGE = (sys.executable, str(ROOT / "manage.py"))
_PATIENCE = 120


class Server:
    """Serving by the time that it is made. `with` stops it."""

    def __init__(
        self,
        data: Path,
        variables: Mapping[str, str] = {},
        command: Sequence[str] = (*MANAGE, "serve"),
        port: int = 0,
    ) -> None:
        env = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "trailboss.settings",
            "TRAILBOSS_DATA": str(data),
            **variables,
        }
        with tempfile.NamedTemporaryFile(dir=data, suffix=".log", delete=False) as log:
            self._log = Path(log.name)
            self.process = subprocess.Popen(
                [*command, "--port", str(port)], stdout=log, stderr=log, env=env, cwd=ROOT
            )
        self.port = self._wait()

    @property
    def printed(self) -> str:
        return self._log.read_text("utf-8", "replace")

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *problem: object) -> None:
        self.stop()

    def _wait(self) -> int:
        deadline = time.monotonic() + _PATIENCE
        while self.process.poll() is None and time.monotonic() < deadline:
            if found := re.search(r"running at http://localhost:(\d+)/", self.printed):
                return int(found[1])
            time.sleep(0.005)
        self.stop()
        raise RuntimeError(f"The server did not start:\n{self.printed}")
