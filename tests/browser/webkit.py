"""Safari's engine, through WebKitGTK's WebDriver on a display that nobody sees."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

from selenium import webdriver


class NoWebKit(Exception):
    pass


def find_webkit() -> str:
    driver = shutil.which("WebKitWebDriver")
    if not (driver and shutil.which("Xvfb")):
        raise NoWebKit("No WebKit: on Debian, `apt install webkit2gtk-driver xvfb`.")
    return driver


@contextmanager
def display() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


def launch(driver: str, screen: str) -> webdriver.WebKitGTK:
    """Each has its own cookies."""
    # With no graphics card, compositing takes most of the time.
    env = os.environ | {"DISPLAY": screen, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = webdriver.WebKitGTKService(driver, env=env)
    return webdriver.WebKitGTK(options=webdriver.WebKitGTKOptions(), service=service)
