"""Finds and starts a Chromium that is already on this computer."""

import os
import shutil
from pathlib import Path

from playwright.sync_api import Browser, Playwright

_ON_PATH = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_ON_MACOS = ("Chromium", "Google Chrome", "Microsoft Edge")
_ON_WINDOWS = (
    "Chromium/Application/chrome.exe",
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
)


class NoChromium(Exception):
    pass


def find_chromium() -> str:
    if chosen := os.environ.get("TRAILBOSS_CHROMIUM"):
        if found := shutil.which(chosen):
            return found
        raise NoChromium(f"No browser: TRAILBOSS_CHROMIUM is {chosen}, which is not a program.")
    places: list[str | Path] = [*_ON_PATH]
    for folder in (Path("/Applications"), Path.home() / "Applications"):
        places += [folder / f"{name}.app/Contents/MacOS/{name}" for name in _ON_MACOS]
    for variable in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"):
        if variable in os.environ:
            places += [Path(os.environ[variable], name) for name in _ON_WINDOWS]
    for place in places:
        if found := shutil.which(str(place)):
            return found
    raise NoChromium(
        "No browser: install Chrome or Chromium (on Debian, `apt install chromium`), "
        "or set TRAILBOSS_CHROMIUM to the path of one."
    )


def launch(playwright: Playwright, path: str) -> Browser:
    return playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
