"""A claim adds $10 to the rating, and gives one thing in each battle that starts while held."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.battles.table.loading import load_live
from campaigns.files.archives.exporting import archive_of
from campaigns.files.archives.one_posse import archive_of_posse
from campaigns.files.archives.storing import store_copy
from campaigns.front.deletion.services import archive_posse, delete_posse
from campaigns.frontier.audit import audit_world
from campaigns.frontier.claims import challenges
from campaigns.frontier.claims import services as claims
from campaigns.frontier.claims.holders import load_record
from campaigns.models.frontier import Claim
from posses.models import Posse, World
from rules.versions import store_rules
from tests.campaigns.frontier.riding import (
    attack,
    call_out,
    claim_of,
    finish,
    hand,
    holder,
    posted,
    staked,
    take,
)
from tests.club import Fight, house_rules, refused
from tests.visitor import Visitor


@pytest.fixture
def mine(club, reds, blues):
    return claim_of(club, "silver-mine")


@pytest.fixture
def greys(club):
    return club.found("Greys", None, "Eli", "Fay")


def told(entry):
    return " ".join(line for each in entry.data["changes"] for line in each["lines"])


def test_a_campaign_has_two_more_claims_than_posses(club, reds, blues):
    assert len({each.kind for each in Claim.objects.all()}) == 4
    for n in range(36):
        club.found(f"Band {n}", None, f"Boss {n}")
    assert len({each.name for each in Claim.objects.all()}) == 40


def test_a_guarded_claim_is_a_fair_fight_that_pays_only_from_the_next_battle(
    club, reds, blues, mine
):
    fight = finish(attack(reds, mine))
    assert (fight.battle.threat, holder(club, mine)) == ("fair", "Reds")
    assert (reds.cash, reds.rating) == (100 + 15, 40 + 10)
    with refused("must fight a player first"):
        take(reds, posted(club))
    later = club.fight(reds, blues, result="loss")
    assert reds.cash == 115 + 5 + 2
    assert f"$2 for {mine.name}" in Visitor(club.other).get(later.url).text
    assert club.audit() == []


@pytest.mark.parametrize(("result", "name"), [("win", "Blues"), ("draw", "Reds"), ("loss", "Reds")])
def test_the_challenger_takes_it_only_with_a_win(club, reds, blues, mine, result, name):
    hand(reds, mine)
    staked(blues, reds, mine, result)
    assert holder(club, mine) == name


def test_a_correction_moves_the_claim_its_pay_and_later_stakes(club, reds, blues, greys, mine):
    hand(reds, mine)
    first = staked(blues, reds, mine)
    staked(greys, blues, mine)
    club.fight(greys, reds, result="draw")
    cash = reds.cash, blues.cash, greys.cash
    first.correct().result("loss")
    lines = told(first.settle())
    assert f"Reds now holds {mine.name}, in place of Greys." in lines
    assert "lapses: its defender does not hold the claim" in lines
    assert "Rating goes from $50 to $40" in lines
    # The $10 for the win changes sides, and so does $2 in each later battle.
    assert (reds.cash, blues.cash, greys.cash) == (cash[0] + 10 + 2, cash[1] - 10 - 2, cash[2] - 2)
    assert "lapsed" in Visitor(club.other).get(mine.get_absolute_url()).text
    assert club.audit() == []
    first.void()
    assert holder(club, mine) == "Reds" and club.audit() == []


def test_declining_twice_running_forfeits_it(club, reds, blues, mine):
    hand(reds, mine)
    challenges.decline(reds.seat, call_out(blues, reds, mine))
    with refused("declined once today"):
        call_out(blues, reds, mine)
    club.wait(1)
    entry = challenges.accept(reds.seat, call_out(blues, reds, mine))
    fight = Fight(club, entry.data["battle"])
    finish(fight, "draw")
    challenges.decline(reds.seat, call_out(blues, reds, mine))
    assert holder(club, mine) == "Reds"
    club.wait(1)
    challenges.decline(reds.seat, call_out(blues, reds, mine))
    assert holder(club, mine) == "Blues" and club.audit() == []


def test_a_third_claim_costs_the_one_named_or_else_the_oldest(club, reds, blues):
    first, second, third, fourth = Claim.objects.all()
    hand(reds, first)
    hand(reds, second)
    finish(attack(reds, third, gives_up=second.number))
    assert [holder(club, each) for each in (first, second, third)] == ["Reds", None, "Reds"]
    hand(reds, fourth)
    assert [holder(club, each) for each in (first, third, fourth)] == [None, "Reds", "Reds"]
    club.undo()
    assert (holder(club, first), reds.rating, club.audit()) == ("Reds", 60, [])


@pytest.mark.parametrize(
    ("kind", "rerolls", "surprise"), [("bone-shrine", 1, 0), ("lookout", 0, 1), ("saloon", 0, 0)]
)
def test_only_money_stacks(club, reds, blues, kind, rerolls, surprise):
    for place in range(2):
        hand(reds, claim_of(club, kind, place))
    fight = club.set_up(reds, blues)
    table = load_live(club.world, fight.battle).fold().table
    assert (table.rerolls[reds.number], table.surprise(0).value) == (rerolls, surprise)
    fight.result("loss")
    fight.settle()
    assert reds.cash == 105 + 4 * (kind == "saloon")


def test_a_claim_adds_one_to_injury_checks(club, reds, blues):
    hand(reds, claim_of(club, "mission"))
    fight = club.fight(reds, blues, falls={"Bo": (7,), "Di": (7, 4, 4, 4)})
    assert (club.hurts("Bo"), club.hurts("Di")) == ([], ["Wound: Limp"])
    assert "+1 for a claim makes 8" in Visitor(club.owner).get(fight.url).text
    assert club.audit() == []


def test_a_claim_won_from_a_posse_outlasts_that_posse(club, reds, blues, greys, mine):
    finish(attack(reds, mine))
    staked(blues, reds, mine)
    club.fight(blues, greys)
    cash = blues.cash
    delete_posse(club.seat(), reds.posse, "Reds")
    assert (holder(club, mine), blues.cash, club.audit()) == ("Blues", cash, [])
    archive_posse(club.seat(), blues.posse, archived=True)
    assert (holder(club, mine), club.audit()) == (None, [])


def test_archives_keep_claims_and_a_posse_that_leaves_keeps_their_pay(club, reds, blues, mine):
    finish(attack(reds, mine))
    club.fight(reds, blues)
    whole, alone = store_copy(archive_of(club.world_id)), store_copy(archive_of_posse(reds.posse))
    assert audit_world(whole.pk) == audit_world(alone.pk) == []
    assert [len(Posse.objects.get(world=w, name="Reds").claims) for w in (whole, alone)] == [1, 0]


def test_the_audit_finds_a_claim_with_the_wrong_posse(club, reds, blues, mine):
    hand(reds, mine)
    Posse.objects.filter(pk=reds.posse.pk).update(claims=[])
    assert club.audit() == [f"Reds: its claims should be: {mine.name}."]


def test_no_claim_changes_hands_while_claims_are_off(club, reds, blues, mine):
    hand(reds, mine)
    planned = club.set_up(blues, reds, start=False)
    claims.stake(club.seat(), planned.number, f"{mine.number}-{blues.number}")
    off = store_rules(house_rules(frontier={"claims": False}))
    World.objects.filter(pk=club.world_id).update(rulebook=off)
    finish(planned)
    assert (holder(club, mine), reds.rating, reds.cash) == ("Reds", 40, 105)


@pytest.mark.sqlite
def test_a_stakes_outings_are_looked_up_by_their_battle(club):
    """A scan of the world's outings for each battle takes a league a second."""
    with CaptureQueriesContext(connection) as queries:
        load_record(club.world)
    [sql] = [each["sql"] for each in queries if "challenger_side" in each["sql"]]
    with connection.cursor() as cursor:
        plan = str(cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall())
    assert plan.count("outings_of_a_battle") == plan.count("SUBQUERY") > 0
