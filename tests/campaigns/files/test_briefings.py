"""The scenario on paper, in shared text and in the list of battles."""

import csv
from io import StringIO

import pytest

from campaigns.battles.aftermath import tallying
from campaigns.files.paper.document import TICK
from rules.engine.scenarios import Scenario, from_showdown
from tests.campaigns.files.test_paper import SIZES, pages
from tests.visitor import Visitor

RAID = Scenario("edge", "nest-raid", ("dust-storm",), private=True)


def test_a_pack_opens_with_the_briefing(club, reds, blues, django_assert_max_num_queries):
    fight = club.set_up(reds, blues, scenario=RAID)
    briefing, _, _, slip, _ = pages(club, f"{fight.url}print/")
    [alone] = pages(club, f"{fight.url}print/briefing/")
    assert briefing.partition("The story")[2] == alone.partition("The story")[2] != ""
    rules = club.world.rules
    for words in ("6 rounds", "Dust Storm", "round 3", "$2", "$8", "left off this page"):
        assert words in briefing
    for text in (rules.objectives["nest-raid"].story, rules.deployments["edge"].text):
        assert text in briefing
    # Either side may carry off all five eggs.
    assert briefing.count(TICK) == 10
    assert slip.count("Eggs ___") == 2
    assert "Private objective of Blues" in slip
    client = Visitor(club.other).client
    with django_assert_max_num_queries(20):
        assert "<svg" in client.get(f"{fight.url}print/briefing/").text


def test_a_role_has_boxes_only_for_its_own_tallies(club, reds, blues):
    fight = club.set_up(reds, blues, scenario=Scenario(objective="barn-burning", role_side=1))
    [briefing] = pages(club, f"{fight.url}print/briefing/")
    assert "1 Reds (Raiders)" in briefing
    assert f"Reds - {TICK} {TICK} {TICK} Blues {TICK} {TICK} {TICK} -" in briefing


@pytest.mark.slow
def test_every_briefing_fits_one_page(club, reds, blues):
    rules = club.world.rules
    wordiest = max(rules.features, key=lambda slug: len(rules.features[slug].text))
    every = [Scenario("pincer", slug, (wordiest,), private=True) for slug in rules.objectives]
    every += [from_showdown(rules, slug, private=True) for slug in rules.showdowns]
    for scenario in every:
        fight = club.set_up(reds, blues, start=False, scenario=scenario)
        for size in SIZES:
            assert len(pages(club, f"{fight.url}print/briefing/", size)) == 1, scenario
    crowd = [club.found(f"Posse {n}", club.owner, f"Leader {n}") for n in range(8)]
    finale = from_showdown(rules, "last-law-in-yellowstone", private=True)
    fight = club.set_up(*crowd, start=False, scenario=finale)
    [briefing] = pages(club, f"{fight.url}print/briefing/", "letter")
    assert "8 Posse 7" in briefing


def test_a_shared_report_and_the_battle_list_give_the_score(club, reds, blues):
    fight = club.set_up(reds, blues, scenario=Scenario(objective="nest-raid"))
    for side, eggs in enumerate([3, 1]):
        tallying.record_tally(club.seat(), fight.number, side, "eggs", count=eggs)
    fight.settle()
    client = Visitor(club.other).client
    assert "Scored 3 points (Eggs: 3)." in client.get(f"{fight.url}share/").text
    rows = csv.DictReader(StringIO(client.get(f"{club.url}sheets/battles.csv").getvalue().decode()))
    assert [(row["Who"], row["Result"], row["Scenario"], row["Score"]) for row in rows] == [
        ("Reds", "Won", "Nest Raid", "3"),
        ("Blues", "Lost", "Nest Raid", "1"),
    ]
