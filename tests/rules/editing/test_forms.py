"""The forms that are made from the schema."""

import pytest

from rules.editing.injury_forms import GridForm, LinesForm
from rules.editing.schema_form import SchemaForm
from rules.editing.shape import INJURY_TABLES, PARTS, SECTIONS, default_data, substance

BOOK = default_data()


def as_shown(form):
    """What a browser sends back for a form that nobody has touched."""
    values = {field.name: field.value() for field in form}
    return {
        name: str(each) for name, each in values.items() if each is not None and each is not False
    }


def sent(part, value, **typed):
    def form(data):
        return SchemaForm(data, PARTS[part], value, BOOK, "stamp")

    return form(as_shown(form(None)) | {key.replace("__", "-"): v for key, v in typed.items()})


@pytest.mark.parametrize("part", PARTS)
def test_an_untouched_form_changes_nothing(part):
    for value in [BOOK[part]] if part in SECTIONS else BOOK[part].values():
        form = sent(part, value)
        assert form.is_valid(), form.errors
        assert form.cleaned_data["value"] == substance(value)


@pytest.mark.parametrize("kind", [GridForm, LinesForm])
@pytest.mark.parametrize("part", INJURY_TABLES)
def test_an_untouched_injury_table_changes_nothing(kind, part):
    form = kind(as_shown(kind(None, BOOK[part], "stamp")), BOOK[part], "stamp")
    assert form.is_valid(), form.errors
    assert form.cleaned_data["rows"] == BOOK[part]


def test_a_creature_gains_and_loses_weapons():
    stomp = {"weapons__3__name": "Stomp", "weapons__3__type": "melee", "weapons__3__attacks": "1"}
    king = BOOK["creatures"]["feral-king"]
    assert sent("creatures", king, weapons__0__drop="on", **stomp).errors == {
        "weapons-3-damage": ["Fill this in."]
    }
    form = sent("creatures", king, weapons__0__drop="on", weapons__3__damage="0", **stomp)
    assert form.is_valid()
    assert [each["name"] for each in form.cleaned_data["value"]["weapons"]] == ["Tail", "Stomp"]


def test_a_track_takes_the_dashes_that_a_phone_types():
    form = sent("breeds", BOOK["breeds"]["ducky"], track="\u2013 m, \u2014 x")
    assert form.is_valid()
    assert form.cleaned_data["value"]["track"] == "- M - X"


def test_a_fault_is_shown_where_it_was_typed():
    assert "not a box" in sent("breeds", BOOK["breeds"]["ducky"], track="- q").errors["track"][0]
    bands = sent("weapons", BOOK["weapons"]["bazooka"], long="2-4")
    assert "bands are out of order" in bands.non_field_errors()[0]


@pytest.mark.parametrize("line", ["{},{},{},{}", "{}\t{}\t{}\t{}", "| {} | {} | {} | {} |"])
def test_a_table_can_be_pasted_with_its_heading(line):
    rows = [
        ("3D12", "Location", "Character", "Effect"),
        ("3\u201320", "Left Leg", "LIMP", "-2 Movement, -1 HP"),
        ("21-36", "Head", "Dazed", ""),
    ]
    lines = "\r\n".join(line.format(*row) for row in rows)
    form = LinesForm({"was": "stamp", "lines": lines}, BOOK["character_injuries"], "stamp")
    assert form.is_valid(), form.errors
    limp = {"name": "LIMP", "roll": "3-20", "location": "left-leg"}
    assert form.cleaned_data["rows"] == {
        "limp": limp | {"effects": {"movement": -2, "hp": -1}},
        "dazed": {"name": "Dazed", "roll": "21-36", "location": "head"},
    }
