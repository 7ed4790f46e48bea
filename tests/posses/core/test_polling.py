import pytest

from tests.visitor import Visitor


@pytest.mark.parametrize("tab", ["", "shop/", "ledger/"])
def test_a_tab_is_drawn_again_for_its_own_posse_and_for_the_calendar(club, reds, blues, tab):
    def poll():
        return Visitor(club.owner).client.get(reds.url + tab, headers={"X-Seen": seen}).status_code

    seen = str(club.world.sequence)
    assert poll() == 204
    blues.buy("Cy", "club")
    assert poll() == 204
    reds.buy("Ada", "club")
    assert poll() == 200
    seen = str(club.world.sequence)
    club.wait(1)
    assert poll() == 200
