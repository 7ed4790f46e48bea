import pytest

from tests.rules.club import ask

pytestmark = pytest.mark.urls("tests.rules.club")
GUN = "attack/?weapon=laser-revolver&armor=6"
BLADE = "attack/?weapon=+KATANA&armor=6&dice=6,5"


@pytest.mark.parametrize(
    ("query", "part"),
    [
        *(
            (f"{GUN}&dice=1+6+6&distance={typed}", {"dice_count": 3, "must_reload": True})
            for typed in ("3.5", "3,5", '4"', "4%E2%80%9D", "+8+in", "3.0001")
        ),
        (f"{GUN}&distance=0&dice=6,6,6,6&cover=0", {"needed": 6, "damage": 6}),
        (f"{GUN}&distance=.5&dice=6,6,6,6&night=1&cover=1", {"needed": 7, "damage": 0}),
        (f"{GUN}&distance=9&dice=12,11&cover=1&armor=12", {"needed": 12, "hits": 2}),
        (f"{GUN}&distance=9&dice=1,1&armor=0", {"needed": 1, "hits": 2}),
        (f"{BLADE}&cover=1&distance=", {"needed": 6, "damage": 5}),
        (f"{BLADE},6&charge=1&distance=0", {"dice_count": 3, "damage": 6}),
        ("attack/?weapon=bare-hands&armor=3&dice=3", {"damage": 1}),
        ("odds/?weapon=bare-hands&armor=0", {"damage": {"0": 0, "1": 11 / 12, "2": 1 / 12}}),
        ("track/?breed=Ducky&damage=11", {"marked": 9, "rider_damage": 3, "armor": -1}),
        ("track/?breed=ducky&damage=0&marked=4", {"break_tests": 0, "movement": -1}),
        ("skill/?skill=4&check=3", {"passed": False}),
        ("skill/?skill=12&modifier=-1&check=12", {"needed": 13, "passed": False}),
        ("break/?fear=7&check=7&panic=x", {"passed": True, "outcome": None}),
        ("break/?fear=7&check=7&courage=-1", {"passed": False, "outcome": None}),
        ("surprise/?dice=4,5&modifiers=1,0", {"tied": [1, 2], "order": []}),
        ("surprise/?sides=4&dice=4,9,4,9,1,2,3,2,5,6", {"order": [4, 2, 3, 1]}),
        ("surprise/?sides=8&dice=1,2,3,4,5,6,8,7", {"order": [7, 8, 6, 5, 4, 3, 2, 1]}),
        ("scenario/?dice=1,1,1", {"deployment": "edge", "objective": "shootout", "rounds": None}),
        ("scenario/?dice=2+2+12", {"deployment": "edge", "objective": "nest-raid", "rounds": 6}),
        ("move/?flat=1,5&rough=3&turns=1&movement=4&charge=1", {"cost": 8.5, "allowed": False}),
        ("move/?rough=4&movement=4&charge=1", {"cost": 8, "allowed": True}),
    ],
)
def test_a_battle_tool_answers(client, query, part):
    reply = ask(client, query)
    assert {key: reply[key] for key in part} == part


@pytest.mark.parametrize(
    ("query", "field"),
    [
        *(
            (f"{GUN}&dice=1,2&distance={typed}", "distance")
            for typed in ("", "12.1", "-1", "NaN", "1e1", "1/0", ".", "9" * 50, "9&night=1")
        ),
        (f"{BLADE}&distance=5", "distance"),
        ("odds/?weapon=bazooka&distance=5&armor=3", "distance"),
        (f"{GUN}&charge=1", "charge"),
        (f"{GUN}&distance=9", "dice"),
        (f"{GUN}&distance=9&dice=1,13", "dice"),
        (f"{BLADE}&cover=maybe", "cover"),
        (f"{BLADE}&armor=13", "armor"),
        (f"{BLADE}&weapon=flak-armor", "weapon"),
        ("track/?breed=ducky&marked=9&damage=1", "marked"),
        ("track/?breed=ducky&damage=-1", "damage"),
        ("track/?breed=pony&damage=1", "breed"),
        ("skill/?skill=4&check=0", "check"),
        ("break/?fear=13&check=1", "fear"),
        ("break/?fear=9&check=1&panic=13", "panic"),
        ("surprise/?sides=9&dice=1,2", "sides"),
        ("surprise/?modifiers=1&dice=1,2", "modifiers"),
        ("surprise/?modifiers=1,x&dice=1,2", "modifiers"),
        *((f"surprise/?dice={typed}", "dice") for typed in ("", "1", "1,2,3", "2,2,3")),
        *((f"scenario/?dice={typed}", "dice") for typed in ("", "1,2", "1,2,3,4", "1,2,13", "x")),
        ("move/?movement=4", "flat"),
    ],
)
def test_bad_input_is_refused_on_its_field(client, query, field):
    assert list(ask(client, query, status=400)["errors"]) == [field]


@pytest.mark.parametrize(
    "query",
    [
        f"{GUN}&distance=2&dice=x",
        "skill/?skill=4",
        "break/?fear=7",
        "surprise/?sides=8",
        "scenario/?dice=",
    ],
)
def test_rolled_dice_always_make_a_whole_answer(client, query):
    for _ in range(20):
        response = client.get(f"/tools/{query}&roll=1&format=json", follow=True)
        reply = response.json()
        assert response.status_code == 200
        assert not reply.get("tied")
        assert "outcome" not in reply or reply["passed"] != bool(reply["outcome"])


@pytest.mark.parametrize("query", [f"{GUN}&distance=99", "attack/?weapon=x", "surprise/?sides=9"])
def test_a_roll_that_cannot_be_made_rolls_nothing_and_says_why(client, query):
    address = client.get(f"/tools/{query}&roll=1").url
    assert "dice" not in address
    assert client.get(address).status_code == 400


def test_a_refused_attack_keeps_what_was_typed(client):
    page = client.get(f"/tools/{BLADE}&distance=3,5&cover=1&night=0").text
    assert 'value="katana" selected' in page
    assert 'value="3,5"' in page
    assert page.count(" checked") == 1


def test_a_rolled_scenario_is_told_with_links_to_the_clubs_own_rules(client):
    page = client.get("/club/changed/tools/scenario/?dice=1,2,1").text
    assert "/club/changed/rules/objectives/#objective-nest-raid" in page
    assert "1 for each egg" in page


def test_rules_without_scenarios_say_how_to_get_them(client):
    page = client.get("/club/bare/tools/scenario/?roll=1", follow=True)
    assert (page.status_code, "A game master can add some" in page.text) == (400, True)
