import re

import pytest

from campaigns.models import Campaign
from tests.campaigns.every_route.town import Town, filled_in
from tests.visitor import Visitor, stored
from trailboss.models import User

pytestmark = pytest.mark.database

BOTH_WAYS = pytest.mark.parametrize("htmx", [False, True], ids=["plain", "htmx"])
HUGE = "9" * 10_001
NOT_NUMBERS = ["lots", "1.5", "9" * 30, "1\x00"]
NOT_DATES = ["", "2285-02-31", "0001-01-01", "9999-12-31", "soon\x00"]
NOT_NAMES = ["", " \x00 ", "x" * 61]
NOT_CHOICES = ["", "nonesuch\x00"]


def mistakes(town):
    """For each form, each field's values that must be refused."""
    cy, blues = town.club.number("Cy"), town.blues.number
    not_ours = [cy, "-1", "9" * 30, "Ada"]
    return {
        **{label: route.wrongs for label, route in town.routes.items() if route.wrongs},
        "start campaign": {"name": NOT_NAMES, "start": NOT_DATES, "season": NOT_CHOICES},
        "found alone": {"name": NOT_NAMES, "skill_check": ["never"], "ready": ["nonesuch"]},
        "found": {
            "name": ["", "reds"],
            "leader": NOT_NAMES,
            "allegiance": ["pirate"],
            "owner": [town.club.stranger.pk, *NOT_NUMBERS],
        },
        "settings": {"name": NOT_NAMES, "was": NOT_CHOICES},
        "days": {"days": ["", "0", "-1", *NOT_NUMBERS]},
        "date": {"to": [*NOT_DATES, "2285-04-01", "2285-03-31", "2385-04-01"]},
        "edit posse": {"name": ["", "Blues"], "notes": [HUGE], "was": NOT_CHOICES},
        "owner": {"owner": [town.club.stranger.pk, "-1", "9" * 30]},
        "recruit": {"name": NOT_NAMES, "gender": [HUGE], "price": ["20", "-1"]},
        "edit member": {"name": NOT_NAMES, "notes": [HUGE], "was": NOT_CHOICES},
        "retire": {"successor": ["", *not_ours]},
        "injury": {"source": ["", cy], "choice": NOT_CHOICES},
        "rider": {"character": [0, *not_ours]},
        "sell mount": {"price": ["40"]},
        "pick": {"kind": ["", "trait"], "choice": NOT_CHOICES},
        "buy": {"character": ["", *not_ours], "kind": ["armor"], "slug": NOT_CHOICES, "price": [0]},
        "buy mount": {"character": [cy], "slug": ["unicorn"], "price": ["-40"]},
        "upgrade": {"kind": NOT_CHOICES, "price": ["1"]},
        "sell": {"price": ["12", "lots"]},
        "hand over": {"character": [0, *not_ours]},
        "adjust money": {"amount": ["", "0", *NOT_NUMBERS], "reason": ["", HUGE]},
        "adjust kills": {"amount": ["-1", "1001"], "member": ["", cy]},
        "adjust stat": {"stat": ["fear", ""], "amount": ["51"], "member": [cy]},
        "adjust wound": {"row": ["dinomount:lamed", "limp"], "on": NOT_DATES, "kind": [""]},
        "adjust cure": {"source": ["", cy], "on": ["2285-02-31", "2285-03-01"]},
        "adjust gift": {"gear": ["", "weapon:bazooka", "a:b:c"], "member": [cy]},
        "set up": {
            "posses-0": [cy, "Reds\x00"],
            "creature-dire-wolf-1": ["0", "-1", "31"],
            "date": ["", "2285-02-31"],
            "steps-0": ["6"],
            "reason-0": [""],
        },
        "edit planned battle": {"posses-1": [town.reds.number], "was": ["old"]},
        "edit started battle": {"date": ["2285-02-31"], "time": ["dusk"]},
        "result": {"side": ["", "3", "-1"], "result": NOT_CHOICES},
        "count": {"count": ["-1", "100", *NOT_NUMBERS], "step": ["2", "-1"], "was": ["7"]},
        "kill": {"victim": ["", cy, "2:unicorn", HUGE]},
        "roll": {"faces": ["", "13", "0", "-1", "3 4", "six", "3\x00", HUGE], "step": ["table"]},
        "choose": {"choice": NOT_CHOICES},
        "report": {"report": [HUGE], "was": NOT_CHOICES},
        "reward money": {"amount": ["", "-5", "0", "9" * 30], "to": [blues], "reason": [""]},
        "reward kills": {"amount": ["100"], "to": [cy]},
        "reward gear": {"gear": NOT_CHOICES},
    }


def test_every_form_that_takes_more_than_a_switch_is_tried(town):
    switches = {"invitation", "role", "out", "archive posse", "archive campaign"}
    switches |= {"waive", "ride along", "villain"}
    forms = {label for label, route in town.forms.items() if route.values}
    assert forms - switches == set(mistakes(town))


@pytest.mark.slow
@BOTH_WAYS
def test_a_mistake_gets_a_message_and_changes_nothing(town, htmx):
    gm = Visitor(town.club.gm, htmx=htmx)
    before = stored()
    for label, fields in mistakes(town).items():
        route = town.routes[label]
        for field, wrongs in fields.items():
            for wrong in wrongs:
                page = gm.post(route.url, {**route.values, field: wrong}, back=route.back)
                case = f"{label}: {field}={wrong!r:.30}"
                assert page.status in (200, 422), case
                assert page.complaint, case
                assert stored() == before, case


@BOTH_WAYS
@pytest.mark.parametrize(
    ("label", "mistake", "kept", "told"),
    [
        ("start campaign", {"start": "2285-02-31"}, "Badlands", "a day that is on the calendar"),
        ("adjust money", {"amount": "lots"}, "Luck", "Give a whole number"),
    ],
)
def test_a_refused_form_says_why_and_keeps_what_was_typed(town, htmx, label, mistake, kept, told):
    route = town.routes[label]
    page = Visitor(town.club.gm, htmx=htmx).post(route.url, route.values | mistake)
    assert told in page.complaint
    assert f'value="{kept}"' in page.html


def test_without_javascript_a_13_on_a_d12_comes_back_to_be_corrected(town):
    route = town.routes["roll"]
    page = Visitor(town.club.owner).post(route.url, route.values | {"faces": "13"}, back=route.back)
    assert '"13" is not on a D12' in page.complaint
    assert page.value("faces") == "13"


def test_a_number_in_an_address_that_belongs_to_someone_else_changes_nothing(town):
    gm, tried = Visitor(town.club.gm), 0
    before = stored()
    for label, route in town.forms.items():
        # The last number, where it names something within a posse or a battle.
        if parts := re.fullmatch(r"(/play/\d+/\w+/\d+/.*/)\d+(/\D*)", route.url):
            for number in (town.club.number("Cy"), town.foreign_gun, 0):
                page = gm.post(f"{parts[1]}{number}{parts[2]}", route.values, back=route.back)
                assert page.status == 404 or page.complaint, label
                tried += 1
    assert tried
    assert stored() == before


@BOTH_WAYS
def test_a_page_left_open_while_its_battle_was_settled_is_refused(town, htmx):
    gm, fight = Visitor(town.club.gm, htmx=htmx), town.started
    fight.result("win")
    fight.roll("Hal", (12,))
    fight.settle()
    before = stored()
    for label, route in town.forms.items():
        if route.url.startswith(fight.url) and label != "report":
            page = gm.post(route.url, route.values, back=route.back)
            assert "this one is settled" in page.complaint, label
    assert stored() == before


def test_nonsense_in_an_address_is_browsed_as_if_it_were_not_there(town):
    gm = Visitor(town.club.gm)
    names = ["page", "month", "buyer", "aisle", "sort", "q", "posse", "member", "kind", "battle"]
    pages = ["campaign posses/", "campaign calendar/", "campaign battles/", "campaign journal/"]
    for label in [*pages, "ledger", "character", "shop", "adjust kills"]:
        for nonsense in ("-1", "9" * 30, "\x00", "9999-12"):
            page = gm.get(town.routes[label].url, **dict.fromkeys(names, nonsense))
            assert page.status == 200, (label, nonsense)


@pytest.mark.parametrize("back", ["//elsewhere.invalid/", "javascript:go()", "/\n/"])
def test_a_form_leads_back_only_to_a_page_of_ours(club, reds, back):
    response = Visitor(club.owner).send(f"{reds.member_url('Bo')}lead/", back=back)
    assert response["Location"] == reds.url


@pytest.mark.slow
def test_markup_in_names_stays_text(db, undone):
    mark = '"><xmp>'
    town = Town(mark)
    User.objects.filter(pk=town.club.owner.pk).update(username=f"Olive{mark}")
    gm = Visitor(town.club.gm)
    sent = {label: filled_in(route, gm) for label, route in town.forms.items()}
    for label, route in town.forms.items():
        typed = dict.fromkeys(("name", "notes", "reason", "reason-0", "report"), mark)
        with undone():
            assert "<xmp" not in gm.post(route.url, sent[label] | typed, back=route.back).html, (
                label
            )
    Campaign.objects.update(name=mark)
    for label, route in town.routes.items():
        assert route.download or "<xmp" not in gm.get(route.url).html, label
    assert "<xmp" not in gm.post(town.routes["settle"].url).html
    assert f"Ada{mark}" in gm.get(town.reds.url).text
