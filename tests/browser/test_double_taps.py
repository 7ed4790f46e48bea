"""One tap, one act."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Membership
from tests.browser.phones import buy
from tests.club import Club

# Timed in the page, so that the second half lands just as the reply has moved the controls.
TAP_AGAIN_AFTER_THE_REDRAW = """() => addEventListener("click", ({ clientX, clientY }) => {
  window.secondHalf = new Promise((done) => document.addEventListener("htmx:afterSettle", () =>
    setTimeout(() => {
      const under = document.elementFromPoint(clientX, clientY);
      const options = { clientX, clientY, detail: 1, bubbles: true, cancelable: true };
      under.dispatchEvent(new MouseEvent("click", options));
      done(under.textContent);
    }), { once: true }));
}, { once: true })"""


@pytest.fixture
def club(transactional_db):
    return Club()


@pytest.fixture
def reds(club):
    return club.found("Reds", club.owner, "Ada")


def carried(club):
    return sorted(item.name for item in club.card("Ada").items)


def test_the_second_half_does_not_press_the_button_that_took_the_place(phone, club):
    master = phone(club.gm, f"{club.url}players/")
    master.page.evaluate(TAP_AGAIN_AFTER_THE_REDRAW)
    master.tap("Make game master", master.page.locator(f"#player-{club.owner.pk}"))
    assert master.page.evaluate("secondHalf") == "Make a player"
    master.rest()
    masters = Membership.objects.filter(game_master=True)
    assert {each.user for each in masters} == {club.gm, club.owner}


def test_the_second_half_does_not_press_a_button_on_the_next_page(phone, club, reds):
    olive = phone(club.owner, reds.url)
    olive.open_card("Ada")
    olive.page.add_init_script(
        """addEventListener("DOMContentLoaded", () => {
          const options = { ...JSON.parse(sessionStorage.spot), detail: 1, bubbles: true, cancelable: true };
          document.querySelector(".offer button").dispatchEvent(new MouseEvent("click", options));
        })"""  # noqa: E501
    )
    olive.page.evaluate(
        """addEventListener("click", ({ clientX, clientY }) =>
          sessionStorage.spot = JSON.stringify({ clientX, clientY }))"""
    )
    olive.tap("Shop for Ada")
    olive.sees("Buying for")
    olive.rest()
    assert carried(club) == []


def test_a_repeat_behind_a_slow_reply_is_done_once_and_another_tap_is_done_too(phone, club, reds):
    olive = phone(club.owner, f"{reds.url}shop/")
    with olive.slow_reply("**/buy/"):
        for ware in ("Laser Revolver", "Six-Shooter") * 2:
            olive.control(buy(ware)).click()
            olive.wait_out_double_tap()
        expect(olive.page.locator("[data-pending]")).to_have_count(2)
    assert carried(club) == ["Laser Revolver", "Six-Shooter"]


def test_a_tap_behind_a_slow_reply_does_what_its_button_said_at_the_time(phone, club, reds):
    gun = reds.buy("Ada", "laser-revolver")
    olive = phone(club.owner, f"{reds.url}items/{gun}/")
    with olive.slow_reply("**/upgrades/"):
        olive.control("Buy $2:").click()
        olive.wait_out_double_tap()
        olive.control("Refund $10").click()
    # The upgrade made it $12, which is not what was agreed to.
    olive.is_told("$12")
    assert reds.card.cash == 100 - 10 - 2


def test_changing_ones_mind_before_the_reply_comes(phone, club, reds):
    fight = club.set_up(reds, club.found("Blues", club.other, "Cy"))
    olive = phone(club.owner, fight.sheet_url)
    side = olive.section("Reds")
    with olive.slow_reply("**/result/"):
        olive.control("Won", side).click()
        olive.control("Drew", side).click()
    expect(olive.control("Drew", side)).to_have_attribute("aria-pressed", "true")


def test_a_tap_behind_a_failed_one_is_said_not_to_have_been_sent(phone, club, reds):
    olive = phone(club.owner, f"{reds.url}shop/")
    olive.allow_errors("ERR_FAILED|htmx:")
    with olive.slow_reply("**/buy/", lost=True):
        olive.control(buy("Laser Revolver")).click()
        olive.wait_out_double_tap()
        olive.control(buy("Six-Shooter")).click()
    olive.is_told("What you tapped next was not sent.")
    assert carried(club) == []


def test_a_doubled_undo_undoes_one_act(phone, club, reds):
    reds.buy("Ada", "six-shooter")
    olive = phone(club.owner, f"{reds.url}shop/")
    olive.tap(buy("Laser Revolver"))
    olive.wait_out_double_tap()
    olive.control("Undo", olive.field("Messages")).dblclick()
    olive.sees("Cash $93")
    expect(olive.page.locator("#page")).to_have_count(1)
    assert carried(club) == ["Six-Shooter"]
