"""Whatever we write for people to edit reads back the same."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.club.house_rules import drafts
from rules.editing.faults import checked
from rules.editing.injury_forms import GridForm, LinesForm
from rules.editing.reading import read_rules
from rules.editing.shape import INJURY_TABLES, TABLES, default_data, plain
from rules.editing.typed_effects import effects_text, read_effects
from rules.editing.writing import write_rules
from rules.engine.schema.effects import Effects
from rules.engine.schema.entries import InjuryRow
from tests.club import Club, refused
from tests.rules.editing.test_forms import as_shown, sent
from tests.rules.editing.writable import parts, seeded, typed

BOOK = default_data()
GUTSHOT = {"name": "Gutshot", "roll": "3-36", "location": "torso"}


def tables(*text):
    rows = st.lists(parts(InjuryRow, *text), min_size=1, max_size=3)
    return rows.map(lambda each: {f"row-{place}": row for place, row in enumerate(each)})


def edited(kind, table, old="", new=""):
    shown = as_shown(kind(None, table, "stamp"))
    form = kind({name: each.replace(old, new) for name, each in shown.items()}, table, "stamp")
    assert form.is_valid(), (shown, form.errors)
    return form.cleaned_data["rows"]


@seeded(150)
@given(parts(Effects))
def test_typed_effects(effects):
    assert read_effects(effects_text(effects)) == (effects, False)


@pytest.mark.parametrize("kind", [GridForm, LinesForm])
@seeded(60)
@given(table=tables())
def test_an_untouched_injury_table(kind, table):
    assert edited(kind, table) == table


@pytest.mark.parametrize("kind", [GridForm, LinesForm])
@seeded(60)
@given(name=typed(), reminder=typed(300))
def test_an_edit_of_one_figure_changes_only_that(kind, name, reminder):
    def table(hp):
        return {"gutshot": GUTSHOT | {"name": name, "effects": {"hp": hp, "reminder": reminder}}}

    assert edited(kind, table(-41), "-41 HP", "-3 HP") == table(-3)


@pytest.mark.parametrize("kind", [GridForm, LinesForm])
def test_separators_in_a_name_and_a_reminder_stay_words(kind):
    def table(hp):
        effects = {"hp": hp, "reminder": "In the rain; -2 Movement"}
        return {"cut": GUTSHOT | {"name": "Cut, Bruised | Sore", "effects": effects}}

    assert edited(kind, table(-2), "-2 HP", "-3 HP") == table(-3)


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        (
            "note: \u201cWet; slow\u201d; \u20132\u201d Movement",
            {"reminder": "Wet; slow", "movement": -2},
        ),
        ('note: "Doc" says no; -1 HP', {"reminder": '"Doc" says no', "hp": -1}),
        ("+1 to the side\u2019s surprise roll", {"surprise": 1}),
    ],
)
def test_effects_as_a_phone_types_them(text, effects):
    assert read_effects(text) == (effects, False)


@pytest.mark.parametrize("band", ["1\u201d-3\u201d", "1 \u201c \u2014 3\u2033", "1-3\u2019\u2019"])
def test_a_range_takes_any_inch_mark(band):
    form = sent("weapons", BOOK["weapons"]["laser-revolver"], short=band)
    assert form.is_valid(), form.errors
    assert form.cleaned_data["value"]["short"] == "1-3"


@pytest.mark.parametrize("part", [each for each in TABLES if each != "dinomount_injuries"])
@seeded(15)
@given(data=st.data())
def test_an_entrys_form_with_its_ranges_and_track(part, data):
    value = data.draw(parts(TABLES[part]))
    form = sent(part, value)
    assert form.is_valid(), form.errors
    assert form.cleaned_data["value"] == value


@pytest.mark.slow
@pytest.mark.parametrize("part", TABLES)
@seeded(6)
@given(data=st.data())
def test_the_rulebooks_file(part, data):
    entry = data.draw(parts(TABLES[part]))
    if part == "traits":
        entry.pop("requires", None)
    book = BOOK | {part: BOOK[part] | {"own": entry}}
    if part in INJURY_TABLES:
        book[part] = {"own": entry | {"roll": "3-36"}}
    assert plain(read_rules(write_rules(book).encode())) == book


def with_gear(name):
    return BOOK | {"gear": BOOK["gear"] | {"own": {"name": name, "price": 1}}}


def test_a_file_brings_no_blank_name_though_stored_rules_may_hold_one():
    assert checked(with_gear("\u200e")).gear["own"].name == "\u200e"
    assert read_rules(write_rules(with_gear("\u200e")).encode()).gear["own"].name == "Own"


def test_a_file_brings_no_namesake_that_the_form_would_refuse(club):
    twice = checked(with_gear("SPURS"))
    with refused("Gear: there is more than one called SPURS"):
        drafts.replace_draft(club.seat(), twice)
    assert "same as the published" in drafts.replace_draft(Club(twice).seat(), twice)
