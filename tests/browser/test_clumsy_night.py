"""From sign-up to a settled battle on two phones, with every tap doubled and Back at each step."""

import pytest

from campaigns.frontier.audit import audit_world
from campaigns.models import Battle, Membership
from posses.core.loading import load_card
from posses.models import JournalEntry, Posse, World


def sign_up(person, name, then):
    person.step("^Sign up", then="Password")
    person.fill("^Name", name)
    person.fill("^Password", "rawhide-2285")
    person.step("^Sign up", then=then)


def found_and_arm(person, posse, leader):
    person.step("^Found a posse", then="Name of the posse")
    person.fill("Name of the posse", posse)
    person.fill("Name of its Leader", leader)
    person.step("^Found it", then="Cash $100")
    person.step("^Shop$", then="Buying for")
    person.step("^Buy .*Laser Revolver$", then="Cash $90")


def play_a_night(marge, bo, address):
    marge.open(address)
    sign_up(marge, "Marge", then="Howdy, Marge")
    marge.step("Start a campaign", then="Name of the campaign")
    marge.fill("Name of the campaign", "Dust and Bones")
    marge.step("^Start it", then="Invite")
    marge.step("Invite players", then="Invitation")
    # The link may name this computer's address on the network.
    token = marge.ask("valueOf", "link").split("/", 3)[3]

    bo.open(f"{address}/{token}")
    sign_up(bo, "Bo", then="Join the campaign")
    bo.step("Join the campaign", then="Found a posse")
    found_and_arm(bo, "Blues", "Cy")

    marge.step("Posses", within="header", then="Blues")
    found_and_arm(marge, "Reds", "Ada")
    marge.tap("^Carrying")
    marge.step("^Laser Revolver", within="#carrying", then="Upgrades")
    marge.step(r"^Buy \$2:", then="Cash $88")

    marge.step("Battles", within="header", then="New battle")
    marge.step("New battle", then="Side 1")
    marge.tap("^Reds", within="#side-1")
    marge.tap("^Blues", within="#side-2")
    marge.sees("no underdog")
    marge.step("Start now", then="Open the table")
    marge.step("Open the table", then="Surprise")
    marge.fill("One D12 for each side", "11.2")
    marge.step("^Use my dice", then="goes first")

    bo.step("Battles", within="header", then="started")
    bo.step("started", then="Open the table")
    bo.step("Open the table", then="goes first")
    bo.step("Next round", then="Round 2")

    marge.sees("Round 2")
    marge.step("^Attack with Ada", then="Ada attacks")
    marge.tap("^Cy")
    marge.tap("^Short")
    marge.sees("Roll 4 D12")
    marge.step("^8 hits", then="a kill for Ada")

    bo.sees("a kill for Ada")
    bo.step("End the battle", then="Took out Cy")
    bo.fill("The D12 for Cy", "12")
    bo.step("^Use my dice", then="or more: unharmed")

    marge.tap("Reds.*Blues", within="h1")
    marge.step("Record the result", then="or more: unharmed")
    marge.step("Preview and settle", then="Nothing is changed yet")
    marge.tap("Preview and settle")
    marge.step("^Settle the battle", then="Reds earned $18")
    bo.sees("Blues earned $5")


@pytest.mark.parametrize("engine", ["chromium", "webkit"])
def test_the_books_are_right_after_a_clumsy_night(handset, engine, live_server):
    play_a_night(handset(engine), handset(engine), live_server.url)

    # Each began with $100 and bought a $10 gun, and Reds a $2 upgrade. Fighting pays $5, a win
    # $10 and a kill $3.
    cash = {posse.name: load_card(posse).cash for posse in Posse.objects.all()}
    assert cash == {"Reds": 100 - 10 - 2 + 5 + 10 + 3, "Blues": 100 - 10 + 5}
    assert Posse.objects.count() == Membership.objects.count() == 2
    battle = Battle.objects.get()
    assert battle.status == "settled"
    kinds = [event.data["kind"] for event in battle.events.filter(void=False)]
    assert kinds == ["surprise", "round", "counted", "end"]
    told = [entry.text for entry in JournalEntry.objects.all()]
    assert len(told) == len(set(told))
    assert audit_world(World.objects.get().pk) == []
