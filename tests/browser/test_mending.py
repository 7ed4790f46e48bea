from playwright.sync_api import expect

from tests.browser.phones import buy
from tests.club import LIMP, Club, april


def test_correcting_an_old_battle_and_undoing_a_purchase(phone):
    club = Club()
    reds = club.found("Reds", club.owner, "Ada", "Bo")
    blues = club.found("Blues", club.other, "Cy", "Di")
    first = club.fight(reds, blues, falls={"Ada": LIMP})
    club.fight(reds, blues, falls={"Ada": LIMP}, on=april(9))

    master = phone(club.gm, first.url)
    master.tap("Correct")
    master.tap("Out: Ada")
    master.tap("Preview the correction")
    master.sees("a permanent Injury (Limp), becomes a Wound (Limp)")
    master.tap("Apply the correction")
    master.is_told("was corrected")
    assert club.hurts("Ada") == ["Wound: Limp"]

    owner = phone(club.owner, f"{reds.url}shop/")
    owner.tap(buy("Club"))
    expect(owner.page.locator("#cash")).to_have_text("$126")
    owner.tap("Undo", owner.field("Messages"))
    expect(owner.page.locator("#cash")).to_have_text("$130")
