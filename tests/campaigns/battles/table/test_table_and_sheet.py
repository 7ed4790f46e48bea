"""A battle is settled on what its live table shows."""

import pytest

from campaigns.battles.core.result_sheet import ResultSheet
from tests.campaigns.battles.tables import Tabletop
from tests.club import UNHARMED, refused
from tests.visitor import Visitor


@pytest.fixture
def table(club, reds, blues):
    """Ada has a revolver, and faces Cy alone."""
    reds.buy("Ada", "laser-revolver")
    return Tabletop(club.set_up(reds, blues, bench=["Di"]))


def shoot_cy(table):
    return table.attack("Ada", "Cy", band="short", faces=(12, 12, 12, 12))


def test_undoing_the_killing_shot_after_the_end_takes_back_its_kill_and_its_win(reds, table):
    shot = shoot_cy(table)
    table.end()
    table.undo(shot)

    with refused("Record the result"):
        table.fight.settle()
    table.fight.result("draw")
    table.fight.settle()
    assert (reds.cash, table.fight.club.card("Ada").facts.kills) == (90 + 5 + 5, 0)


def test_a_result_changed_by_hand_outlasts_that_undo(table):
    shot = shoot_cy(table)
    table.end()
    table.fight.result("draw")
    table.undo(shot)
    assert ResultSheet.of(table.fight.battle).results == {0: "draw", 1: "draw"}


def test_an_open_tables_kills_must_be_filled_in_before_settling(club, reds, table):
    shoot_cy(table)
    table.fight.result("win")
    with refused("End it, and fill them in"):
        table.fight.settle()
    assert "End the live table first" in Visitor(club.gm).get(table.fight.sheet_url).text

    table.end()
    table.fight.roll("Cy", UNHARMED)
    table.fight.settle()
    assert reds.cash == 90 + 15 + 3


@pytest.mark.parametrize("change", ["play on", "edit"])
def test_so_must_whatever_changes_the_table_after_its_end(reds, blues, table, change):
    shoot_cy(table)
    table.end()
    table.fight.roll("Cy", UNHARMED)
    if change == "edit":
        table.fight.edit(reds, blues, bench=["Ada", "Di"])
    else:
        table.do("Cy", "mend")
    with refused("End it, and fill them in"):
        table.fight.settle()


def test_an_open_table_on_which_nobody_fell_is_only_warned_of(table):
    table.do("Cy", "hurt")
    table.fight.result("draw")
    assert table.fight.settle().data["warnings"] == [
        "The live table is still open, and settling closes it."
    ]


@pytest.mark.parametrize(("tail", "status"), [("replan/", "planned"), ("cancel/", "cancelled")])
def test_calling_off_a_battle_whose_table_was_used_asks_first(club, table, tail, status):
    table.do("Cy", "hurt", times=2)
    gm, fight = Visitor(club.gm), table.fight

    assert "The live table has 2 events" in gm.post(fight.url + tail).text
    assert fight.battle.status == "started"
    gm.confirm(fight.url + tail)
    assert fight.battle.status == status

    if status == "cancelled":
        fight.put_back()
    fight.start()
    assert table["Cy"].left == 10 - 2


def test_opening_the_aftermath_of_an_ended_table_journals_nothing_more(club, table):
    table.end()
    entries = len(club.journal)
    assert Visitor(club.owner).post(f"{table.url}end/").path == table.fight.sheet_url
    assert len(club.journal) == entries
