"""One action after a battle, or two different ones after losing to another player."""

import pytest

from campaigns.battles.table.loading import load_live
from campaigns.frontier.downtime.allowance import allowances
from campaigns.map.services import open_map
from campaigns.models.frontier import Job
from campaigns.models.map import Place
from posses.journal.undoing import undoable
from tests.campaigns.frontier.riding import spend, take
from tests.club import LIMP, Club, house_rules, refused
from tests.visitor import Visitor


@pytest.fixture
def fought(club, reds, blues):
    """The Reds lose, so they have $105 and two actions. Bo has a Limp."""
    return club.fight(reds, blues, result="loss", falls={"Bo": LIMP})


def left(band):
    due = allowances(band.card.rules, [band.posse]).get(band.posse.pk)
    return due.left if due else 0


def test_who_gets_how_many_and_when_they_lapse(club, reds, blues, fought):
    assert (left(reds), left(blues)) == (2, 1)
    assert "Spend your downtime: 2 actions" in Visitor(club.owner).get(club.url).text
    spend(reds, "work", die=1)
    with refused("must be different"):
        spend(reds, "work", die=12)
    later = club.set_up(reds, {"dire-wolf": 1})
    assert left(reds) == 0
    later.result("loss")
    later.settle()
    assert left(reds) == 1


@pytest.mark.parametrize(
    ("action", "option", "die", "money"),
    [
        ("work", "", 4, 2),
        ("work", "", 5, 4),
        ("work", "", 10, 6),
        ("cards", 10, 5, -10),
        ("cards", 7, 6, 7),
        ("cards", 3, 12, 9),
    ],
)
def test_money(club, reds, fought, action, option, die, money):
    spend(reds, action, option, die)
    assert (reds.cash, club.audit()) == (105 + money, [])


def test_drill_and_the_doctor_stand_through_a_correction(club, reds, fought):
    spend(reds, "drill", club.number("Ada"), 5)
    spend(reds, "doctor", club.card("Bo").hurts[0].hurt.source)
    assert (club.card("Ada").facts.kills, club.hurts("Bo"), reds.cash) == (2, [], 102)
    fought.correct().result("win")
    fought.settle()
    assert (club.card("Ada").facts.kills, club.hurts("Bo"), reds.cash) == (2, [], 112)
    assert (left(reds), club.audit()) == (0, [])


@pytest.mark.parametrize(("die", "hurts"), [(6, ["Injury: Limp"]), (7, [])])
def test_surgery_is_off_unless_a_club_wants_it(club, reds, fought, die, hurts):
    with refused("no such downtime action"):
        spend(reds, "surgery", die=die)
    other = Club(house_rules(frontier={"surgery": True}))
    greys = other.found("Greys", other.owner, "Eli")
    other.fight(greys, {"dire-wolf": 1})
    greys.wound("Eli", "limp", permanent=True)
    spend(greys, "surgery", other.card("Eli").hurts[0].hurt.source, die)
    assert (other.hurts("Eli"), greys.cash) == (hurts, 115 - 20)


def test_a_scout_and_an_outlaw_serve_the_next_battle_only(club, reds, blues, fought):
    spend(reds, "scout")
    spend(reds, "hire", "claim-jumper")
    assert reds.cash == 105 - 15
    fight = club.set_up(reds, blues)
    table = load_live(club.world, fight.battle).fold().table
    assert (table.surprise(0).value, table.rerolls[reds.number]) == (2, 1)
    assert [each.name for each in table.models.values() if each.creature] == ["Claim Jumper"]
    assert fight.lineup.sides[0].rating == 37 + 30
    fight.cancel()
    again = club.fight(reds, blues)
    assert again.lineup.sides[0].herds
    assert not club.set_up(reds, blues).lineup.advantages
    assert club.audit() == []


def test_only_a_game_master_undoes_a_roll_and_the_die_stands(club, reds, fought):
    entry = spend(reds, "cards", 10, 2)
    assert not undoable(reds.seat, [entry])
    assert not reds.seat.may_undo(entry)
    club.undo(entry)
    assert (reds.cash, left(reds)) == (105, 2)
    spend(reds, "cards", 1, 12)
    assert reds.cash == 104
    club.undo(spend(reds, "doctor", club.card("Bo").hurts[0].hurt.source), by=club.owner)
    assert (club.hurts("Bo"), reds.cash, club.audit()) == (["Wound: Limp"], 104, [])


def test_nobody_stakes_or_hires_beyond_their_cash(club, reds, fought):
    reds.grant(-101)
    for action, option in (("cards", 5), ("hire", "greenhorn")):
        with refused("no longer a choice|cannot afford"):
            spend(reds, action, option, 12)


def test_rumors(club, reds, blues, fought):
    open_map(club.seat(), "yellowstone")
    rows = club.world.rules.downtime_actions["rumors"].results
    faces = {each.finds: each.up_to for each in rows}
    club.undo(spend(blues, "rumors", die=faces["gear"]))
    assert not blues.card.stash
    entry = spend(reds, "rumors", die=faces["job"])
    job = Job.objects.get(only_for=reds.number)
    assert job.name not in Visitor(club.other).get(f"{club.url}jobs/").text
    with refused("offered to another posse"):
        take(blues, job)
    club.undo(entry)
    club.fight(reds, blues)
    spend(reds, "rumors", die=faces["place"])
    assert Place.objects.filter(kind="note", hidden=False).count() == 1
    spend(blues, "rumors", die=faces["gear"])
    assert (len(blues.card.stash), club.audit()) == (1, [])
