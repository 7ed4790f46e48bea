"""Sheets as clubs lay them out."""

import re

import pytest

from tests.campaigns.files.sheets import posse
from tests.club import UNHARMED, refused
from tests.visitor import Visitor

WEAPON_HEAD = "Name,Type,Size,Price,Attacks,Damage"


def paste(club, kind, *rows):
    values = {"pasted": "\n".join(rows), "name": "Greys"}
    return Visitor(club.gm).post(f"{club.url}sheets/{kind}/", values)


def test_a_lone_figure_is_a_bands_far_edge_and_no_minimum_range(club):
    page = paste(club, "weapons", f"{WEAPON_HEAD},Short,Medium", 'Zap,Gun,Md,$12,1,1,4",8')
    assert 'Short: 4" was read as 1-4.' in page.text
    assert "Medium: 8 was read as 5-8." in page.text


def test_numbered_columns_and_cash_beside_a_character_are_read(club):
    page = paste(
        club, "posse", "Name,Weapon 1,Weapon 2,Cash", "Ada,Club,Spear,$35", "Bo,Lasso,N/A,"
    )
    assert "carries Club and Spear" in page.text
    assert "$35 in cash" in page.text


@pytest.mark.parametrize(
    ("kind", "rows", "told"),
    [
        ("posse", ["Name,Gear", "Ada,Six-Shooter +9A"], "Six-Shooter .9A”: .*at most 3 pluses"),
        ("posse", ["Name,Kills", "Ada,7", "Cash,35"], "Row 3, .*the posse's cash"),
        ("posse", ["Kind,Name", "Posse,A", "Posse,B"], "Row 3: a second posse"),
        (
            "weapons",
            [f"{WEAPON_HEAD},Range", "Z,Gun,Sm,1,1,1,1-3"],
            "Row 2, Short: .*at least one range band",
        ),
    ],
)
def test_what_would_be_misread_is_asked_or_refused(club, kind, rows, told):
    assert re.search(told, paste(club, kind, *rows).text)


def read(*rows):
    return posse("\n".join(rows), name="Greys")


@pytest.mark.parametrize(
    "cell",
    [
        "2x Derringer",
        "2 X derringer",
        "2\u00d7Derringer",
        "Derringer x2",
        "Derringer (2)",
        "2 Derringers",
    ],
)
def test_a_count_gives_that_many_items(cell):
    (ada,) = read("Name,Gear", f'Ada,"{cell}, Club"').characters
    assert [each.entry.slug for each in ada.items] == ["derringer", "derringer", "club"]


def test_sub_headings_say_what_the_rows_below_them_are():
    arrival = read(
        "Name,Breed,Gear",
        *("-- The old hands --", "Bo", "LEADER", "Ada,,Club", "Cy"),
        *("Dinomounts:", "Rex,Raptor", "Stash", "2x Spear"),
    )
    assert [each.name for each in arrival.characters] == ["Ada", "Bo", "Cy"]
    assert [each.name for each in arrival.mounts] == ["Rex"]
    assert [each.entry.slug for each in arrival.stash] == ["spear", "spear"]


def test_a_weapon_lists_sub_headings_are_named_and_passed_over(club):
    page = paste(club, "weapons", WEAPON_HEAD, "Close Combat", "Zap,Melee,Md,12,1,1")
    assert '<tr id="line-row-0d-2" class="faint">' in page.html
    assert "Zap New. Medium melee" in page.text
    assert "No row gives a weapon's" in paste(club, "weapons", WEAPON_HEAD, "Zap").text


@pytest.mark.parametrize("mark", ["yes", "X", "TRUE", "\u2713"])
def test_a_leader_column_says_who_leads(mark):
    arrival = read("Name,Leader?", "Ada,no", f"Bo,{mark}", "Cy,")
    assert [each.name for each in arrival.characters] == ["Bo", "Ada", "Cy"]
    with refused("Row 3, .*an earlier row leads already"):
        read("Name,Leader", f"Ada,{mark}", f"Bo,{mark}")


def test_a_hurt_mount_shows_that_the_posse_has_fought():
    arrival = read("Kind,Name,Breed,Wounds", "Leader,Ada", "Dinomount,Rex,Raptor,Lamed")
    assert arrival.veteran
    assert arrival.mounts[0].paid.used


def test_a_mount_that_is_down_is_said_to_be(club, reds, blues):
    reds.buy_mount("Ada", "raptor", "Rex")
    club.fight(reds, blues, falls={"Rex": UNHARMED})
    sheet = Visitor(club.gm).get(f"{reds.url}roster.csv").html
    assert read(sheet).mounts[0].down
    assert "Rex was down, and arrives on its feet" in paste(club, "posse", sheet).text
