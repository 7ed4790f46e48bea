"""Every kind of page, with the longest names that can be typed, on a phone in light and dark.

Django's test client fetches the pages, so that a form's reply can be rolled back, and Chromium
is then handed each.
"""

import re
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urljoin, urlsplit

from axe_playwright_python.base import AXE_SCRIPT
from django.conf import settings
from django.db import transaction

from campaigns.models import Campaign
from posses.roster.forms import NAME_LENGTH
from tests.browser.phones import WIDTH
from tests.browser.rare_pages import rare_pages
from tests.campaigns.every_route.test_bad_input import mistakes
from tests.campaigns.every_route.town import Town
from tests.visitor import Page, Visitor
from trailboss import models

LOOK = (Path(__file__).parent / "look.js").read_text()
REFERENCE = (Path(__file__).parents[2] / "docs" / "reference.md").read_text()
LONG = "W" * NAME_LENGTH


class Shown(NamedTuple):
    label: str
    response: Any
    # The first sight of its view. Later ones are in another state, or for someone else.
    first: bool = False


def long_named_town() -> Town:
    # The longest name that the town adds its mark to has 10 letters.
    town = Town(LONG[10:])
    Campaign.objects.update(name=LONG)
    for user in (town.club.gm, town.club.owner, town.club.other, town.club.stranger):
        user.username = user.username.ljust(models.NAME_LENGTH, "W")
        user.folded_name = user.username.lower()
        user.save()
    return town


def kind_of(path: str) -> str:
    """A campaign's rule pages are the open ones again."""
    path = re.sub(r"^/play/\d+(/(rules|tools)/.)", r"\1", path)
    return re.sub(r"\d+", "N", re.sub(r"/entries/[\w-]+/", "/entries/SLUG/", path))


def opened(town: Town) -> Iterator[Shown]:
    """Each route and each kind of page that it links to, and then as the others see them."""
    gm = Visitor(town.club.gm).client
    pages = {
        label: each.url for label, each in town.routes.items() if not (each.download or each.back)
    }
    waiting = list(pages.values())
    seen = {kind_of(urlsplit(url).path) for url in pages.values()}
    for url in waiting:
        response = gm.get(url, follow=True)
        yield Shown(f"gm opens {url}", response, first=True)
        for link in re.findall(r'<a[^>]* href="([^"]*)"', Page(response).html):
            onward = urljoin(url, unescape(link))
            kind = kind_of(urlsplit(onward).path)
            # Pages end in a slash, and downloads do not.
            if onward.startswith("/") and kind.endswith("/") and kind not in seen:
                seen.add(kind)
                waiting.append(onward)
    for role in ("signed out", "other", "owner"):
        client = Visitor(getattr(town.club, role, None)).client
        for label, route in town.routes.items():
            if role in route.allowed | route.readers and label in pages:
                yield Shown(f"{role} opens {label}", client.get(route.url, follow=True))


def answered(town: Town) -> Iterator[Shown]:
    """Each form's preview or outcome, and a refusal of it."""
    gm, wrongs = Visitor(town.club.gm), mistakes(town)
    for label, route in town.forms.items():
        wrong = {field: values[0] for field, values in wrongs.get(label, {}).items()}
        for told, values in (("sends", {}), ("gets wrong", wrong))[: 1 + bool(wrong)]:
            with transaction.atomic():
                response = gm.send(route.url, route.values | values, back=route.back)
                if "Location" in response:
                    response = gm.client.get(response["Location"], follow=True)
                transaction.set_rollback(True)
            yield Shown(f"gm {told} {label}", response)


def test_no_page_scrolls_sideways_logs_an_error_or_fails_axe(phone, live_server):
    town = long_named_town()
    look_at([*opened(town), *answered(town)], {200, 422}, phone, live_server)


def test_nor_does_a_tools_answer_or_a_page_that_is_seldom_seen(phone, live_server):
    town = long_named_town()
    gm = Visitor(town.club.gm).client
    tools = re.findall(r"^GET (/tools/\S+)&format=json$", REFERENCE, re.MULTILINE)
    pages = [Shown(f"gm opens {url}", gm.get(url)) for url in tools]
    pages += [Shown(label, response, first=True) for label, response in rare_pages(town)]
    look_at(pages, {200, 400, 403, 404, 429, 500, 503}, phone, live_server)


def look_at(replies: list[Shown], statuses: set[int], phone, live_server) -> None:
    pages = [
        each
        for each in replies
        if each.response["Content-Type"].startswith("text/html") and each.response.content
    ]
    assert {each.response.status_code for each in pages} >= statuses

    page, found, markup = phone().page, [], set()
    page.add_init_script(f"{AXE_SCRIPT};\n{LOOK}")

    def answer(route):
        if route.request.is_navigation_request():
            route.fulfill(body=shown.response.content, headers=dict(shown.response.headers))
        else:
            route.fulfill(status=204)

    page.route(re.compile(f"^{live_server.url}(?!{settings.STATIC_URL})"), answer)
    loaded = None
    for shown in pages:
        html = shown.response.text
        # Loading is slow, so it is kept for another stylesheet and for the map's script to run.
        needs = re.findall(r'<link rel="stylesheet"[^>]*>', html)
        if needs == loaded and not (shown.first and "js/map" in html):
            page.evaluate("(html) => look.swapIn(html)", html)
        else:
            page.goto(shown.response.wsgi_request.get_full_path())
        loaded = needs
        width, culprit, parts = page.evaluate("look.measure()")
        if width > WIDTH:
            found.append(f"{shown.label}: {width}px wide, at {culprit}")
        if small := page.evaluate("look.smallFields()"):
            found.append(f"{shown.label}: the text of {small} is under 16px")
        # axe takes most of the time, so it skips a page made only of what it has passed.
        if shown.first or not markup.issuperset(parts):
            markup.update(parts)
            faults = page.evaluate("look.faults()")
            page.emulate_media(color_scheme="dark")
            faults += page.evaluate("look.faults({ dark: true })")
            page.emulate_media(color_scheme="light")
            found += [f"{shown.label}: {fault}" for fault in faults]
    assert not found, "\n".join(found)
