import re

import pytest
from playwright.sync_api import expect

from posses.models import Item
from posses.roster.founding import found_posse
from tests.browser.phones import buy


@pytest.fixture
def posse(club):
    return found_posse(club.seat, "Lone Stars", club.regulars.owner, leader="Tex")


@pytest.fixture
def shopper(phone, posse):
    return phone(posse.owner, f"{posse.get_absolute_url()}shop/")


def clubs_of(posse):
    return Item.objects.filter(holder__posse=posse, slug="club").count()


def test_the_first_buy_button_is_on_the_first_screen(shopper):
    box = shopper.control(re.compile("^Buy")).bounding_box()
    bar = shopper.page.get_by_role("navigation", name="Dust and Bones").bounding_box()
    floor = bar["y"] if bar["y"] > box["y"] else shopper.page.viewport_size["height"]
    assert box["y"] + box["height"] <= floor


@pytest.mark.parametrize("pause_ms", [0, 150])
def test_a_double_tap_buys_once(shopper, posse, pause_ms):
    # Timed in the page, so that a busy test machine cannot stretch it into two taps.
    shopper.control(buy("Club")).evaluate(
        """async (button, pause) => {
            button.click();
            await new Promise((done) => setTimeout(done, pause));
            button.click();
        }""",
        pause_ms,
    )
    shopper.is_told("Club")
    shopper.rest()
    assert clubs_of(posse) == 1


def test_trying_again_after_a_lost_reply_buys_once(shopper, posse):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    shopper.allow_errors("ERR_FAILED|htmx:")
    shopper.page.route("**/buy/", lose_the_reply, times=1)
    shopper.tap(buy("Club"))
    shopper.is_told("cannot be reached")
    shopper.wait_out_double_tap()
    shopper.tap(buy("Club"))
    shopper.is_told("Already done")
    assert clubs_of(posse) == 1


def test_searching_as_you_type_keeps_the_focus(shopper):
    search = shopper.field("Search the whole shop")
    search.press_sequentially("bazoo")
    expect(shopper.page.get_by_role("article")).to_have_count(1)
    shopper.sees("Needs level 5")
    expect(search).to_be_focused()
    expect(search).to_have_value("bazoo")


def test_buying_works_without_javascript(phone, posse):
    shopper = phone(posse.owner, f"{posse.get_absolute_url()}shop/", java_script_enabled=False)
    shopper.tap(buy("Laser Revolver"))
    shopper.sees("Cash $90")


def test_without_javascript_nothing_is_on_sale_until_a_new_buyers_shelves_are_shown(phone, club):
    url = f"{club.regulars.get_absolute_url()}shop/?aisle=gear"
    ann = phone(club.regulars.owner, url, java_script_enabled=False)
    ann.field("Buying for").select_option(label="Deacon Pike, level 1")
    expect(ann.page.get_by_text("Tap Show first")).to_be_visible()
    expect(ann.control(buy("Dino Treats"))).to_have_count(0)
    ann.tap("Show")
    ann.tap(buy("Dino Treats"))
    ann.is_told("Deacon Pike bought")


def test_the_buyer_named_is_the_one_who_buys_after_a_dropped_connection(phone, club):
    ann = phone(club.regulars.owner, f"{club.regulars.get_absolute_url()}shop/?aisle=gear")
    ann.allow_errors("ERR_FAILED|htmx:")
    ann.page.route("**/shop/?*", lambda route: route.abort(), times=1)
    ann.field("Buying for").select_option(label="Deacon Pike, level 1")
    ann.is_told("not up to date")
    expect(ann.field("Buying for").locator("option:checked")).to_contain_text("Ada Quill")
    ann.field("Buying for").select_option(label="Deacon Pike, level 1")
    ann.tap(buy("Dino Treats"))
    ann.is_told("Deacon Pike bought")


def test_a_double_tap_buys_once_on_a_phone_that_is_slow_to_redraw(shopper, posse):
    shopper.control(buy("Club")).evaluate(
        """(button) => new Promise((done) => {
            document.addEventListener("htmx:afterSwap", () => {
                for (const end = performance.now() + 600; performance.now() < end;);
                setTimeout(() => done(button.click()));
            }, { once: true });
            button.click();
        })"""
    )
    shopper.rest()
    assert clubs_of(posse) == 1
