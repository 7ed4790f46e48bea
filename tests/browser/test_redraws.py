"""A redraw keeps what was typed and the place on the page. All else is the server's."""

import re

import pytest
from playwright.sync_api import expect

from campaigns.map.hex_map import require_map
from campaigns.map.services import open_map
from tests.campaigns.battles.tables import Tabletop
from tests.club import UNHARMED, Club


@pytest.fixture
def club(transactional_db):
    return Club()


@pytest.fixture
def reds(club):
    return club.found("Reds", club.owner, "Ada")


@pytest.fixture
def blues(club):
    return club.found("Blues", club.other, "Cy", "Di", "Ed")


def ticked(person, name):
    chips = person.page.locator(f"label:has([name={name}]:checked)")
    return [text.split()[0] for text in chips.all_inner_texts()]


def attacker(phone, club, table):
    return phone(club.owner, f"{table.url}attack/{club.number('Ada')}/")


def test_the_range_buttons_follow_the_weapon(phone, club, reds, blues):
    reds.buy("Ada", "laser-revolver")
    reds.buy("Ada", "six-shooter")
    olive = attacker(phone, club, Tabletop(club.set_up(reds, blues)))
    olive.tap("Cy")
    olive.tap("Medium")
    olive.tap("Type the faces")
    olive.fill("The faces of your dice", "8.6")
    olive.sees('Medium 4-8"')
    olive.tap("Six-Shooter")
    olive.sees('Medium 4-6"')
    assert (ticked(olive, "target"), ticked(olive, "band")) == (["Cy"], ["Medium"])
    expect(olive.field("The faces of your dice")).to_have_value("8.6")


def test_refused_dice_stay_typed_while_the_aim_is_changed(phone, club, reds, blues):
    reds.buy("Ada", "laser-revolver")
    olive = attacker(phone, club, Tabletop(club.set_up(reds, blues)))
    olive.allow_errors("422")
    olive.tap("Cy")
    olive.tap("Short")
    olive.tap("Type the faces")
    olive.fill("The faces of your dice", "8.6.12")
    olive.tap("Use my dice")
    olive.sees("takes 4 dice, and you gave 3")
    olive.tap("Medium")
    olive.sees("Roll 3 D12")
    expect(olive.field("The faces of your dice")).to_have_value("8.6.12")


def test_a_blast_keeps_its_models_when_the_target_changes_or_another_falls(
    phone, club, reds, blues
):
    reds.buy("Ada", "blunderbuss")
    table = Tabletop(club.set_up(reds, blues))
    olive = attacker(phone, club, table)
    caught = olive.page.get_by_role("group", name="Also within")
    olive.tap("Di")
    expect(caught).not_to_contain_text("Di")
    olive.tap("Ed", caught)
    olive.tap("Cy")
    expect(caught.locator("label")).to_have_text(["Di", "Ed", "Ada"])
    assert (ticked(olive, "target"), ticked(olive, "blast")) == (["Cy"], ["Ed"])

    table.do("Di", "hurt", times=table["Di"].left)
    expect(caught.locator("label")).to_have_text(["Ed", "Ada"])
    assert (ticked(olive, "target"), ticked(olive, "blast")) == (["Cy"], ["Ed"])


def test_a_choice_made_while_a_reply_is_on_its_way_outlives_that_reply(phone, club, reds, blues):
    reds.buy("Ada", "laser-revolver")
    olive = attacker(phone, club, Tabletop(club.set_up(reds, blues)))
    with olive.slow_reply("**/attack/**target=*"):
        with olive.page.expect_request("**/attack/**target=*"):
            olive.control("Cy").click()
        olive.control("Di").click()
        olive.control("In cover").click()
    olive.page.wait_for_url(f"**target={club.number('Di')}*cover=on*")
    assert (ticked(olive, "target"), ticked(olive, "cover")) == (["Di"], ["In"])


def test_a_mount_that_has_recovered_meanwhile_can_be_fielded(phone, club, reds, blues):
    reds.buy_mount("Ada", "runner", "Zip")
    club.fight(reds, blues, falls={"Zip": UNHARMED})
    master = phone(club.gm, f"{club.url}battles/new/")
    master.tap("Reds", master.page.get_by_role("group", name="Side 1"))
    master.tap("Blues", master.page.get_by_role("group", name="Side 2"))
    master.sees("Zip (down)")
    reds.revive("Zip")
    master.tap(re.compile(r"^\s*Ed"))
    expect(master.page.get_by_role("checkbox", name="Zip", exact=True)).to_be_checked()
    expect(master.page.get_by_role("checkbox", name="Ed", exact=True)).not_to_be_checked()


def test_the_journey_taken_is_the_one_shown_after_a_waypoint_is_cleared(phone, club, reds):
    open_map(club.seat(), "yellowstone")
    hex_map = require_map(club.world)
    first, second, last = [
        hex_map.name(cell) for cell in hex_map.towns if cell != hex_map.row.start
    ][:3]
    olive = phone(club.owner, f"{reds.url}trail/?via={first}&via={second}&to={last}")
    with olive.page.expect_response("**/trail/?*"):
        olive.page.locator("[name=via]").first.fill("")
    olive.rest()
    shown = [each.input_value() for each in olive.page.locator("[name=via]").all()]
    assert list(filter(None, shown)) == [second]
    miles = olive.page.locator("#go b").first.inner_text()
    olive.open(f"{reds.url}trail/?via={second}&to={last}")
    olive.sees(miles)


def test_saving_as_one_types_leaves_the_space_before_the_next_word(phone, club, reds, blues):
    fight = club.set_up(reds, blues)
    olive = phone(club.owner, fight.sheet_url)
    for word in ("Ada ", "won."):
        with olive.page.expect_response("**/report/"):
            olive.field("Report").press_sequentially(word)
        olive.rest()
    expect(olive.field("Report")).to_have_value("Ada won.")


def test_buying_an_upgrade_leaves_the_button_where_it_was(phone, club, reds):
    olive = phone(club.owner, f"{reds.url}items/{reds.buy('Ada', 'laser-revolver')}/")
    button = olive.control("Buy $2:")
    button.hover()
    before = button.bounding_box()["y"]
    olive.tap("Buy $2:")
    olive.sees("Refund upgrade")
    assert olive.page.evaluate("scrollY") > 0
    assert button.bounding_box()["y"] == pytest.approx(before, abs=12)
