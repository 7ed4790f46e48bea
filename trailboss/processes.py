"""Work on an upload in a process of its own, which has a cap on its memory and gives it back."""

import os
import subprocess
import sys
from contextlib import suppress
from typing import Any


def run_module(name: str, seconds: int, **stdin: Any) -> "subprocess.CompletedProcess[bytes]":
    """Raises `subprocess.TimeoutExpired` if it takes longer."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-P", "-m", name]
    return subprocess.run(command, capture_output=True, timeout=seconds, env=environment, **stdin)


def cap_memory(megabytes: int) -> None:
    """Windows has no such cap, and macOS may refuse it."""
    if sys.platform != "win32":
        import resource

        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 2**20,) * 2)
