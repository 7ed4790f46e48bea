"""A whole campaign night without a pointer, and another without JavaScript."""

from functools import partial

from playwright.sync_api import expect

from campaigns.frontier.audit import audit_world
from posses.models import World
from tests.browser.keyboard import Keyboard
from tests.browser.phones import buy
from tests.browser.test_night import settle, sign_up


def play_a_night(phone):
    marge = phone()
    sign_up(marge, "Marge")
    marge.tap("Start a campaign")
    marge.fill("Name of the campaign", "Dust and Bones")
    marge.tap("Short season")
    marge.tap("Start it")
    marge.tap("Invite")
    ann = phone(url=marge.field("Invitation link").input_value())
    marge.go("Campaign")
    marge.tap("Found a posse")
    marge.tap("Tar Pit Howlers")
    marge.tap("Found it")

    sign_up(ann, "Ann")
    ann.tap("Join the campaign")
    ann.tap("Found a posse")
    ann.fill("Name of the posse", "Lone Stars")
    ann.fill("Name of its Leader", "Tex")
    ann.tap("Found it")
    ann.shop_for("Tex")
    ann.tap(buy("Laser Revolver"))
    ann.sees("Cash $90")

    marge.go("Battles")
    marge.tap("New battle")
    marge.tap("Tar Pit Howlers", marge.page.get_by_role("group", name="Side 1"))
    marge.tap("Lone Stars", marge.page.get_by_role("group", name="Side 2"))
    marge.tap("Start now")

    ann.go("Battles")
    ann.tap("started")
    ann.tap("Open the table")
    ann.tap("Roll for all")
    ann.tap("Attack with Tex")
    ann.tap("Briar")
    ann.tap("Short")
    ann.tap("Type the faces")
    ann.fill("The faces of your dice", "12 12 12 12")
    ann.tap("Use my dice")
    # Lone Stars are underdogs, so their dice wait for a re-roll.
    ann.tap("Keep these dice")
    ann.sees("Briar is Taken Out of Action: a kill for Tex.")
    ann.tap("End the battle")
    ann.tap("Won", ann.section("Lone Stars"))
    for _ in range(4):
        ann.tap("One more kill for Tex")
    ann.sees("5 kills")
    ann.fill("The D12 for Briar", "3 4 4 5")
    ann.tap("Use my dice")
    ann.sees("Limp")

    # First, since settling leads an open aftermath on to the battle's page, at any moment.
    ann.go("Posses")
    marge.tap("Record the result")
    settle(marge)

    ann.tap("Lone Stars")
    expect(ann.open_card("Tex")).to_contain_text("Level 2")
    ann.tap("2 picks", ann.section("Tex"))
    ann.tap("Pick Fast Move")
    ann.is_told("Tex picked Fast Move")
    assert audit_world(World.objects.get().pk) == []


def test_a_night_by_keyboard_alone(phone):
    play_a_night(partial(phone, kind=Keyboard))


def test_a_night_without_javascript(phone):
    play_a_night(partial(phone, java_script_enabled=False))
