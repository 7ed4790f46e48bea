"""Tallies on the sheet. Each posse starts with $100; a win pays $15, a draw $10 and a loss $5."""

import pytest

from campaigns.battles.aftermath import tallying
from campaigns.battles.core.drafts import draft_of
from campaigns.battles.core.scoring import scores_on
from campaigns.battles.table import services
from campaigns.models import Side
from campaigns.seasons.standings import standings_of
from posses.models import Outing
from rules.engine.scenarios import Scenario
from rules.engine.table.events import Damage, Score
from tests.campaigns.battles.tables import Tabletop
from tests.club import UNHARMED, refused
from tests.visitor import Visitor

RAID, BOUNTY = Scenario(objective="nest-raid"), Scenario(objective="dead-or-alive")


def tally(fight, side, count, key="eggs", **how):
    tallying.record_tally(fight.club.seat(), fight.number, side, key, count=count, **how)


def results(fight):
    found = draft_of(fight.club.seat(), fight.battle).sheet.results
    return [found[side] for side in sorted(found)]


def scores(fight):
    draft = draft_of(fight.club.seat(), fight.battle)
    return list(scores_on(draft.sheet, draft.lineup).values())


def egg(table, side, step=1):
    return services.record(table.seat, table.number, Score(side=side, tally="eggs", step=step))


def shoot(table, killer, victim):
    damage = Damage(model=table[victim].key, amount=20, by=table[killer].key)
    return services.record(table.seat, table.number, damage)


@pytest.fixture
def raid(club, reds, blues):
    return club.set_up(reds, blues, scenario=RAID)


def test_a_battle_recorded_afterwards_asks_for_the_tallies_and_pays_them(club, reds, blues, raid):
    assert "What did each side score?" in Visitor(club.owner).get(raid.sheet_url).text
    with refused("Enter the tallies"):
        raid.settle()

    tally(raid, 0, 2)
    assert results(raid) == ["win", "loss"]
    tally(raid, 1, 2)
    assert results(raid) == ["draw", "draw"]
    tally(raid, 1, 3)

    assert "Reds lost and Blues won. The score was 2 to 3." in raid.settle().text
    assert (reds.cash, blues.cash) == (100 + 5 + 4, 100 + 15 + 6)
    assert "Scored 3 points (Eggs: 3)" in Visitor(club.owner).get(raid.url).text
    assert "Nest Raid (Eggs: 2 at $2)" in Visitor(club.owner).get(f"{reds.url}ledger/").text
    assert club.audit() == []


def test_nil_all_is_a_draw_once_someone_says_so(club, raid):
    Visitor(club.owner).post(f"{raid.sheet_url}by-score/", back=raid.sheet_url)
    assert results(raid) == ["draw", "draw"]
    assert raid.settle().data["warnings"] == []


def test_allies_share_a_score_and_each_is_paid_at_most_8(club, reds, blues):
    greens = club.found("Greens", None, "Eli", "Fay")
    fight = club.set_up([reds, blues], greens, scenario=RAID)
    tally(fight, 0, 5)
    fight.settle()
    assert (reds.cash, blues.cash) == (123, 123)
    assert "held to the most of $8" in Visitor(club.owner).get(fight.url).text


def test_sides_tied_for_the_lead_draw_and_the_rest_lose(club, reds, blues):
    fight = club.set_up(reds, blues, club.found("Greens", None, "Eli"), scenario=RAID)
    for side, count in enumerate((2, 1, 2)):
        tally(fight, side, count)
    assert results(fight) == ["draw", "loss", "draw"]


def test_each_role_scores_and_is_paid_for_its_own_tally(club, reds, blues):
    fight = club.set_up(reds, blues, scenario=Scenario(objective="noon-stage", role_side=1))
    with refused("Reds has no such tally"):
        tally(fight, 0, 1, "saved")
    tally(fight, 0, 2, "cracked")
    tally(fight, 1, 3, "saved")
    fight.settle()
    assert (reds.cash, blues.cash) == (100 + 5 + 2 * 2, 100 + 15 + 3 * 1)
    assert club.audit() == []


def test_people_overrule_the_score_until_they_go_back_to_it(club, reds, raid):
    tally(raid, 0, 2)
    raid.result("loss")
    tally(raid, 0, 3)
    assert results(raid) == ["loss", "win"]
    preview = Visitor(club.gm).post(f"{raid.sheet_url}settle/")
    assert "overrules the score, which gives a win for Reds, 3 to 0" in preview.text

    tallying.follow_score(club.seat(), raid.number)
    assert results(raid) == ["win", "loss"]


def test_an_overruled_result_outlasts_a_correction(club, reds, raid):
    tally(raid, 0, 2)
    raid.result("loss")
    raid.settle()
    tally(raid.correct(), 0, 3)
    raid.settle()
    assert reds.cash == 100 + 5 + 6


def test_a_sixth_egg_and_a_stale_count_are_refused(raid):
    tally(raid, 0, 3)
    with refused("only 5 to share, and that makes 6"):
        tally(raid, 1, 3)
    with refused("Reds has 3 for Eggs"):
        tally(raid, 0, 1, was="0")
    with refused("under 0"):
        tally(raid, 1, 0, step=-1)
    assert scores(raid) == [3, 0]


def test_tallies_count_themselves_from_kills_named_or_not(club, reds, blues):
    fight = club.set_up(reds, blues, scenario=BOUNTY)
    fight.kill("Di", "Bo")
    fight.count("Bo", 2)
    assert scores(fight) == [2, 1]
    fight.fall("Cy")
    assert scores(fight) == [3 + 1, 1]

    tally(fight, 0, 0, "leaders")
    assert scores(fight) == [1, 1]
    assert "Set by hand: the kills give 1" in Visitor(club.gm).get(fight.sheet_url).text


def test_a_corrected_kill_moves_the_score_the_result_and_the_pay(club, reds, blues):
    fight = club.set_up(reds, blues, scenario=BOUNTY)
    fight.kill("Ada", "Di")
    fight.roll("Di", UNHARMED)
    fight.settle()
    before = blues.cash

    fight.correct().kill("Cy", "Ada")
    fight.roll("Ada", UNHARMED)
    fight.settle()

    assert blues.cash == before + (15 - 5) + 3 + 4
    assert club.audit() == []


def test_a_correction_tells_the_tally_and_a_void_takes_its_pay_back(club, reds, blues, raid):
    tally(raid, 0, 2)
    raid.settle()
    assert "stands as it was recorded" in raid.correct().settle().text

    tally(raid.correct(), 1, 3)
    assert (reds.cash, blues.cash) == (119, 105)
    assert "Eggs goes from 0 to 3" in Visitor(club.gm).post(f"{raid.sheet_url}settle/").text
    raid.settle()
    assert (reds.cash, blues.cash) == (109, 121)
    assert [(row.posse.name, row.points) for row in standings_of(club.world)] == [
        ("Blues", 3),
        ("Reds", 0),
    ]

    raid.void()
    assert (reds.cash, blues.cash, club.audit()) == (100, 100, [])
    raid.void(False)
    assert (reds.cash, blues.cash, club.audit()) == (109, 121, [])


def test_another_objective_starts_its_tallies_afresh(club, reds, blues):
    fight = club.set_up(reds, blues, scenario=Scenario(objective="hold-the-well"))
    tally(fight, 0, 4, "rounds")
    fight.edit(reds, blues, scenario=Scenario(objective="tin-star"))
    assert scores(fight) == [0, 0]


def test_the_table_brings_its_tallies_and_they_win_after_a_wipe_out(club, raid):
    table = Tabletop(raid)
    egg(table, 1)
    shoot(table, "Ada", "Cy")
    shoot(table, "Ada", "Di")
    table.end()
    assert (scores(raid), results(raid)) == ([0, 1], ["loss", "win"])


def test_a_table_that_ends_with_no_score_is_a_draw(raid):
    table = Tabletop(raid)
    table.do("Ada", "done")
    table.end()
    assert results(raid) == ["draw", "draw"]


def test_late_changes_at_the_table_reach_the_sheet_and_spare_its_edits(club, raid):
    table = Tabletop(raid)
    egg(table, 0)
    slip = egg(table, 0)
    table.end()
    tally(raid, 1, 1)

    table.undo(slip)
    assert (scores(raid), results(raid)) == ([1, 1], ["draw", "draw"])

    egg(table, 0)
    with refused("tallies that differ"):
        raid.settle()
    table.end()
    assert (scores(raid), results(raid)) == ([2, 1], ["win", "loss"])


def test_a_kill_at_the_table_is_tallied_once_and_goes_on_following_the_sheet(club, reds, blues):
    fight = club.set_up(reds, blues, scenario=BOUNTY)
    table = Tabletop(fight)
    shoot(table, "Bo", "Cy")
    table.end()
    assert scores(fight) == [3, 0]
    fight.kill("Bo", "Di")
    assert scores(fight) == [4, 0]


@pytest.mark.parametrize(
    ("model", "change", "fault"),
    [
        (Outing, {"tallies": {"eggs": 1}}, "its tallies in"),
        (Outing, {"objective": "roundup"}, "its objective in"),
        (Outing, {"private_met_by": 1}, "nobody could meet"),
        (Side, {"tallies": {"eggs": 4}}, "only 5 to share, and that makes 8"),
        (Side, {"tallies": {"hens": 1}}, '"hens", that it could not score'),
        (Side, {"tallies": {"eggs": "two"}}, "cannot be read"),
    ],
)
def test_the_audit_finds_damaged_tallies(club, raid, model, change, fault):
    tally(raid, 0, 2)
    raid.settle()
    model.objects.update(**change)
    assert fault in " ".join(club.audit())


def test_a_win_with_no_tallies_is_not_called_complete_nor_told_as_0_points(club, raid):
    raid.result("win")

    page = Visitor(club.owner).get(raid.battle.url_to("aftermath")).text

    assert "No tallies are entered" in page
    assert "It is all recorded" not in page
    assert raid.settle().text.endswith("Reds won and Blues lost.")
