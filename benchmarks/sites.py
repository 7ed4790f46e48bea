"""The sites that speed is measured on, played through the real services."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from django.conf import settings

from benchmarks.server import MANAGE, ROOT

PASSWORD = "high-noon-2285"
SQLITE = {"DATABASE_URL": ""}
# Posses and battles.
_DEMOS = {"club": (8, 20), "league": (80, 2000)}
SITES = (*_DEMOS, "100 clubs")
_COPIES = """
from django.core.management import call_command
call_command("export_campaign", "Demo", {0!r})
for _ in range(99):
    call_command("import_campaign", {0!r}, owner="player8")
"""


def manage(data: Path, *arguments: str) -> None:
    env = {**os.environ, "TRAILBOSS_DATA": str(data), **SQLITE}
    subprocess.run([*MANAGE, *arguments], env=env, cwd=ROOT, stdout=subprocess.DEVNULL, check=True)


def copy_of(name: str) -> Path:
    """A data folder to use up. The original is built first, unless BENCHMARK_SITES has kept it."""
    scratch: Path = settings.DATA_FOLDER
    store = Path(os.environ.get("BENCHMARK_SITES") or scratch / "originals").resolve()
    original = store / name
    if not original.exists():
        print(f"Building the site: {name} ...", file=sys.stderr, flush=True)
        draft = store / f"{name}.draft"
        shutil.rmtree(draft, ignore_errors=True)
        if name in _DEMOS:
            posses, battles = _DEMOS[name]
            sizes = (f"--posses={posses}", f"--battles={battles}")
            manage(draft, "demo", f"--password={PASSWORD}", *sizes)
        else:
            shutil.copytree(copy_of("club"), draft)
            manage(draft, "shell", "--command", _COPIES.format(str(draft / "club.json")))
        draft.rename(original)
    return Path(shutil.copytree(original, tempfile.mkdtemp(dir=scratch), dirs_exist_ok=True))
