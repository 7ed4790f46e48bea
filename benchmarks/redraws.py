"""From a tap to the redrawn page, in Chromium at a phone's size with its CPU slowed 4 times."""

import re
from collections import defaultdict
from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Locator, Page, sync_playwright

from benchmarks.scene import CAMPAIGN, Scene
from benchmarks.server import Server
from benchmarks.sites import SQLITE, copy_of
from tests.browser.chromium import find_chromium, launch

_ROUNDS = 7
_SLOWDOWN = 4
# Past the half second in which a page ignores a second tap.
_PAUSE_MS = 600
# A tap may lead to another page, so the clock is kept in the session's storage.
_STOPWATCH = """
addEventListener("click", () => (sessionStorage.tapped = Date.now()), true);
const drawn = () => requestAnimationFrame(() => setTimeout(() => {
  if (sessionStorage.tapped) sessionStorage.took ??= Date.now() - sessionStorage.tapped;
}));
addEventListener("htmx:afterSwap", drawn);
addEventListener("DOMContentLoaded", drawn);
"""


def _taps(page: Page, scene: Scene) -> Iterator[tuple[str, Locator]]:
    def link(address: str) -> Locator:
        return page.locator(f'a[href^="{address}"]:visible').first

    def button(name: str) -> Locator:
        return page.get_by_role("button", name=re.compile(name)).first

    page.goto(scene.roster)
    yield "open the shop", link(scene.shop)
    yield "buy", button("^Buy ")
    yield "undo", button("^Undo")
    yield "open the campaign page", page.locator(f'a[href="{CAMPAIGN}"]:visible').first
    page.goto(scene.shop)
    yield "open the roster", page.locator(f'a[href="{scene.roster}"]:visible').first
    page.goto(scene.battle)
    yield "open the table", link(scene.table)
    page.goto(scene.hunt)
    yield "a creature's order", page.locator("form.orders button").first
    if page.locator("#order").count():
        for target in page.locator("#order [role=radiogroup] label").all()[:1]:
            target.click()
        yield "its attack", page.locator("#order .answers button").first
        scene.undo_at(scene.hunt)
    scene.undo_at(scene.hunt)
    page.goto(scene.table)
    yield "open an attack", link(f"{scene.table}attack/")
    for name in ("target", "band"):
        page.locator(f"label:has([name={name}])").first.click()
        page.wait_for_timeout(_PAUSE_MS)
    page.locator("label", has_text="Roll for me").click()
    yield "an attack, back to the table", button("^Roll the dice")
    scene.undo_at(scene.table)


def run() -> None:
    times = defaultdict(list)
    with Server(copy_of("club"), SQLITE) as server, sync_playwright() as playwright:
        scene, site = Scene(server.port), f"http://127.0.0.1:{server.port}"
        browser = launch(playwright, find_chromium())
        page = browser.new_page(base_url=site, viewport={"width": 360, "height": 640})
        cookies = scene.sheriff.cookies.items()
        page.context.add_cookies([{"name": k, "value": v, "url": site} for k, v in cookies])
        page.add_init_script(_STOPWATCH)
        session = page.context.new_cdp_session(page)
        session.send("Emulation.setCPUThrottlingRate", {"rate": _SLOWDOWN})
        for _ in range(_ROUNDS):
            for name, control in _taps(page, scene):
                page.wait_for_timeout(_PAUSE_MS)
                page.evaluate("sessionStorage.clear()")
                control.click()
                took = page.wait_for_function("() => sessionStorage.took", polling=200)
                times[name].append(int(took.json_value()))
    for name in sorted(times, key=lambda name: median(times[name]), reverse=True):
        print(f"{name:32}{median(times[name]):6.0f} ms")
