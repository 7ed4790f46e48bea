"""Riding alone from sign-up, and a fight over a claim, on phones."""

import re

from playwright.sync_api import expect

from campaigns.map.services import open_map
from campaigns.models.frontier import Claim
from tests.campaigns.battles.table.test_orders import face_for
from tests.campaigns.frontier.riding import hand, holder, posted, take
from tests.club import Club


def test_from_sign_up_to_a_first_job_on_the_table(phone):
    ann = phone(None, "/")
    ann.tap("Ride alone")
    ann.fill("Name", "Ann")
    ann.fill("Password", "a long ride west")
    ann.tap("Sign up", ann.page.locator("main"))
    ann.tap("Dry Gulch Regulars")
    ann.sees("$40 still owed on the ranch")
    ann.tap("Take the job")
    ann.tap("Start the battle")
    ann.sees("Surprise")
    assert ann.taps == 7


def test_a_creatures_turn_is_a_tap_and_an_answer(phone, monkeypatch):
    club = Club()
    reds = club.found("Reds", club.owner, "Ada")
    fight = take(reds, posted(club))
    fight.start()
    face = face_for(fight, "hunter", tactic="charge")
    monkeypatch.setattr("rules.engine.dice.roll", lambda count, rng=None: (face,) * count)
    olive = phone(club.owner, f"{fight.url}table/")
    olive.tap("Roll the order of")
    olive.sees("Go straight for Ada")
    expect(olive.control("It charged")).to_be_in_viewport()
    olive.tap("It charged")
    olive.sees(re.compile("charges Ada"))
    assert olive.taps == 2


def test_a_place_on_the_map_is_set_out_for_in_one_tap(phone):
    club = Club()
    club.found("Reds", club.owner, "Ada")
    open_map(club.seat(), "yellowstone")
    olive = phone(club.owner, f"{club.url}map/?at=Cody")
    olive.tap("Set out")
    olive.is_told("for Cody. It is due on")


def test_a_claim_changes_hands_and_the_loser_spends_two_actions(phone):
    club = Club()
    reds, _ = club.found("Reds", club.gm, "Ada"), club.found("Blues", club.other, "Cy")
    claim = Claim.objects.first()
    hand(reds, claim)
    otis, marshal = phone(club.other, club.url), phone(club.gm, club.url)
    otis.go("Frontier")
    otis.tap("Claims")
    otis.tap(claim.name)
    otis.fill("A taunt, if you like", "Pack your things")
    otis.tap("Challenge them for it")
    otis.sees("waiting for its answer")
    marshal.open(club.url)
    marshal.sees("Pack your things")
    marshal.tap("Accept")
    marshal.sees(f"Blues takes {claim.name} from Reds with a win")
    marshal.tap("Start the battle")
    marshal.tap("Record the result")
    marshal.tap("Won", marshal.section("Blues"))
    marshal.tap("Preview and settle")
    marshal.sees(f"Blues now holds {claim.name}, in place of Reds")
    marshal.tap("Settle the battle")
    marshal.tap("Spend them")
    marshal.tap("Use my die", marshal.page.locator("#action-work"))
    marshal.tap("10", marshal.page.locator("#action-work"))
    marshal.sees("It brings in $6")
    marshal.tap("Scout: spend an action")
    marshal.sees("You get more downtime after the next battle")
    assert (holder(club, claim), club.audit()) == ("Blues", [])
