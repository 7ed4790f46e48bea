"""A club's nights, from the invitation to the shared gazette."""

import io
import re

from playwright.sync_api import expect
from pypdf import PdfReader

from campaigns.front.gazette import services as gazette
from campaigns.models.nights import ACCOUNT_LENGTH, EDITORIAL_LENGTH
from tests.campaigns.seasons.nights import Night, posses
from tests.club import LIMP, Club
from trailboss.models import User


def test_a_club_of_five_goes_through_two_nights(phone):
    club, players = Club(), []
    for name in ("Ann", "Ben", "Cal", "Dot", "Eve"):
        user = User.objects.create_user(name)
        player = phone(user, f"/join/{club.campaign.invitation}/")
        player.tap("Join")
        club.found(f"{name}'s Gang", user, f"Big {name}")
        players.append(player)
    marshal = phone(club.gm, club.url)
    marshal.tap("Set a game night")
    marshal.fill("Place", "The barn")
    marshal.tap("Weekly")
    marshal.tap("Set it")
    for number, late in ((1, None), (2, players[-1])):
        for player in players:
            player.open(club.url)
            player.tap("I can't come" if player is late else "I'm coming")
        marshal.open(club.url)
        marshal.tap("Pair them up" if number == 1 else "19:00")
        if late:
            marshal.tap("Pair them up")
        marshal.sees("Never met.")
        marshal.tap("Plan the battles")
        if late:
            late.open(club.url)
            late.tap("I'm here after all")
            marshal.tap("Find a table for Eve's Gang")
            marshal.tap("Takes a draw's points")
            marshal.tap("Plan the battles")
        marshal.tap("Start the battles")
        for player in players[: 4 if late else 5]:
            player.open(club.url)
            player.tap(re.compile("You (fight|take on)"))
            player.tap("Record the result")
            player.tap("Won")
        marshal.tap(f"Settle {2 if late else 3} battles")
        marshal.tap("Settle as shown")
        marshal.tap("End the night")
        marshal.wait_out_double_tap()
        marshal.tap("End the night")
        marshal.sees(f"No. {number}")
    marshal.tap("Make a link")
    reader = phone(None, marshal.field("Its link").input_value())
    reader.sees("draw's points")
    players[0].open(club.url)
    players[0].sees("Since your last visit")
    assert club.audit() == []


def test_a_night_of_eight_takes_the_game_master_ten_taps_and_its_gazette_prints_on_a_page(phone):
    club = Club()
    bands = posses(club, 8)
    night, marshal = Night(club, *bands), phone(club.gm, club.url)
    marshal.tap("Pair them up")
    marshal.tap("Plan the battles")
    marshal.tap("Print the pack")
    expect(marshal.page.get_by_role("heading", name="Result slip")).to_have_count(4)
    marshal.page.go_back()
    marshal.wait_out_double_tap()
    marshal.tap("Start the battles")
    for fight in night.fights:
        winner, loser = (each.fighters[0].name for each in fight.lineup.lineup_posses)
        fight.result("win")
        fight.kill(winner, loser)
        fight.roll(loser, LIMP)
    marshal.tap("Settle 4 battles")
    marshal.tap("Settle as shown")
    marshal.tap("End the night")
    marshal.wait_out_double_tap()
    marshal.tap("A week")
    marshal.tap("End the night")
    marshal.tap("Make a link")
    assert (marshal.taps, club.world.date.day) == (10, 8)

    gazette.edit(club.seat(), night.number, ("Hear me out. " * 99)[:EDITORIAL_LENGTH])
    for fight in night.fights:
        for posse in fight.lineup.posses:
            gazette.tell(
                club.seat(), posse, fight.number, ("It was the sun. " * 40)[:ACCOUNT_LENGTH]
            )
    for url in (night.gazette, f"{bands[0].member_url('Boss 0')}wanted/"):
        marshal.open(url)
        assert len(PdfReader(io.BytesIO(marshal.page.pdf(format="Letter"))).pages) == 1
