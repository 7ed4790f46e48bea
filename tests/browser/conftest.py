import os
from contextlib import ExitStack
from dataclasses import dataclass

import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from campaigns.battles.core.setup import Setup, SideSetup
from campaigns.battles.setup.services import set_up
from campaigns.club.services import join, start_campaign
from posses.core.seats import Seat
from posses.models import Posse
from posses.roster.founding import found_posse
from rules.engine.rulebook import default_rules
from tests.browser import webkit
from tests.browser.chromium import NoChromium, find_chromium, launch
from tests.browser.handsets import ChromiumHandset, WebKitHandset
from tests.browser.phones import HEIGHT, WIDTH, Phone
from trailboss.models import User

# Only a failing test waits this long.
_PATIENCE_MS = 15_000


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"chromium", "handset"} & set(getattr(item, "fixturenames", ())):
            item.add_marker(pytest.mark.browser)
            item.add_marker(pytest.mark.slow)


def required(find):
    try:
        return find()
    except (NoChromium, webkit.NoWebKit) as reason:
        if os.environ.get("CI"):
            raise pytest.fail.Exception(f"{reason} CI must run it.", pytrace=False) from None
        pytest.skip(str(reason))


@pytest.fixture(scope="session")
def chromium():
    path = required(find_chromium)
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        yield launch(playwright, path)


@pytest.fixture
def phone(chromium, live_server, transactional_db):
    """`phone(user, url)` opens a `Phone` with its own cookies. Other options go to Playwright."""
    phones = []

    def open_phone(user=None, url="/", kind=Phone, **options):
        options.setdefault("viewport", {"width": WIDTH, "height": HEIGHT})
        context = chromium.new_context(base_url=live_server.url, reduced_motion="reduce", **options)
        context.set_default_timeout(_PATIENCE_MS)
        if user:
            client, name = Client(), settings.SESSION_COOKIE_NAME
            client.force_login(user)
            cookie = {"name": name, "value": client.cookies[name].value, "url": live_server.url}
            context.add_cookies([cookie])
        phones.append(kind(context.new_page()))
        phones[-1].open(url)
        return phones[-1]

    yield open_phone
    errors = [error for each in phones for error in each.errors]
    for each in phones:
        each.page.context.close()
    assert not errors, "A page logged errors to its console."


@pytest.fixture
def handset(request, live_server, transactional_db):
    """`handset("chromium")` or `handset("webkit")` opens a `Handset` with its own cookies."""

    def open_handset(engine):
        if engine == "chromium":
            return ChromiumHandset(request.getfixturevalue("phone")().page)
        driver = required(webkit.find_webkit)
        screen = opened.enter_context(webkit.display())
        return WebKitHandset(opened.enter_context(webkit.launch(driver, screen)))

    with ExitStack() as opened:
        yield open_handset


@dataclass
class Club:
    """A game master's seat, and two players' posses."""

    seat: Seat
    regulars: Posse
    howlers: Posse

    def start_battle(self) -> str:
        """Returns the battle's address."""
        sides = tuple(SideSetup((posse.number,)) for posse in (self.regulars, self.howlers))
        entry = set_up(self.seat, Setup(sides, self.seat.world.date), start=True)
        return f"{self.seat.url}battles/{entry.data['battle']}/"


@pytest.fixture
def club(transactional_db):
    master = User.objects.create_user("Marge")
    campaign = start_campaign(master, "Dust and Bones", default_rules())

    def player_with(user_name, name, ready):
        user = User.objects.create_user(user_name)
        seat = Seat(user, campaign.world, campaign.name, is_game_master=False)
        join(seat, campaign.invitation)
        return found_posse(seat, name, user, ready=ready)

    return Club(
        Seat(master, campaign.world, campaign.name, is_game_master=True),
        player_with("Ann", "Regulars", "dry-gulch-regulars"),
        player_with("Bo", "Howlers", "tar-pit-howlers"),
    )
