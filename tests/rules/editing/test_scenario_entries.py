"""A club's own scenarios, in forms and in files."""

import pytest

from rules.editing.cautions import cautions_for
from rules.editing.differences import differences
from rules.editing.faults import checked
from rules.editing.lineage import without_retired
from rules.editing.reading import read_rules
from rules.editing.shape import plain
from rules.editing.writing import write_rules
from tests.club import refused
from tests.rules.editing.test_forms import BOOK, sent
from tests.rules.making import RULES, edited

NEST_RAID = BOOK["objectives"]["nest-raid"]
EGGS = {"key": "eggs", "name": "Eggs"}
DUEL = {"name": "Own", "deployment": "edge", "objective": "shootout"}
ZONE = {"x": 25, "y": 0, "width": 6, "height": 6}


def saved(part, value, **typed):
    form = sent(part, value, **typed)
    assert form.is_valid(), form.errors
    return form.cleaned_data["value"]


def told(rules):
    return [each.text for each in differences(BOOK, plain(rules))]


@pytest.mark.parametrize(
    ("part", "entry", "reason"),
    [
        ("objectives", {"tallies": [EGGS, EGGS]}, 'two tallies have the key "eggs"'),
        ("objectives", {"roles": [{"name": "Guards"}]}, "needs two or none"),
        ("objectives", {"tallies": [EGGS | {"role": "first_role"}]}, "needs two roles"),
        ("objectives", {"tallies": [EGGS | {"counts": "eggs"}]}, "Eggs, counts: give by_hand"),
        ("objectives", {"tallies": [EGGS | {"most": 0}]}, "Eggs, most: .* from 1 to 99"),
        ("objectives", {"tallies": [EGGS | {"pays": 1}]}, 'Did you mean "pay"'),
        ("objectives", {"extra_round_on": 7}, "needs a number of rounds"),
        ("objectives", {"markers": ["x" * 25]}, "keep it to 24 characters"),
        ("objectives", {"creatures": [{"creature": "yeti"}]}, '"yeti" is not a creature'),
        ("deployments", {"text": "Here.", "zones": [ZONE]}, "runs off the table"),
        ("features", {"text": "Boo.", "creatures": [{"creature": "yeti"}]}, "not a creature"),
        ("private_objectives", {"text": " "}, "this is empty"),
        ("showdowns", DUEL | {"deployment": "moon"}, '"moon" is not a Deployment'),
        ("showdowns", DUEL | {"objective": "moon"}, '"moon" is not an Objective'),
        ("showdowns", DUEL | {"features": ["moon"]}, '"moon" is not a Feature'),
        ("showdowns", DUEL | {"features": ["sundown"] * 2}, "same Feature twice"),
        ("showdowns", DUEL | {"least_sides": 4, "most_sides": 3}, "more than its most"),
        ("showdowns", DUEL | {"most_sides": 9}, "from 1 to 8"),
    ],
)
def test_a_fault_names_its_entry_and_its_reason(part, entry, reason):
    with refused(f"Own.*{reason}"):
        checked(BOOK | {part: BOOK[part] | {"own": {"name": "Own"} | entry}})


def test_a_renamed_tally_keeps_its_key_and_a_new_one_never_takes_it():
    renamed = saved("objectives", NEST_RAID, tallies__0__name="Omelettes", tallies__1__name="Eggs")
    assert [tally["key"] for tally in renamed["tallies"]] == ["eggs", "eggs-2"]
    replaced = saved("objectives", NEST_RAID, tallies__0__drop="on", tallies__1__name="Eggs")
    assert [tally["key"] for tally in replaced["tallies"]] == ["eggs-2"]


def test_tallies_named_in_any_script_get_keys_of_their_own():
    names = {"tallies__0__name": "卵", "tallies__1__name": "Яйца"}
    assert len({each["key"] for each in saved("objectives", {}, name="A", **names)["tallies"]}) == 2


def test_a_half_filled_row_is_asked_for_the_rest():
    assert list(sent("objectives", NEST_RAID, tallies__1__pay="2").errors) == ["tallies-1-name"]
    assert list(sent("showdowns", DUEL, opposition__0__count="2").errors) == [
        "opposition-0-creature"
    ]
    assert list(sent("showdowns", {}, name="Own").errors) == ["deployment", "objective"]


def test_a_story_typed_on_several_lines_becomes_a_paragraph():
    assert saved("objectives", NEST_RAID, story="One.\r\n\r\nTwo.")["story"] == "One. Two."


def test_a_change_to_a_tally_is_told_by_name():
    tallies = [NEST_RAID["tallies"][0] | {"pay": 3}]
    [line] = told(edited(objectives={"nest-raid": {"rounds": 5, "tallies": tallies}}))
    assert "Rounds from 6 to 5" in line
    assert "Pay for each ($) from 2 to 3" in line


def test_a_new_entrys_texts_are_told_in_quotes():
    [line] = told(edited(objectives={"own": {"name": "Own", "setup": "Bake it.", "rounds": 3}}))
    assert line == "Own is new: Setting up \u201cBake it.\u201d, Rounds 3."


def test_a_files_order_decides_the_dice():
    backwards = dict(reversed(BOOK["deployments"].items()))
    rules = read_rules(write_rules(BOOK | {"deployments": backwards}).encode())
    assert list(rules.deployments)[-1] == "edge"
    [line] = told(rules)
    assert line.startswith("They are rolled in the order") and line.endswith("and Edge.")


def test_a_file_keeps_what_is_retired_only_while_another_entry_names_it():
    retired = {"name": "Gone", "retired": True}
    rules = edited(
        objectives={"named": retired, "unnamed": retired},
        showdowns={"own": DUEL | {"objective": "named"}},
    )
    read = read_rules(write_rules(without_retired(plain(rules))).encode())
    assert read.objectives["named"].retired
    assert "unnamed" not in read.objectives


def test_a_club_is_cautioned_about_retired_parts_and_uneven_dice():
    assert cautions_for(RULES) == []
    rules = edited(
        creatures={"yeti": BOOK["creatures"]["dire-wolf"] | {"name": "Yeti", "retired": True}},
        objectives={"hunt": {"name": "Hunt", "creatures": [{"creature": "yeti"}]}},
        deployments={"own": {"name": "Own", "text": "Anywhere."}},
    )
    assert cautions_for(rules) == [
        "The Objective Hunt still plays with what is retired: Yeti.",
        "With 7 Deployments on a D12, some come up more often than others.",
        "With 13 Objectives, rolling one takes two D12. With 12 it takes one.",
    ]
