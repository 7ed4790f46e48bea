import pytest

from tests.campaigns.every_route.town import filled_in
from tests.visitor import Visitor, fresh_key, stored

pytestmark = pytest.mark.database


@pytest.mark.slow
def test_every_form_goes_through_once_however_often_it_is_sent(town, undone):
    gm = Visitor(town.club.gm, htmx=True)
    for label, route in town.forms.items():
        if route.final:
            continue
        with undone():
            values, sending = filled_in(route, gm), {"back": route.back, "once": fresh_key()}
            first = gm.post(route.url, values, **sending)
            after = stored()
            second = gm.post(route.url, values, **sending)
            assert (first.status, first.complaint) == (200, ""), label
            assert (second.status, second.complaint, second.path) == (200, "", first.path), label
            # A report is a draft with no key, and saving it again only wakes the polls.
            assert stored() == after or label == "report", label
            assert town.club.audit() == [], label


def test_no_form_but_a_draft_goes_through_without_a_key(town):
    gm = Visitor(town.club.gm)
    before = stored()
    for label, route in town.forms.items():
        if label != "report":
            page = gm.post(route.url, filled_in(route, gm) | {"once": ""}, back=route.back)
            assert page.complaint, label
    assert stored() == before


def test_other_values_under_a_used_key_are_held_for_confirmation(club, reds):
    owner, url, key = Visitor(club.owner), f"{reds.url}recruit/", fresh_key()
    owner.post(url, {"name": "Eli"}, once=key)
    held = owner.post(url, {"name": "Fay"}, once=key)
    assert "send it again if you mean it" in held.complaint
    assert reds.cash == 80
    owner.post(url, {"name": held.value("name")}, once=held.value("once"))
    assert [each.name for each in reds.card.characters] == ["Ada", "Bo", "Eli", "Fay"]


def test_a_refusal_spends_no_key(club, reds):
    owner, url, key = Visitor(club.owner), f"{reds.url}recruit/", fresh_key()
    reds.grant(-100)
    assert "Needs $20 more" in owner.post(url, {"name": "Eli"}, once=key).complaint
    reds.grant(20)
    assert not owner.post(url, {"name": "Fay"}, once=key).complaint
    assert reds.cash == 0


@pytest.mark.parametrize(
    "label", ["settings", "edit posse", "edit member", "edit planned battle", "report"]
)
def test_a_stale_edit_is_refused_and_kept_and_can_be_sent_again(town, label):
    gm, route = Visitor(town.club.gm), town.routes[label]
    field = "report" if label == "report" else "name"
    assert not gm.post(route.url, route.values, back=route.back).complaint
    before, mine = stored(), route.values | {field: "My own words"}
    page = gm.post(route.url, mine, back=route.back)
    assert "Someone changed this meanwhile" in page.complaint
    assert "My own words" in page.html
    assert stored() == before
    assert not gm.post(route.url, mine | {"was": page.value("was")}).complaint
    assert stored() != before


@pytest.mark.parametrize(
    ("label", "other"), [("result", {"result": "loss"}), ("count", {"count": 5})]
)
def test_two_players_do_not_overwrite_one_line_of_a_sheet(town, label, other):
    route = town.routes[label]
    Visitor(town.club.gm).post(route.url, route.values, back=route.back)
    owner = Visitor(town.club.owner, htmx=True)
    assert not owner.post(route.url, route.values, back=route.back).complaint
    page = owner.post(route.url, route.values | other, back=route.back)
    assert "Someone changed this meanwhile" in page.complaint
