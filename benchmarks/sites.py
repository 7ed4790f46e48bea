"""The sites that speed is measured on, played through the real services."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from benchmarks.server import MANAGE, ROOT

PASSWORD = "high-noon-2285"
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
    env = {**os.environ, "TRAILBOSS_DATA": str(data), "DATABASE_URL": ""}
    subprocess.run([*MANAGE, *arguments], env=env, cwd=ROOT, stdout=subprocess.DEVNULL, check=True)


def copy_of(name: str, store: Path, to: Path) -> Path:
    """A data folder to use up. The original is built in `store`, unless it is there already."""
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
            copy_of("club", store, draft)
            manage(draft, "shell", "--command", _COPIES.format(str(draft / "club.json")))
        draft.rename(original)
    return Path(shutil.copytree(original, to))
