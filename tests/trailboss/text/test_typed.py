"""What counts as the same text, and what counts as none."""

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given, settings
from hypothesis import strategies as st

from trailboss.text.typed import fold
from trailboss.web.forms import Prose, Text, WholeNumber

BLANKS = ["\u200e", "\u200f \u200d", "\u2060", "\xad", "\u3164", "\u2800", "\ufe0f", "\U000e0041"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("O\u2019Hara", "o'hara"),
        ("\u201cDoc\u201d", '"DOC"'),
        ("O\xb4Hara", "O'Hara"),
        ("Jose\u0301", "JOS\xc9"),
        ("Stra\xdfe", "STRASSE"),
        (" Big\xa0 Al\u200e", "big al"),
        ("Red\u2014Dead", "Red--Dead"),
        ("\uff21l", "Al"),
    ],
)
def test_names_that_read_the_same_fold_alike(one, other):
    assert fold(one) == fold(other)


@pytest.mark.parametrize(("one", "other"), [("Jos\xe9", "Jose"), ("कमल", "कमला"), ("Al", "A l")])
def test_names_that_read_differently_stay_apart(one, other):
    assert fold(one) != fold(other)


@settings(derandomize=True, database=None, deadline=None)
@given(st.text())
def test_folding_twice_changes_nothing(text):
    assert fold(fold(text)) == fold(text)


@pytest.mark.parametrize("blank", BLANKS)
def test_text_that_shows_blank_is_no_text(blank):
    with pytest.raises(ValidationError, match="Fill this in"):
        Text("Name", 40).clean(blank)
    assert Prose("Notes", 40).clean(blank) == ""


@pytest.mark.parametrize(
    "name", ["\u0645\u06cc\u200c\u0634\u0648\u062f", "\U0001f469\u200d\U0001f33e", "O\u2019Hara"]
)
def test_a_name_keeps_its_joiners_and_its_quotes(name):
    assert Text("Name", 40).clean(name) == name


@pytest.mark.parametrize(
    "typed", ['4"', "4\u201d", "4 \u201c", "4\u2033", "4\u2019\u2019", "\u200e4"]
)
def test_a_whole_number_takes_any_inch_mark(typed):
    assert WholeNumber("Movement", 0, 20).clean(typed) == 4


@pytest.mark.parametrize("typed", ["4\xb2", "4\xbd", "4'", "4 4"])
def test_a_whole_number_is_not_guessed(typed):
    with pytest.raises(ValidationError, match="whole number"):
        WholeNumber("Movement", 0, 99).clean(typed)
