import re
from html import unescape

import pytest
from django.utils.html import strip_tags

from rules.engine.scenarios import Scenario, from_showdown
from tests.rules.making import RULES


@pytest.fixture
def page(client, club):
    def opened(fight, user=None):
        client.force_login(user or club.seat().user)
        return client.get(f"{fight.url}briefing/").text.partition("<main")[2]

    return opened


def words(html):
    return " ".join(unescape(strip_tags(html.replace("</li>", " "))).split())


def zones(html):
    return sorted(set(re.findall(r'class="zone zone-(\d)"', html)))


def test_it_tells_the_story_the_limit_the_score_and_the_features(club, reds, blues, page):
    scenario = Scenario("crossroads", "hold-the-well", ("sundown", "scavengers"))
    html = page(club.set_up(reds, blues, scenario=scenario, start=False))
    text = words(html)
    for told in (
        "The only sweet water",
        "7 rounds, and one more on 7+",
        "W Well",
        "opposite corners",
        "Rounds held: 1 point and $1 each, 8 in all.",
        "It is Night.",
        "On nobody's side: Compy Swarm x2.",
        "at most $8",
    ):
        assert told in text
    assert text.index("Scavengers, from round 2") < text.index("Sundown, from round 4")
    assert zones(html) == ["1", "2"]


def test_with_no_scenario_it_is_edge_and_shootout(club, reds, blues, page):
    text = words(page(club.set_up(reds, blues)))
    assert all(told in text for told in ("No round limit", "last side standing", 'within 8"'))


def test_each_side_is_told_its_role(club, reds, blues, page):
    fight = club.set_up(reds, blues, scenario=Scenario(objective="noon-stage", role_side=1))
    assert "1 Reds (Robbers) 2 Blues (Guards)" in words(page(fight))


def test_a_third_side_brings_camps_unless_it_is_the_showdowns_own(club, reds, blues, page):
    lizard = {"giant-lizard": 1}
    crowd = page(club.set_up(reds, blues, lizard, start=False))
    assert (zones(crowd), "own camp" in crowd) == (["1", "2", "3"], True)
    egg_money = from_showdown(RULES, "egg-money")
    own = page(club.set_up(reds, blues, lizard, scenario=egg_money, start=False))
    assert (zones(own), "own camp" in own) == (["1", "2"], False)
    assert "The opposition: Giant Lizard." in words(own)


def test_a_player_sees_only_their_own_private_objective(club, reds, blues, page):
    fight = club.set_up(reds, blues, scenario=Scenario(private=True))
    mine, theirs = (RULES.private_objectives[e.private_objective] for e in fight.lineup.outings)
    text = words(page(fight, fight.lineup.posses[0].owner))
    assert (mine.text in text, theirs.name in text) == (True, False)


def test_a_battle_at_night_says_so(club, reds, blues, page):
    assert "no shots at Long range" in page(club.set_up(reds, blues, night=True, start=False))
    assert "no shots at Long range" not in page(club.set_up(reds, blues, start=False))
