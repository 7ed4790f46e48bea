"""Sheets as clubs lay them out."""

import re

import pytest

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
    assert "$35 was read as the whole posse's cash" in page.text


@pytest.mark.parametrize(
    ("kind", "rows", "told"),
    [
        ("posse", ["Name,Gear", "Ada,Six-Shooter +9A"], "Row 2, Gear: .*at most 3 pluses"),
        ("posse", ["Name,Kills", "Ada,7", "Cash,$35"], "Row 3, Name: .*row of totals"),
        ("posse", ["Kind,Name", "Posse,A", "Posse,B"], "Row 3, Kind: a second posse"),
        ("weapons", [f"{WEAPON_HEAD},Range", "Z,Gun,Sm,1,1,1,1-3"], '"Range" was not read'),
    ],
)
def test_what_would_be_misread_is_refused_with_its_cause(club, kind, rows, told):
    assert re.search(told, paste(club, kind, *rows).complaint)
