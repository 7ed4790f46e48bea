"""The busiest links swap their page in, and must still behave as links do."""

import re

from playwright.sync_api import expect

from tests.browser.tables import aim, count
from tests.campaigns.battles.tables import Tabletop
from tests.club import Club

SHOP = re.compile("^Shop$")


def mark(player):
    player.page.evaluate("window.marked = true")


def was_swapped(player):
    return player.page.evaluate("window.marked === true")


def test_a_tab_changes_the_address_and_back_shows_the_present(phone):
    club = Club()
    reds = club.found("Reds", club.owner, "Ada")
    olive = phone(club.owner, reds.url)
    mark(olive)
    olive.tap(SHOP)
    expect(olive.page).to_have_title("Shop · Reds · Trailboss")
    assert (was_swapped(olive), olive.page.url.endswith(f"{reds.url}shop/")) == (True, True)
    reds.buy("Ada", "laser-revolver")
    olive.page.go_back()
    expect(olive.page).to_have_title("Reds · Trailboss")
    olive.sees("Laser Revolver")
    olive.page.go_forward()
    olive.sees("Buying for")


def test_a_swapped_page_is_built_as_a_fresh_one_is(phone):
    club = Club()
    olive = phone(club.owner, club.found("Reds", club.owner, "Ada").url)
    outline = "[...document.body.children].map((each) => each.tagName + each.id)"
    olive.tap(SHOP)
    olive.sees("Buying for")
    swapped = olive.page.evaluate(outline)
    olive.page.reload()
    assert swapped == olive.page.evaluate(outline)


def test_a_boosted_link_that_a_redraw_made_plain_goes_to_its_new_address(phone):
    club = Club()
    reds = club.found("Reds", club.owner, "Ada")
    olive = phone(club.owner, reds.url)
    olive.control(SHOP).evaluate(
        "(link) => { link.removeAttribute('hx-boost'); link.href = '/rules/'; }"
    )
    olive.control(SHOP).click()
    olive.page.wait_for_url("**/rules/")


def test_a_laptop_gets_its_cards_open_after_a_tab(phone):
    club = Club()
    reds = club.found("Reds", club.owner, "Ada")
    olive = phone(club.owner, f"{reds.url}shop/", viewport={"width": 1280, "height": 800})
    olive.tap("Roster")
    expect(olive.page.get_by_role("link", name="Shop for Ada")).to_be_visible()


def test_an_attack_goes_to_the_table_and_back_without_a_fresh_page(phone):
    club = Club()
    reds, blues = club.found("Reds", club.owner, "Ada", "Bo"), club.found("Blues", club.other, "Cy")
    table = Tabletop(club.set_up(reds, blues))
    olive = phone(club.owner, table.url)
    mark(olive)
    aim(olive, "Ada", "Cy")
    count(olive, 1)
    olive.sees("1 hit")
    assert was_swapped(olive)
    # The next attack starts with nothing chosen.
    olive.tap("Attack with Bo")
    olive.sees("Bo attacks")
    expect(olive.page.locator("[name=charge]")).not_to_be_checked()


def test_the_second_half_of_a_double_tap_misses_the_table_that_an_attack_leads_to(phone):
    club = Club()
    reds, blues = club.found("Reds", club.owner, "Ada", "Bo"), club.found("Blues", club.other, "Cy")
    olive = phone(club.owner, Tabletop(club.set_up(reds, blues)).url)
    aim(olive, "Ada", "Cy")
    olive.wait_out_double_tap()
    box = olive.control(re.compile("^1 hit,")).bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    # Whatever the table's height, a control then lies under the finger.
    olive.page.evaluate("""document.addEventListener("htmx:afterSettle", () => {
        const under = Object.assign(document.createElement("button"), { textContent: "Under" });
        Object.assign(under.style, { position: "fixed", inset: 0, zIndex: 99 });
        under.onclick = () => (window.pressed = true);
        document.body.append(under);
    })""")
    olive.page.mouse.click(*spot)
    olive.page.get_by_text("Under", exact=True).wait_for()
    olive.page.mouse.click(*spot)
    assert olive.page.evaluate("window.pressed") is None


def test_an_open_roster_follows_another_phones_purchase(phone):
    club = Club()
    reds = club.found("Reds", club.owner, "Ada")
    olive = phone(club.owner, reds.url)
    reds.buy("Ada", "laser-revolver")
    olive.page.evaluate("dispatchEvent(new Event('online'))")
    olive.sees("Laser Revolver")


def test_a_tab_with_no_server_keeps_the_page_and_says_why(phone):
    club = Club()
    olive = phone(club.owner, club.found("Reds", club.owner, "Ada").url)
    olive.allow_errors("ERR_FAILED|htmx:")
    with olive.slow_reply("**/shop/", lost=True):
        olive.control(SHOP).click()
    olive.is_told("The server cannot be reached")
    olive.sees("Ada")


def test_a_tab_after_signing_out_elsewhere_leads_to_signing_in(phone):
    club = Club()
    olive = phone(club.owner, club.found("Reds", club.owner, "Ada").url)
    olive.allow_errors("401")
    olive.page.context.clear_cookies()
    olive.control(SHOP).click()
    olive.page.wait_for_url("**/login/?next=**")
    olive.sees("Password")
