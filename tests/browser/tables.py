"""Gestures at the live table."""

import re

from playwright.sync_api import Locator

from tests.browser.phones import HEIGHT, Phone


def open_card(player: Phone, name: str) -> Locator:
    player.tap(re.compile(rf"^\s*{re.escape(name)}\b"), player.page.locator(".sides"))
    return player.page.locator(".model [open] > .panel")


def close_card(player: Phone) -> None:
    player.wait_out_double_tap()
    player.page.mouse.click(320, 20)
    player.taps += 1


def aim(player: Phone, attacker: str, target: str, band: str = "") -> None:
    player.tap(f"Attack with {attacker}")
    player.page.wait_for_url("**/attack/**")
    player.wait_out_double_tap()
    player.tap(target, player.page.get_by_role("radiogroup", name="Target"))
    if band:
        player.page.wait_for_url("**target=*")
        player.tap(band, player.page.get_by_role("group", name="Range"))
    player.sees("D12, needing")


def count(player: Phone, hits: int) -> None:
    player.tap(re.compile(f"^{hits} hits?,"))
    player.page.wait_for_url("**/table/")


def fits_the_screen(player: Phone) -> bool:
    return player.page.evaluate("document.documentElement.scrollHeight") <= HEIGHT
