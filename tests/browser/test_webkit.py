"""Safari's engine over plain HTTP, which is what an iPhone has on a club's Wi-Fi."""

import pytest

from tests.club import Club


@pytest.fixture
def reds(transactional_db):
    club = Club()
    club.owner.set_password("rawhide-2285")
    club.owner.save()
    return club.found("Reds", club.owner, "Ada")


@pytest.fixture
def olive(handset, live_server, reds):
    olive = handset("webkit")
    olive.open(f"{live_server.url}{reds.url}")
    olive.fill("^Name", "Olive")
    olive.fill("^Password", "rawhide-2285")
    olive.tap("^Sign in")
    olive.sees("Cash $100")
    return olive


def test_back_shows_the_present_with_buttons_that_work(olive, reds):
    olive.tap("^Shop$")
    olive.tap("^Buy .*Laser Revolver$")
    olive.sees("Cash $90")
    olive.go(-1)
    olive.sees("Cash $90")

    olive.tap("^Recruit")
    olive.fill("^Name", "Kid")
    olive.tap("^Recruit for free")
    olive.sees("Kid")
    olive.go(-1)
    olive.fill("^Name", "Pike")
    olive.tap(r"^Recruit for \$20")
    olive.sees("Cash $70")
    assert [each.name for each in reds.card.characters] == ["Ada", "Kid", "Pike"]


def test_back_shows_nothing_private_after_signing_out(olive):
    olive.tap("^Olive", within="header")
    olive.tap("^Sign out")
    olive.sees("Sign in")
    for _ in ("the account", "the posse"):
        olive.go(-1)
        shown = olive.ask("text")
        assert "Password" in shown
        assert "Olive" not in shown
        assert "Ada" not in shown


def test_the_page_stays_put_when_something_above_the_finger_grows(olive, live_server, reds):
    gun = reds.buy("Ada", "laser-revolver")
    olive.open(f"{live_server.url}{reds.url}items/{gun}/")
    before = olive.ask("spotOf", r"^Buy \$2:", "main")
    olive.tap(r"^Buy \$2:")
    olive.sees("Refund upgrade")
    assert olive.ask("spotOf", r"^Buy \$2:", "main") == pytest.approx(before, abs=12)
    assert reds.card.cash == 100 - 10 - 2
