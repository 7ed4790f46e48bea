"""Opposition and downtime, and their tools."""

import pytest

from rules.engine.jobs import filled_in
from rules.engine.opposition import rating_of_band, sized
from tests.rules.making import RULES


def test_there_are_twelve_of_each():
    assert [len(each) for each in (RULES.bands, RULES.job_kinds, RULES.claim_kinds)] == [12] * 3


@pytest.mark.slow
@pytest.mark.parametrize("band", RULES.bands)
def test_a_band_comes_within_15_percent_of_any_budget(band):
    for budget in (*range(60, 300), *range(300, 1001, 50)):
        assert abs(rating_of_band(RULES, sized(RULES, band, budget)) - budget) <= 0.15 * budget
    assert sized(RULES, band, 0)


def test_a_notice_is_filled_in_once_and_keeps_other_braces():
    assert (
        filled_in("{Foes} at {place} {x} {", foes="the {place}", place="B")
        == "The {place} at B {x} {"
    )


@pytest.mark.parametrize(("threat", "budget"), [("easy", 120), ("Fair", 200), ("deadly", 280)])
def test_the_opposition_tool(client, threat, budget):
    reply = client.get(f"/tools/opposition/?rating=200&threat={threat}&check=12&format=json").json()
    assert (reply["budget"], reply["rating"]) == (budget, rating_of_band(RULES, reply["creatures"]))
    assert reply["band"] == list(RULES.bands)[11]


@pytest.mark.parametrize(
    ("query", "gives"),
    [
        ("work&check=9", {"money": 4}),
        ("cards&check=5&stake=4", {"money": -4}),
        ("cards&check=12&stake=10", {"money": 30}),
        ("drill&check=4", {"kills": 1}),
        ("scout", {"surprise": 2, "rerolls": 1}),
        ("doctor", {"money": -3}),
    ],
)
def test_the_downtime_tool(client, query, gives):
    nothing = {"money": 0, "kills": 0, "surprise": 0, "rerolls": 0}
    assert client.get(f"/tools/downtime/?action={query}&format=json").json() == nothing | gives


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("work", "check"),
        ("cards&check=3", "stake"),
        ("cards&check=3&stake=11", "stake"),
        ("nap", "action"),
    ],
)
def test_the_downtime_tool_names_what_is_wrong(client, query, field):
    reply = client.get(f"/tools/downtime/?action={query}&format=json")
    assert (reply.status_code, list(reply.json()["errors"])) == (400, [field])
