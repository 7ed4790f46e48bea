"""Each way in which a club lays out a posse or a weapon list gives what the clean sheet gives."""

from dataclasses import replace

import pytest

from rules.editing.shape import default_data
from rules.engine.refusal import Refusal
from tests.campaigns.files.sheets import open_document, posse, weapons, workbook
from tests.club import refused

HEAD = ["Name", "Leader", "Kills", "Weapons", "Armor", "Cash"]
IDA = ["Ida Brandt", "yes", "9", "Derringer; Spear", "Cloth Armor", "21"]
NOE = ["Noé Vidal", "", "4", "Club; Club", "", ""]
PIM = ["Pim", "", "0", "Laser Revolver", "", ""]
ROWS = [HEAD, IDA, NOE, PIM]
CASHLESS = [row[:5] for row in ROWS]
CASH, SKIP, MORE = "Cash", "Not read", "More of the one above"
NOTE = "Keep it as a note"


def text(*rows):
    return "\n".join(",".join(row) for row in rows)


def swapped(old, new):
    return text(*ROWS).replace(old, new)


GANG = posse(text(*ROWS))
ONE_EACH = [HEAD, [*IDA[:3], "Derringer", *IDA[4:]], ["", "", "", "Spear"], NOE, PIM]
TWO_COLUMNS = [[*row[:3], *[*row[3].split("; "), ""][:2], *row[4:]] for row in ROWS]
MERGED_DOWN = workbook(ONE_EACH, merged=[f"{each}2:{each}3" for each in "ABCEF"])


def test_the_clean_sheet():
    ida, noe, _ = GANG.characters
    assert (GANG.cash, ida.name, ida.kills, noe.name) == (21, "Ida Brandt", 9, "Noé Vidal")
    assert [each.entry.slug for each in ida.items] == ["derringer", "spear", "cloth-armor"]


SAME_GANG = {
    "a row for each weapon": (text(*ONE_EACH),),
    "merged down": (MERGED_DOWN,),
    "a merged header": (workbook(TWO_COLUMNS, merged=["D1:E1"]),),
    "ND": (swapped("21", "21 ND"),),
    "prices": (swapped("Spear", "Spear ($7)"),),
    "slashes": (swapped("; ", " / "),),
    "ods": (open_document(ROWS),),
    "Markdown": ("\n".join(f"| {' | '.join(row)} |" for row in [HEAD, ["---"] * 6, *ROWS[1:]]),),
    "cash above": (text(["Cash", "21"], [], *CASHLESS),),
    "a cash line": (text(*CASHLESS, [], ["Cash: $21"]),),
    "a cash row": (text(*CASHLESS, [], ["Cash", "21"]), CASH),
    "a bank row": (text(*CASHLESS, ["Bank", "", "21"]), CASH),
    "totals": (text(*ROWS, ["Posse total", "", "13"]), SKIP),
    "totals with the cash": (text(*CASHLESS, ["All of us", "", "13"], ["Funds: 21"]), SKIP),
    "a remark": (text(*ROWS, ["Updated 3 March"]), SKIP),
    "a name repeated": (text(*ONE_EACH).replace(",,,Spear", "Ida Brandt,,,Spear"), MORE),
    "across": (text(*zip(*ROWS, strict=True)),),
    "two tabs": (workbook([HEAD, PIM], ROWS), "Week 2"),
    "a tab of something else": (workbook([["Date", "Name"], ["May", "Ida"]], ROWS),),
    "the Leader in the name": (text(HEAD, NOE, PIM, ["Ida Brandt (Leader)", "", *IDA[2:]]),),
    "a second line across": (
        "\n".join(",".join(e) for e in zip(*TWO_COLUMNS, strict=True)),
        "Weapons",
    ),
    "a price with no sign": (swapped("Spear", "Spear (7)"), "Spear"),
    "ditto": (text(*ONE_EACH).replace(",,,Spear", '"""",,,Spear'),),
    "a record": (text(*ROWS, ["Wins", "", "4"]), SKIP),
    "cash beside the header": (text([*HEAD[:5], "", "Cash", "21"], *CASHLESS[1:]),),
    "the Leader above": (
        text(["Leader", "Ida Brandt"], [], *([e[0], *e[2:]] for e in (HEAD, NOE, IDA, PIM))),
    ),
    "a near name": (swapped("Club", "Clubb"), "Club"),
    "a near title": (swapped("Weapons", "Weapns"), "Weapons"),
    "a mistyped figure": (swapped(",9,", ",nine,"), "9"),
    "no byte-order mark": (text(*ROWS).encode("utf-16-le"), "UTF-16, as Windows saves it"),
}


@pytest.mark.parametrize("kind", SAME_GANG)
def test_it_gives_the_gang_and_asks_only_what_is_doubtful(kind):
    source, *answers = SAME_GANG[kind]
    assert posse(source, *answers) == GANG
    if answers:
        with pytest.raises(Refusal):
            posse(source)


def test_a_name_above_the_header_and_a_stash_row():
    found = posse(text(["Posse", "The Brandts"], *ROWS, ["Stash", "", "", "Lasso; Spurs"]))
    assert [each.entry.slug for each in found.stash] == ["lasso", "spurs"]
    assert replace(found, name="", stash=()) == GANG
    assert found.name == "The Brandts"


@pytest.mark.parametrize(
    ("rows", "answers", "rider"),
    [
        ([[], ["Dino", "Breed", "Rider"], ["Mop", "Fin", "Pim"]], [], 2),
        ([["Mop (Fin)"]], ["Dinomount"], None),
    ],
)
def test_a_dinomount_in_a_second_table_or_in_the_name(rows, answers, rider):
    found = posse(text(*ROWS, *rows), *answers)
    assert [(e.name, e.breed.slug, e.rider) for e in found.mounts] == [("Mop", "fin", rider)]
    assert replace(found, mounts=()) == GANG


def test_a_block_about_the_posse_and_two_posses_in_one_table():
    found = posse(text(["Posse", "Player", "Cash"], ["Brandts", "Bob", "21"], [], *CASHLESS))
    assert found == replace(GANG, name="Brandts")
    with refused("holds Reds and Blues"):
        posse("Posse,Name\nReds,Ida\nBlues,Pim")


@pytest.mark.parametrize("row", ["Loot,,,Spear", "Pim,,,Spear", "Abe (dead),,2", "Notes", "Katana"])
def test_a_row_that_may_be_nobody_is_asked_about(row):
    with refused("Row 5"):
        posse(text(*ROWS, [row]))


@pytest.mark.parametrize("sheet", ["Name,Price\nSpear,+2", "Name,Price,New price\nSpear,7,9"])
def test_a_price_that_may_be_another_is_asked_about(sheet):
    with refused("(?i)price"):
        weapons(sheet, before=default_data()["weapons"])


def test_a_whole_statline_needs_no_question():
    found = posse(
        "Character,Lvl,Kills,MV,AR,HP,Skill,Weapons,Armor,Traits,Mount,Injuries,Money\n"
        "Noé,1,4,3,3,8,4,Club x2,none,,,Limp (-1 Movement),\n"
        "Ida (Leader),1,9,4,4,11,5,Spear,,Quick Draw,Mop (Fin),,21"
    )
    (ida, noe), [mop] = found.characters, found.mounts
    assert (ida.name, ida.picks[0].entry.slug, ida.notes, found.cash) == (
        "Ida",
        "quick-draw",
        "",
        21,
    )
    assert (mop.name, mop.breed.slug, mop.rider) == ("Mop", "fin", 0)
    assert (len(noe.items), noe.scars[0].row.slug, noe.scars[0].permanent) == (2, "limp", True)


def test_a_posse_of_the_published_edition_comes_in_whole_with_one_answer_a_name():
    sheet = (
        "Name,Role,SPD,RTN,Weapons,Traits\nAbe,,5,8,Bush Gun; Club,\nVi,Leader,4,6,Bush Gun,Yeehaw"
    )
    vi, abe = posse(sheet, NOTE, NOTE, "Keep them as notes").characters
    assert (vi.name, vi.notes) == ("Vi", "SPD: 4\nRTN: 6\nPicks: Yeehaw\nWeapons: Bush Gun")
    assert ([e.entry.slug for e in abe.items], abe.notes) == (
        ["club"],
        "SPD: 5\nRTN: 8\nWeapons: Bush Gun",
    )


def test_sentences_must_be_a_table():
    with refused("It must be a table"):
        posse("The Brandts - $21\n\nIda (Leader), 9 kills - Spear\nPim - Club, Cloth Armor")


def test_a_formula_with_no_result_is_not_taken_for_a_blank_in_silence():
    with refused("A formula in this workbook has no result"):
        posse(workbook([HEAD, [*IDA[:2], "=4+5", *IDA[3:]]]))


GUNS = ["Name", "Type", "Size", "Price", "Attacks", "Damage", "Level", "Short", "Medium", "Reload"]
POPPER = ["Popper", "Gunpowder", "Small", "9", "3", "1", "1", "1-3", "4-7", "2x1"]
SPADE = ["Spade", "Melee", "Medium", "5", "1", "3", "2", "", "", ""]
BOOK = default_data()["weapons"]


@pytest.mark.parametrize(
    "source",
    [
        text(["Ours"], GUNS, POPPER, [*SPADE[:3], "5 ND", *SPADE[4:7], "CC", "CC", "-"]),
        text(*zip(GUNS, POPPER, SPADE, strict=True)),
        text([*GUNS[:7], "Range", "", "Reload"], [*[""] * 7, "Short", "Medium"], POPPER, SPADE),
        workbook(
            [[*GUNS[:7], "Range", None, "Reload"], [*[None] * 7, "Short", "Medium"], POPPER, SPADE],
            merged=["H1:I1", *(f"{each}1:{each}2" for each in "ABCDEFGJ")],
        ),
    ],
    ids=["CC and ND", "across", "two header rows", "two merged header rows"],
)
def test_it_gives_the_two_weapons(source):
    found = weapons(source)
    assert found == weapons(text(GUNS, POPPER, SPADE))
    assert (found["popper"]["medium"], found["spade"]["level"]) == ("4-7", 2)


def test_a_merged_type_holds_for_both_and_a_missing_one_is_asked():
    rows = [GUNS, POPPER, ["Pipper", "", *POPPER[2:]]]
    assert weapons(workbook(rows, merged=["B2:B3"]))["pipper"]["type"] == "gunpowder"
    assert weapons(text(*rows), "Laser")["pipper"]["type"] == "laser"


@pytest.mark.parametrize(
    ("sheet", "changes"),
    [
        ("Name,Price,Level,Short,Reload\nBazooka,27,,,", {"bazooka": {"price": 27}}),
        ("Weapon,Price\nSpear,2\nClub,1", {"spear": {"price": 2}, "club": {"price": 1}}),
        ("Name,Price\nLever Action Rifle,1", {"lever-action-rifle": {"price": 1}}),
        ('Name,Short,Medium,Special\nKatana,Close Combat,,\nBazooka,none,,"2"" Blast"', {}),
    ],
)
def test_only_what_is_given_changes(sheet, changes):
    expected = BOOK | {slug: BOOK[slug] | own for slug, own in changes.items()}
    assert weapons(sheet, before=BOOK) == expected


def test_a_blast_among_the_special_rules_is_a_real_one():
    found = weapons(text([*GUNS, "Special"], [*POPPER, '3" Blast. Loud']))["popper"]
    assert (found["blast"], found["special"]) == (3, "Loud")


def test_a_near_name_may_be_the_old_weapon_or_a_new_one():
    sheet = text([*GUNS, "Long"], ["Deringer", *POPPER[1:], "none"])
    assert weapons(sheet, "Change the Derringer", before=BOOK)["derringer"]["price"] == 9
    assert weapons(sheet, "Add a new weapon", before=BOOK).keys() - BOOK.keys() == {"deringer"}
