"""A whole campaign night on three phones, with nothing set up behind the scenes."""

import re

from playwright.sync_api import expect

from campaigns.frontier.audit import audit_world
from posses.models import World
from tests.browser.phones import buy


def sign_up(person, name):
    person.tap("Sign up")
    person.fill("Name", name)
    person.fill("Password", "rawhide-2285")
    person.tap("Sign up")


def set_up_battle(master):
    master.go("Battles")
    master.tap("New battle")
    master.tap("Dry Gulch Regulars", master.page.get_by_role("group", name="Side 1"))
    master.tap("Lone Stars", master.page.get_by_role("group", name="Side 2"))
    master.sees("Underdog")


def open_aftermath(person):
    person.go("Battles")
    person.tap("started")
    person.tap("Record the result")


def settle(master):
    master.tap("Preview and settle")
    master.sees("Preview")
    master.tap(re.compile("^Settle"))
    master.sees("earned")


def test_a_whole_campaign_night(phone):
    master = phone()
    sign_up(master, "Marge")
    master.tap("Start a campaign")
    master.fill("Name of the campaign", "Dust and Bones")
    master.tap("Short season")
    master.tap("Start it")
    master.tap("Invite")
    expect(master.page.get_by_role("img", name="Invitation code")).to_be_visible()
    invitation = master.field("Invitation link").input_value()

    ann, bo = phone(url=invitation), phone(url=invitation)
    for player, name in ((ann, "Ann"), (bo, "Bożena")):
        sign_up(player, name)
        player.tap("Join the campaign")
        player.tap("Found a posse")
    ann.tap("Dry Gulch Regulars")
    ann.tap("Found it")
    ann.sees("Marshal Ada Quill")
    bo.fill("Name of the posse", "Lone Stars")
    bo.fill("Name of its Leader", "Tex")
    bo.tap("Found it")
    bo.tap("Recruit for free")
    bo.fill("Name", "Kid")
    bo.tap("Recruit for free")
    bo.shop_for("Tex")
    bo.tap(buy("Laser Revolver"))
    bo.sees("Cash $90")

    set_up_battle(master)
    master.tap("Start now")
    bo.open(bo.page.url)
    bo.sees("The shop is closed")

    open_aftermath(ann)
    ann.tap("Won", ann.section("Dry Gulch Regulars"))
    ann.tap("Name a kill by Marshal Ada Quill")
    ann.tap(re.compile("^Kid"))
    for _ in range(4):
        ann.tap("One more kill for Marshal Ada Quill")
    ann.sees("5 kills")

    open_aftermath(bo)
    bo.fill("The D12 for Kid", "3")
    bo.tap("Use my dice")
    bo.fill("The 3D12 for Kid", "4, 4 5")
    bo.tap("Use my dice")
    bo.sees("Limp")

    open_aftermath(master)
    settle(master)
    master.sees("Dry Gulch Regulars earned $30")

    ann.go("Posses")
    ann.tap("Dry Gulch Regulars")
    expect(ann.open_card("Marshal Ada Quill")).to_contain_text("Level 2")
    ann.tap("1 pick", ann.section("Marshal Ada Quill"))
    ann.tap("Pick Fast Move")
    ann.sees("No pick is waiting")
    ann.tap("Dry Gulch Regulars")
    ann.shop_for("Marshal Ada Quill")
    ann.tap("more to buy")
    ann.tap(buy("Katana"))
    ann.is_told("Katana")

    bo.go("Posses")
    bo.tap("Lone Stars")
    expect(bo.open_card("Kid")).to_contain_text("Wound Limp")
    bo.shop_for("Kid")
    bo.tap(buy("Club"))
    bo.is_told("Club")

    set_up_battle(master)
    expect(master.section("Lone Stars")).to_contain_text(re.compile(r"Underdog, \d steps"))
    master.tap("Already played")
    master.tap("Drew")
    settle(master)

    bo.go("Posses")
    bo.tap("Lone Stars")
    expect(bo.open_card("Kid")).not_to_contain_text("Limp")
    assert audit_world(World.objects.get().pk) == []
