from playwright.sync_api import expect

from tests.club import Club


def test_two_players_fight_a_battle_through_to_settled(phone):
    club = Club()
    reds, blues = club.found("Reds", club.owner, "Ada"), club.found("Blues", club.other, "Cy")
    reds.buy("Ada", "laser-revolver")
    blues.buy("Cy", "derringer")
    fight = club.set_up(reds, blues)
    olive, otis = phone(club.owner, fight.url), phone(club.other, fight.url)
    for each in (olive, otis):
        each.tap("Open the table")
    olive.tap("Roll for all")
    otis.sees("goes first")

    def aim(player, weapon, target):
        player.tap(weapon)
        player.tap(target)
        player.tap("Short")
        player.sees("needing 3")

    # What Olive has typed must outlive the change that Otis makes.
    aim(olive, "Laser Revolver", "Cy")
    olive.fill("The faces of your dice", "12 12")
    otis.taps = 0
    aim(otis, "Derringer", "Ada")
    otis.tap("Roll")
    otis.sees("Cy attacks Ada")
    assert otis.taps <= 5
    with olive.page.expect_response(lambda reply: reply.status == 204):
        pass
    expect(olive.field("The faces of your dice")).to_have_value("12 12")

    olive.fill("The faces of your dice", "12 12 12 12")
    olive.tap("Enter")
    olive.sees("Cy attacks Ada")
    otis.sees("8 hits, 10 damage. Cy is Taken Out of Action: a kill for Ada.")
    otis.tap("End the battle")
    otis.sees("Took out Cy")
    otis.tap("Roll all injuries")

    master = phone(club.gm, fight.sheet_url)
    master.tap("Preview and settle")
    master.tap("Settle the battle")
    otis.sees("Reds earned $18")
    olive.sees("This battle is settled")


def test_a_phone_that_lost_the_network_catches_up(phone):
    club = Club()
    reds, blues = club.found("Reds", club.owner, "Ada"), club.found("Blues", club.other, "Cy")
    url = f"{club.set_up(reds, blues).url}table/"
    olive, otis = phone(club.owner, url), phone(club.other, url)
    olive.allow_errors("ERR_INTERNET_DISCONNECTED|htmx:")

    olive.page.context.set_offline(True)
    expect(olive.page.get_by_text("The server cannot be reached")).to_be_visible()
    otis.control("Take 1 HP from Cy").dblclick()
    otis.sees("has 8 HP left")
    olive.page.context.set_offline(False)

    olive.sees("has 8 HP left")
    expect(olive.page.get_by_text("The server cannot be reached")).to_be_hidden()


def test_a_roll_tapped_while_the_aim_is_still_on_its_way_counts_as_aimed(phone):
    club = Club()
    reds, blues = club.found("Reds", club.owner, "Ada"), club.found("Blues", club.other, "Cy")
    olive = phone(club.owner, f"{club.set_up(reds, blues).url}table/attack/{club.number('Ada')}/")
    waiting = []
    olive.page.route("**/attack/**target=*", lambda route: waiting.append(route))

    with olive.page.expect_request("**/attack/**target=*"):
        olive.control("Cy").click()
    olive.control("Charge").click()
    olive.page.get_by_role("button", name="Roll").click()
    olive.page.unroute_all()

    olive.sees("Ada charges Cy")
