from playwright.sync_api import expect

from tests.browser.tables import aim, count
from tests.club import Club


def choose_sides(master, *names):
    for number, name in enumerate(names, start=1):
        master.tap(name, master.page.locator(f"#side-{number}"))


def is_on_the_first_screen(player, selector):
    bar = player.page.locator(".places").bounding_box()["y"] - player.page.evaluate("scrollY")
    boxes = [each.bounding_box() for each in player.page.locator(selector).all()]
    return max(box["y"] + box["height"] for box in boxes) <= bar


def test_no_scenario_costs_no_taps_and_a_whole_one_costs_one(phone):
    club = Club()
    club.found("Reds", club.owner, "Ada")
    club.found("Blues", club.other, "Cy")
    master = phone(club.gm, f"{club.url}battles/new/")
    choose_sides(master, "Reds", "Blues")
    master.tap("Start now")
    master.sees("Open the table")
    assert master.taps == 3

    master.tap("Roll a scenario")
    expect(master.page.locator("#scenario .die")).to_have_count(3)
    assert master.taps == 4
    master.fill("Your own dice", "3.2.1")
    master.field("Your own dice").press("Enter")
    master.sees("Crossroads")
    expect(master.field("Your own dice")).to_have_value("")
    master.fill("Your own dice", "6")
    master.tap("Use my die for the Objective")
    expect(master.page.locator("#scenario li > p > b")).to_have_text(
        ["Crossroads", "Roundup", "Dust Storm"]
    )
    master.page.reload()
    assert is_on_the_first_screen(master, "#scenario li")


def test_three_phones_play_a_showdown(phone):
    club = Club()
    owners = {"Blues": club.other, "Greens": club.gm, "Reds": club.owner}
    for (name, owner), leader in zip(owners.items(), ("Cy", "Eli", "Ada"), strict=True):
        club.found(name, owner, leader, f"{leader}'s pal").buy(leader, "laser-revolver")

    master = phone(club.gm, f"{club.url}battles/new/")
    master.tap("More sides")
    master.tap("Every posse for itself")
    master.tap("Pick a Showdown")
    master.tap("Last Law in Yellowstone")
    master.tap("Deal private objectives")
    master.tap("Start now")
    master.sees("Open the table")
    assert master.taps == 6

    otis, olive = phone(club.other, master.page.url), phone(club.owner, master.page.url)
    for name, player in zip(owners, (otis, master, olive), strict=True):
        # This game master has a posse in the battle, and so sees no more than the others.
        expect(player.page.get_by_text("Private objective of")).to_have_text(
            f"Private objective of {name}"
        )
        player.tap("Open the table")
        player.sees("Round 1 of 6")
        assert is_on_the_first_screen(player, ".side, #surprise")
    master.fill("One D12 for each side, in this order", "2.5.9")
    master.tap("Use my dice")
    olive.sees("goes first")

    olive.taps = 0
    aim(olive, "Ada", "Cy's pal", "Short")
    count(olive, 1)
    assert olive.taps == 4
    otis.sees("1 hit, 3 damage")

    wearers = [(otis, "Blues")] * 3 + [(master, "Greens")] + [(olive, "Reds")] * 2
    for number, (player, name) in enumerate(wearers, start=1):
        expect(player.page.locator("#round")).to_have_text(str(number))
        # In this Showdown, the last two rounds count twice.
        for _ in range(2 if number > 4 else 1):
            player.tap(f"Rounds as sheriff: one more for {name}")
        player.tap("Next round")
    for side, score in enumerate((6, 2, 8)):
        expect(otis.page.locator(f"#score-{side}")).to_have_text(f"Score {score}")

    expect(master.page.locator("#over")).to_contain_text("Reds")
    master.taps = 0
    master.tap("End the battle")
    master.sees("Private objectives")
    master.tap("Met by Reds")
    master.tap("Preview and settle")
    master.tap("Settle the battle")
    # Three, and one for the private objective that was met.
    assert master.taps == 4
    master.sees("The day goes to Reds")
    # $5 for fighting and $2 a round. The Reds add $10 for the win and $5 for their objective.
    for earned in ("Blues earned $11", "Greens earned $7", "Reds earned $28"):
        master.sees(earned)
    olive.sees("This battle is settled")
    assert club.audit() == []
