"""A phone in one hand: taps by role and name, and waits for the page to come to rest."""

import math
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Locator, Page, expect

WIDTH, HEIGHT = 360, 640
# Pages ignore a second tap on one spot until half a second after the first one's reply.
DOUBLE_TAP_SECONDS, FINGER = 0.55, 30
Name = str | re.Pattern[str]


def buy(ware: str) -> Name:
    """The name of a ware's button in the shop, whatever its price."""
    return re.compile(f"^Buy .*{re.escape(ware)}$")


class Phone:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.taps = 0
        self._last_tap = (0.0, (0.0, 0.0), "")
        self._errors: list[str] = []
        self._allowed: list[str] = []
        page.on("pageerror", lambda error: self._errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self._errors.append(line.text))

    def allow_errors(self, pattern: str) -> None:
        """For failures that the test causes. Chromium logs any refused form (422) as one."""
        self._allowed.append(pattern)

    @property
    def errors(self) -> list[str]:
        return [text for text in self._errors if not any(re.search(p, text) for p in self._allowed)]

    def open(self, url: str) -> None:
        self.page.goto(url)
        self.rest()

    def rest(self) -> None:
        """Wait for requests to end. No page may scroll sideways, so check that too."""
        expect(self.page.locator(".htmx-request, .htmx-settling")).to_have_count(0)
        self.page.wait_for_load_state()
        width = self.page.locator("html").evaluate("html => html.scrollWidth")
        assert width <= self.page.viewport_size["width"], f"{self.page.url} is {width}px wide"

    def control(self, name: Name, within: Locator | None = None) -> Locator:
        """The first button, link, tick box or fold-out whose name contains `name`."""
        scope = within or self.page.get_by_role("main")
        found = scope.get_by_role("button", name=name).or_(scope.get_by_role("link", name=name))
        found = found.or_(scope.locator("label:has(input), summary").filter(has_text=name))
        return found.filter(visible=True).first

    def tap(self, name: Name, within: Locator | None = None) -> None:
        """One tap that is meant, and so never comes as soon as the second half of a double tap."""
        control = self.control(name, within)
        control.hover()
        box = control.bounding_box()
        spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        when, where, what = self._last_tap
        # A preview's buttons are still moving to their place as it scrolls to the top.
        moving = control.evaluate("control => !!control.closest('#confirm')")
        if math.dist(spot, where) < FINGER or name == what or moving:
            self.page.wait_for_timeout(1000 * max(0, when + DOUBLE_TAP_SECONDS - time.monotonic()))
        control.click()
        self.taps += 1
        self.rest()
        self._last_tap = (time.monotonic(), spot, name)

    def go(self, place: str) -> None:
        """Tap a place in the navigation bar."""
        self.tap(place, self.page.get_by_role("banner").get_by_role("navigation").first)

    def open_card(self, member: str) -> Locator:
        """Unfolds a member of the roster."""
        name = self.page.locator("summary b").get_by_text(member, exact=True)
        fold = self.page.locator("details.fold").filter(has=name)
        if fold.get_attribute("open") is None:
            self.tap(member, fold)
        return fold

    def shop_for(self, member: str) -> None:
        self.open_card(member)
        self.tap(f"Shop for {member}")

    def field(self, label: str) -> Locator:
        return self.page.get_by_label(label, exact=True)

    def fill(self, label: str, text: str) -> None:
        self.field(label).fill(text)
        self.taps += 1

    def section(self, heading: Name) -> Locator:
        """The innermost section, article or list item with this heading."""
        title = self.page.get_by_role("heading", name=heading)
        return self.page.locator("section, article, li").filter(has=title).last

    def sees(self, text: Name) -> None:
        expect(self.page.get_by_role("main")).to_contain_text(text)

    def is_told(self, text: Name) -> None:
        expect(self.field("Messages")).to_contain_text(text)

    @contextmanager
    def slow_reply(self, address: str, *, lost: bool = False) -> Iterator[None]:
        """Holds the next request to `address` until the block ends."""
        held = []
        self.page.route(address, lambda route: held.append(route), times=1)
        yield
        while not held:
            self.page.wait_for_timeout(10)
        if lost:
            held[0].abort()
        else:
            held[0].continue_()
        self.rest()

    def wait_out_double_tap(self) -> None:
        self.page.wait_for_timeout(1000 * DOUBLE_TAP_SECONDS)
