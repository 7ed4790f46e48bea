import pytest

from tests.visitor import Visitor, fresh_key, stored

pytestmark = pytest.mark.database


@pytest.mark.parametrize("htmx", [False, True])
@pytest.mark.parametrize(
    ("label", "who"), [("part", "owner"), ("delete posse", "owner"), ("delete campaign", "gm")]
)
def test_a_form_that_takes_its_own_address_away_answers_a_second_tap(town, label, who, htmx):
    visitor, route, key = (
        Visitor(getattr(town.club, who), htmx=htmx),
        town.routes[label],
        fresh_key(),
    )
    first = visitor.post(route.url, route.values, once=key)
    after = stored()
    second = visitor.post(route.url, route.values, once=key)
    assert (second.status, second.path) == (200, first.path)
    assert "Already done" in second.text
    assert stored() == after
    assert visitor.post(route.url, route.values).status == 404
    assert visitor.get(route.url).status == 404
    assert Visitor(town.club.stranger).post(route.url, route.values, once=key).status == 404


def test_two_game_masters_do_not_hand_one_posse_over_each_other(club, reds):
    gm, url = Visitor(club.gm), f"{reds.url}owner/"
    was = gm.get(url).value("was")
    gm.post(url, {"owner": club.other.pk, "was": was})
    late = gm.post(url, {"owner": "", "was": was})
    assert "Someone changed this meanwhile: Reds is run by Otis." in late.complaint
    assert reds.card.posse.owner == club.other
    gm.post(url, {"owner": "", "was": late.value("was")})
    assert reds.card.posse.owner is None
