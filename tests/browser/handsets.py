"""A phone in either engine, held by someone who taps everything twice."""

import math
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path
from typing import Any

from playwright.sync_api import Error, Page
from selenium.common.exceptions import JavascriptException
from selenium.webdriver import ActionChains, WebKitGTK
from selenium.webdriver.common.actions.action_builder import ActionBuilder

from tests.browser.phones import DOUBLE_TAP_SECONDS, FINGER, HEIGHT, WIDTH

_QUESTIONS = (Path(__file__).parent / "handset.js").read_text()
_PATIENCE_SECONDS = 20
_GAP_MS = 120


class Handset(ABC):
    _last_tap = (0.0, (0, 0))

    @abstractmethod
    def open(self, url: str) -> None: ...

    @abstractmethod
    def run(self, expression: str) -> Any:
        """None if the page is replaced meanwhile."""

    @abstractmethod
    def click(self, x: int, y: int, times: int) -> None: ...

    @abstractmethod
    def type(self, text: str) -> None: ...

    def ask(self, question: str, *arguments: str) -> Any:
        """Waits for an answer from handset.js."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while (answer := self.run(f"({_QUESTIONS}).{question}(...{list(arguments)})")) is None:
            assert time.monotonic() < deadline, f"{question}{arguments} on {self.ask('text')}"
            time.sleep(0.03)
        return answer

    def tap(self, name: str, within: str = "main", times: int = 2) -> None:
        """`name` is a regular expression, and `within` a selector."""
        self.ask("atRest")
        spot = self.ask("spotOf", name, within)
        when, where = self._last_tap
        if math.dist(spot, where) < FINGER:
            time.sleep(max(0, when + DOUBLE_TAP_SECONDS - time.monotonic()))
            spot = self.ask("spotOf", name, within)
        self.click(*spot, times)
        self.ask("atRest")
        self._last_tap = (time.monotonic(), spot)

    def fill(self, label: str, text: str) -> None:
        self.tap(label, times=1)
        self.type(text)

    def sees(self, text: str) -> None:
        self.ask("shows", text)
        self.ask("atRest")

    def go(self, steps: int) -> None:
        """Back or Forward, which must never show a page as it was left."""
        self.ask("mark")
        self.run(f"history.go({steps})")
        self.ask("isNew")
        self.ask("atRest")
        self.ask("mark")
        self._last_tap = (time.monotonic(), self._last_tap[1])

    def step(self, name: str, then: str, within: str = "main") -> None:
        """Taps, and then looks at the page before and comes forward again."""
        self.ask("mark")
        self.tap(name, within)
        self.sees(then)
        self.go(-1)
        self.go(1)


class ChromiumHandset(Handset):
    def __init__(self, page: Page) -> None:
        self.page = page

    def open(self, url: str) -> None:
        self.page.goto(url)

    def run(self, expression: str) -> Any:
        with suppress(Error):
            return self.page.evaluate(expression)

    def click(self, x: int, y: int, times: int) -> None:
        self.page.mouse.click(x, y)
        for _ in range(times - 1):
            time.sleep(_GAP_MS / 1000)
            self.page.mouse.click(x, y)

    def type(self, text: str) -> None:
        self.page.keyboard.type(text)


class WebKitHandset(Handset):
    def __init__(self, driver: WebKitGTK) -> None:
        self.driver = driver
        driver.set_window_size(WIDTH, HEIGHT + 100)

    def open(self, url: str) -> None:
        self.driver.get(url)

    def run(self, expression: str) -> Any:
        with suppress(JavascriptException):
            return self.driver.execute_script(f"return {expression}")

    def click(self, x: int, y: int, times: int) -> None:
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(x, y).click()
        for _ in range(times - 1):
            actions.pointer_action.pause(_GAP_MS / 1000).click()
        actions.perform()

    def type(self, text: str) -> None:
        ActionChains(self.driver).send_keys(text).perform()
