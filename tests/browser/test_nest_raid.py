"""Two phones and real dice, from set-up to pay, counting the taps."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.tables import aim, count, fits_the_screen
from tests.club import Club


@contextmanager
def taps(expected, *players):
    before = sum(each.taps for each in players)
    yield
    assert sum(each.taps for each in players) - before == expected


def test_two_phones_play_a_nest_raid_with_real_dice(phone):
    club = Club()
    reds, blues = club.found("Reds", club.gm, "Ada"), club.found("Blues", club.other, "Cy")
    reds.buy("Ada", "laser-revolver")
    blues.buy("Cy", "laser-revolver")
    cash = reds.cash, blues.cash
    marshal = phone(club.gm, f"{club.url}battles/")

    with taps(7, marshal):
        marshal.tap("New battle")
        marshal.tap("Reds", marshal.page.get_by_role("group", name="Side 1"))
        marshal.tap("Blues", marshal.page.get_by_role("group", name="Side 2"))
        # Edge, Nest Raid and Tall Ferns.
        marshal.fill("Your own dice", "1 2 9")
        marshal.tap("Use my dice")
        marshal.sees("Nest Raid")
        marshal.tap("Start the battle")
        marshal.tap("Open the table")
    otis = phone(club.other, marshal.page.url)
    both = marshal, otis
    otis.sees("Round 1 of 6")
    marshal.page.locator("#now input.faces").fill("9 2")
    marshal.tap("Use my dice")
    otis.sees("Reds goes first")

    # The Laser Revolver adds 2 Damage to the hits, and a Leader has 10 HP.
    with taps(4, *both):
        aim(marshal, "Ada", "Cy", "Short")
        count(marshal, 4)
    otis.sees("4 hits, 6 damage")
    with taps(3, *both):
        otis.tap("one more for Blues")
        otis.tap("one more for Blues")
        marshal.tap("one more for Reds")
    expect(marshal.page.locator("#score-1")).to_have_text("Score 2")
    assert all(map(fits_the_screen, both))
    otis.tap("Next round")
    marshal.sees("Round 2 of 6")

    with taps(4, *both):
        aim(marshal, "Ada", "Cy", "Short")
        count(marshal, 2)
    marshal.sees("Ahead on points: Blues")
    expect(marshal.control("End the battle")).to_be_in_viewport()

    # Three taps, and two for the injury die: its face, and the button.
    with taps(3 + 2, *both):
        marshal.tap("End the battle")
        expect(marshal.page.get_by_text("a win for Blues, 2 to 1")).to_be_in_viewport()
        marshal.fill("The D12 for Cy", "12")
        marshal.tap("Use my dice", marshal.section("Injury rolls"))
        marshal.tap("Preview and settle")
        marshal.sees("Pay for Nest Raid (Eggs: 2 at $2)")
        marshal.wait_out_double_tap()
        marshal.tap("Settle the battle")
    marshal.sees("The day goes to Blues")
    otis.sees("This battle is settled")

    # $5 each for fighting and $2 an egg; $3 for the kill, and $10 for the win.
    assert (reds.cash - cash[0], blues.cash - cash[1]) == (5 + 2 + 3, 5 + 4 + 10)
    assert club.audit() == []
