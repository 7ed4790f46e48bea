import re

from playwright.sync_api import expect

from rules.engine.scenarios import Scenario
from tests.browser.tables import aim, close_card, count, fits_the_screen, open_card
from tests.campaigns.battles.tables import Tabletop
from tests.club import Club

REDS = ("Ada", "Calamity Jones", "Old Tom Tolliver", "Pearl", "Wyatt")
BLUES = ("Cy", "Dynamite Dolores", "Ed", "Preacher Boone", "Slim")


def five_against_five(club, **details):
    posses = club.found("Reds", club.owner, *REDS), club.found("Blues", club.other, *BLUES)
    for posse, names in zip(posses, (REDS, BLUES), strict=True):
        posse.grant(1000)
        for name in names:
            posse.buy(name, "laser-revolver")
            posse.buy_mount(name, "runner", f"Zip {name[:3]}")
    return Tabletop(club.set_up(*posses, **details))


def test_five_riders_a_side_fit_one_screen_and_an_attack_takes_four_taps(phone):
    club = Club()
    table = five_against_five(club, scenario=Scenario(objective="nest-raid", private=True))
    olive, otis = phone(club.owner, table.url), phone(club.other, table.url)
    olive.sees("Round 1 of 6")
    assert fits_the_screen(olive)
    olive.tap("Roll for all")
    olive.sees("goes first")

    olive.taps = 0
    aim(olive, "Ada", "Cy", "Short")
    olive.sees("Roll 4 D12")
    assert fits_the_screen(olive)
    count(olive, 1)
    assert olive.taps == 4
    # One hit, and the Laser Revolver's 2 Damage.
    otis.sees("1 hit, 3 damage")
    expect(otis.page.locator("#latest")).to_contain_text("counted")
    expect(otis.page.locator(f"#row-{club.number('Ada')} .fire")).to_have_text("Acted")

    card = open_card(otis, "Slim")
    otis.tap("Carrying an egg", card)
    expect(card).to_be_hidden()
    otis.tap("one more for Blues")
    expect(olive.page.locator("#score-1")).to_have_text("Score 1")
    expect(olive.page.locator(f"#row-{club.number('Slim')} .marker")).to_contain_text("egg")
    assert fits_the_screen(olive)

    olive.tap("Scenario")
    expect(olive.page.get_by_text("Private objective of")).to_have_text("Private objective of Reds")


def test_damage_by_hand_asks_whose_kill_it_was(phone):
    club = Club()
    reds, blues = club.found("Reds", club.owner, "Ada"), club.found("Blues", club.other, "Cy", "Di")
    olive = phone(club.owner, Tabletop(club.set_up(reds, blues)).url)
    card = open_card(olive, "Cy")
    olive.tap("7 damage to Cy", card)
    olive.tap("3 damage to Cy", card)
    olive.tap("Ada took out Cy", card)
    expect(card).to_be_hidden()
    expect(open_card(olive, "Ada")).to_contain_text("1 kill")
    close_card(olive)
    expect(card).to_be_hidden()


def test_a_blast_asks_for_the_hits_at_each_ar(phone):
    club = Club()
    reds, blues = club.found("Reds", club.owner, "Ada"), club.found("Blues", club.other, "Cy", "Di")
    reds.buy("Ada", "blunderbuss")
    olive = phone(club.owner, Tabletop(club.set_up(reds, blues)).url)
    aim(olive, "Ada", "Cy", "Short")
    olive.tap("Di", olive.page.get_by_role("group", name="Also within"))
    olive.tap("Di", olive.page.get_by_role("group", name="Of those, in cover"))
    olive.tap("1", olive.page.get_by_role("group", name="Hits needing 4, on Di"))
    count(olive, 2)
    olive.sees("Needing 3: 2 hits")
    olive.sees("The Blast catches Di, needing 4: 1 hit")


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

    # What Olive has typed must outlive the change that Otis makes.
    aim(olive, "Ada", "Cy", "Short")
    olive.tap("Type the faces")
    olive.fill("The faces of your dice", "12 12")
    aim(otis, "Cy", "Ada", "Short")
    otis.tap("Roll for me")
    otis.tap("Roll the dice")
    otis.sees("Cy attacks Ada")
    # The phone remembers.
    otis.tap("Attack with Cy")
    expect(otis.page.get_by_role("radio", name="Roll for me")).to_be_checked()
    otis.tap("The table")
    with olive.page.expect_response(lambda reply: reply.status == 204):
        pass
    expect(olive.field("The faces of your dice")).to_have_value("12 12")

    olive.fill("The faces of your dice", "12 12 12 12")
    olive.tap("Use my dice")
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
    open_card(otis, "Cy")
    otis.control("Take 1 HP from Cy").dblclick()
    otis.sees("has 8 HP left")
    olive.page.context.set_offline(False)

    olive.sees("has 8 HP left")
    expect(olive.page.get_by_text("The server cannot be reached")).to_be_hidden()


def test_a_roll_tapped_while_the_aim_is_still_on_its_way_counts_as_aimed(phone):
    club = Club()
    reds, blues = club.found("Reds", club.owner, "Ada"), club.found("Blues", club.other, "Cy")
    olive = phone(club.owner, f"{club.set_up(reds, blues).url}table/attack/{club.number('Ada')}/")
    olive.tap("Roll for me")
    waiting = []
    olive.page.route("**/attack/**target=*", lambda route: waiting.append(route))

    with olive.page.expect_request("**/attack/**target=*"):
        olive.control("Cy").click()
    olive.control("Charge").click()
    olive.page.get_by_role("button", name="Roll").click()
    olive.page.unroute_all()

    olive.sees("Ada charges Cy")


def test_a_break_test_with_a_real_die_takes_no_typing_and_moves_no_line(phone):
    club = Club()
    table = five_against_five(club)
    olive = phone(club.owner, table.url)
    line = olive.page.locator(f"#row-{club.number('Wyatt')}")
    was = line.bounding_box()
    # The Runner's fourth box is a B.
    card = open_card(olive, "Cy")
    olive.tap("4 damage to Cy", card)
    close_card(olive)
    assert line.bounding_box() == was

    for face, told in (("1", "it fails"), ("12", "charges the nearest")):
        olive.tap("Use my die")
        olive.tap(re.compile(f"^{face}$"), olive.page.locator("#now .panel"))
        expect(olive.page.locator("#latest")).to_contain_text(told)
    expect(olive.page.locator(f"#row-{club.number('Cy')} .marker")).to_have_text("Berserk")


def test_a_television_shows_the_whole_battle(phone):
    club = Club()
    room = phone(club.gm, five_against_five(club, scenario=Scenario(objective="nest-raid")).url)
    room.page.set_viewport_size({"width": 1280, "height": 720})
    shown = room.page.locator(".model, .score, #round, #log h2").all()
    assert len(shown) == 14
    for each in shown:
        expect(each).to_be_in_viewport(ratio=0.99)
