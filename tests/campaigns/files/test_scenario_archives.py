import json

import pytest

from campaigns.battles.aftermath import tallying
from campaigns.files.archives.exporting import archive_of, as_file
from campaigns.files.archives.importing import import_archive
from campaigns.files.archives.one_posse import archive_of_posse
from posses.core.loading import load_cards
from rules.engine.scenarios import Roll, Scenario
from tests.campaigns.files.test_archives import assert_pages_open, round_trip
from tests.club import refused

RAID = Scenario("edge", "nest-raid", private=True, rolls=(Roll("objective", (2,)),))


@pytest.fixture
def raid(club, reds, blues):
    """Unsettled. The Reds have three eggs, and Ada has met their private objective."""
    fight, seat = club.set_up(reds, blues, scenario=RAID), club.seat()
    for side, eggs in enumerate([3, 2]):
        tallying.record_tally(seat, fight.number, side, "eggs", count=eggs)
    tallying.reveal(seat, fight.number)
    tallying.record_private(seat, fight.number, reds.posse.number, club.number("Ada"))
    tallying.record_private(seat, fight.number, blues.posse.number, 0)
    return fight


@pytest.mark.slow
def test_a_scenario_comes_back_the_same_at_every_stage(club, reds, raid):
    for step in (lambda: None, raid.settle, raid.correct):
        step()
        assert_pages_open(round_trip(as_file(archive_of(club.world_id)), club.gm), club.gm)
        alone = round_trip(as_file(archive_of_posse(reds.posse)), club.gm)
        assert_pages_open(alone, club.gm)
        assert [card.cash for card in load_cards(world=alone.pk)] == [reds.cash]


@pytest.mark.slow
def test_an_impossible_scenario_is_refused_with_its_reason(club, raid):
    raid.settle()
    whole = as_file(archive_of(club.world_id))
    misrolled = {"objective": "nest-raid", "rolls": [{"part": "objective", "faces": [13]}]}
    for reason, (table, values) in {
        'no Objective "picnic"': ("battles", {"scenario": {"objective": "picnic"}}),
        "not rolled on a D12": ("battles", {"scenario": misrolled}),
        "belongs to no side": ("battles", {"scenario": {"objective": "nest-raid", "role_side": 8}}),
        "only 5 to share, and that makes 6": ("sides", {"tallies": {"eggs": 4}}),
        "sides, row 1: tallies": ("sides", {"tallies": {"eggs": -1}}),
        'no private objective "nap"': ("outings", {"private_objective": "nap"}),
        "was not dealt it": ("outings", {"private_met_by": club.number("Cy")}),
        "facts disagree": ("outings", {"tallies": {"eggs": 1}}),
    }.items():
        data = json.loads(whole)
        data[table][0].update(values)
        with refused(reason):
            import_archive(as_file(data), club.gm)
