#!/usr/bin/env python3
"""Start Trailboss with nothing but Python.

python run.py [--port N] [--lan] [--demo]    serve
python run.py test [PYTEST OPTIONS]          run the tests
python run.py COMMAND ...                    run any manage.py command
"""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
POSTGRESQL_DRIVER = "trailboss/ops/requirements-postgresql.txt"


def make_venv() -> None:
    # The marker comes last, so that an interrupted attempt is taken up again.
    marker = VENV / "trailboss-ready"
    if PYTHON.exists() and marker.exists():
        return
    print("Making .venv ...", flush=True)
    if PYTHON.exists():
        # It may be someone's own, so keep what is in it.
        command = [str(PYTHON), "-m", "ensurepip"]
    else:
        command = [sys.executable, "-m", "venv", "--clear", str(VENV)]
    if subprocess.call(command, stdout=subprocess.DEVNULL):
        sys.exit("Could not make .venv. On Debian or Ubuntu, install python3-venv and try again.")
    marker.touch()


def install(*names: str) -> None:
    """Install the last of these files, if any of them changed. It includes the others."""
    digests = {name: hashlib.sha256((ROOT / name).read_bytes()).hexdigest() for name in names}
    stamps = {VENV / f"{Path(name).name}.sha256": digest for name, digest in digests.items()}
    if all(stamp.exists() and stamp.read_text() == digest for stamp, digest in stamps.items()):
        return
    print(f"Installing {names[-1]} ...", flush=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-r", str(ROOT / names[-1])]):
        sys.exit("Could not install the requirements. This step needs the internet, once.")
    for stamp, digest in stamps.items():
        stamp.write_text(digest)


def main(arguments: list[str]) -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Trailboss needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    make_venv()
    if arguments[:1] == ["test"]:
        install("requirements.txt", POSTGRESQL_DRIVER, "requirements-dev.txt")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "-n", "auto", "--maxprocesses=4", *arguments[1:]]
    else:
        install("requirements.txt")
        if os.environ.get("DATABASE_URL", "").strip():
            install(POSTGRESQL_DRIVER)
        if not arguments or arguments[0].startswith("-"):
            arguments = ["serve", *arguments]
        command = [str(PYTHON), str(ROOT / "manage.py"), *arguments]
    if os.name != "nt":
        # Become the server, so that stopping this process stops it.
        os.execv(command[0], command)
    try:
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(0)


if __name__ == "__main__":
    main(sys.argv[1:])
