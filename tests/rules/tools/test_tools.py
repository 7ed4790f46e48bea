from urllib.parse import parse_qs, urlsplit

import pytest

from rules.tools.registry import TOOLS
from tests.rules.club import ask

pytestmark = pytest.mark.urls("tests.rules.club")
HURT = "injury/?entity=member&check=1"
UNHARMED = {"outcome": "unharmed", "result": None, "location": None, "choices": []}
LIMP = {"outcome": "wound", "result": "limp", "location": "legs", "choices": []}


@pytest.mark.parametrize("tool", TOOLS)
def test_a_bare_visit_shows_an_empty_form_and_a_bare_call_is_refused(client, tool):
    page = client.get(f"/tools/{tool}/")
    assert (page.status_code, "errorlist" in page.text) == (200, False)
    assert f'method="get" action="/tools/{tool}/" hx-get="/tools/{tool}/"' in page.text
    assert client.get(f"/tools/{tool}/?format=json").status_code == 400


@pytest.mark.parametrize(
    ("query", "reply"),
    [
        ("injury/?entity=member&check=8", UNHARMED),
        ("injury/?entity=LEADER&check=6", UNHARMED),
        ("injury/?entity=dinomount&check=7&dice=13,nonsense", UNHARMED),
        (f"{HURT}&dice=4,4,4", LIMP),
        (f"{HURT}&dice=+4+4,+4&wounds=queasy,rattled", LIMP),
        (f"{HURT}&dice=4,4,4&wounds=LIMP", LIMP | {"outcome": "injury", "choices": ["limp"]}),
        (
            f"{HURT}&dice=4,4,4&wounds=queasy&wounds=crushed-foot",
            LIMP | {"outcome": "injury", "choices": ["limp", "crushed-foot"]},
        ),
        ("injury/?entity=dinomount&check=6&dice=4,4,4", LIMP | {"result": "split-claw"}),
        ("level/?kills=0", {"level": 1, "hp": 0, "skill": 0, "stat_picks": 0, "trait_picks": 1}),
        ("level/?kills=59", {"level": 6, "hp": 5, "skill": 3, "stat_picks": 2, "trait_picks": 4}),
        (
            "underdog/?rating=$100&opponent=179",
            {"steps": 3, "rerolls": 6, "pay": 9, "surprise": 1, "bonus_kills": 1},
        ),
        (
            "underdog/?rating=200&opponent=0",
            {"steps": 0, "rerolls": 0, "pay": 0, "surprise": 0, "bonus_kills": 0},
        ),
        ("carry/?weapons=Bazooka+bazooka&level=5", {"load": 8, "allowed": True, "problems": []}),
        ("carry/?weapons=katana;katana&level=2", {"load": 4, "allowed": True, "problems": []}),
        ("carry/?weapons=&level=1", {"load": 0, "allowed": True, "problems": []}),
    ],
)
def test_a_tool_answers_by_the_default_rules(client, query, reply):
    assert ask(client, query) == reply


def test_the_carry_tool_gives_every_problem_once(client):
    assert ask(client, "carry/?weapons=bazooka,bazooka,laser-revolver&level=4") == {
        "load": 9,
        "allowed": False,
        "problems": ["Too much to carry: the load is 9 of 8.", "Bazooka needs level 5."],
    }


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("injury/?entity=horse&check=9&wounds=limp", "entity"),
        ("injury/?check=9", "entity"),
        ("injury/?entity=member&check=13", "check"),
        ("injury/?entity=member&check=0", "check"),
        (HURT, "dice"),
        (f"{HURT}&dice=1,2", "dice"),
        (f"{HURT}&dice=1,2,3,4", "dice"),
        (f"{HURT}&dice=1,2,13", "dice"),
        (f"{HURT}&dice=1,2,-3", "dice"),
        (f"{HURT}&dice=1,2,3&wounds=lamed", "wounds"),
        (f"{HURT}&dice=1,2,3&wounds=hangnail", "wounds"),
        (f"{HURT}&dice=1,2,3&wounds=limp,crushed-foot", "wounds"),
        ("injury/?entity=dinomount&check=12&wounds=limp", "wounds"),
        ("carry/?weapons=flak-armor&level=1", "weapons"),
        ("carry/?weapons=%00&level=1", "weapons"),
        pytest.param(f"carry/?weapons={'club,' * 500}&level=1", "weapons", id="500 weapons"),
        ("carry/?weapons=club&level=0", "level"),
    ],
)
def test_bad_input_gets_400_and_a_message_on_its_field(client, query, field):
    ((faulty, messages),) = ask(client, query, status=400)["errors"].items()
    assert faulty == field
    assert messages
    assert all(message.endswith(".") for message in messages)


@pytest.mark.parametrize(
    "typed", ["", "-1", "ten", "1.5", "1e3", "NaN", "%00", pytest.param("9" * 5000, id="huge")]
)
@pytest.mark.parametrize(
    "query",
    [
        "level/?x&kills",
        "underdog/?opponent=1&rating",
        "underdog/?rating=1&opponent",
        "carry/?x&level",
        "injury/?entity=member&check",
    ],
)
def test_a_number_must_be_whole_and_within_reason(client, query, typed):
    errors = ask(client, f"{query}={typed}", status=400)["errors"]
    assert "whole number" in errors[query.rpartition("&")[2]][0]


def test_a_refused_page_says_why_and_keeps_what_was_typed(client):
    page = client.get(f"/tools/{HURT}&dice=1+2&wounds=limp").text
    assert "This roll takes 3 dice, and you gave 2." in page
    assert 'value="1 2"' in page
    assert 'value="limp" checked' in page


@pytest.mark.parametrize(("face", "dice"), [(4, ["4 4 4"]), (8, None)])
def test_rolled_faces_go_into_the_address(client, monkeypatch, face, dice):
    monkeypatch.setattr("rules.tools.injury.roll", lambda count: (face,) * count)
    address = client.get("/tools/injury/?entity=member&check=x&wounds=limp&roll=1").url
    query = parse_qs(urlsplit(address).query)
    assert query.pop("dice", None) == dice
    assert query == {"entity": ["member"], "check": [str(face)], "wounds": ["limp"]}
    assert client.get(address).status_code == 200


def test_a_roll_from_htmx_changes_the_address_too(client):
    response = client.get("/club/bare/tools/injury/?roll=1", headers={"HX-Request": "true"})
    assert response["HX-Redirect"].startswith("/club/bare/tools/injury/?check=")


def test_a_campaigns_tools_run_its_own_rules(client):
    club = "/club/changed/"
    assert ask(client, "level/?kills=14", club)["level"] == 3
    assert ask(client, "level/?kills=500", club)["level"] == 4
    assert ask(client, "underdog/?rating=0&opponent=100", club)["steps"] == 2
    assert not ask(client, "carry/?weapons=katana,katana&level=2", club)["allowed"]
    assert "level" in ask(client, "carry/?level=5", club, status=400)["errors"]


def test_a_retired_row_can_be_held_and_not_rolled(client):
    query = "injury/?entity=member&check=11&dice=4,4,4&wounds=limp"
    assert ask(client, query, "/club/changed/")["choices"] == ["wrenched-knee", "limp"]
