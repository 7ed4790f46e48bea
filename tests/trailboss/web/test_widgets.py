"""Our quick markup, against that of Django's own templates."""

import re

import pytest
from django import forms
from django.forms.renderers import DjangoTemplates
from django.test.html import parse_html
from django.utils.functional import lazy
from django.utils.html import escape, format_html, format_html_join

from trailboss.web.forms import Form, RowNumber, Text, chips, tick, two_lines

HOSTILE = '"><b>&'
CHOICES = [("", "None"), (1, HOSTILE), (HOSTILE, two_lines("Two", HOSTILE))]


class Everything(Form):
    text = Text("Text", 5, help_text="Short.")
    hidden = RowNumber()
    ticked = tick("Ticked", disabled=True, initial=True)
    select = forms.ChoiceField(choices=[*CHOICES, (HOSTILE, [("a", "A")])])
    radio = chips("Radio", CHOICES, initial=1)
    boxes = forms.MultipleChoiceField(choices=CHOICES, widget=forms.CheckboxSelectMultiple)


SENT = [None, {}, {"text": HOSTILE, "select": "a", "radio": HOSTILE, "boxes": ["1", HOSTILE]}]


@pytest.mark.parametrize("data", SENT)
def test_widgets_are_drawn_as_django_draws_them(data):
    ours, djangos = Everything(data), Everything(data, renderer=DjangoTemplates())
    for name in ("text", "hidden", "ticked", "select"):
        assert parse_html(str(ours[name])) == parse_html(str(djangos[name]))
        assert parse_html(str(ours[name].errors)) == parse_html(str(djangos[name].errors))
    for name in ("radio", "boxes"):
        chip = '<label class="chip">{}<span>{}</span></label>'
        expected = format_html_join("", chip, ((e.tag(), e.choice_label) for e in djangos[name]))
        drawn, expected = (re.sub(' id="[^"]*"', "", it) for it in (ours[name].chips(), expected))
        assert parse_html(drawn) == parse_html(expected)


def test_a_chip_keeps_its_id_when_the_choices_before_it_go():
    def ids(*names):
        form = Form()
        form.fields["who"] = chips("Who", [(name, name) for name in names])
        found = re.findall(r' id="([^"\s]+)"', form["who"].chips())
        assert form["who"].first_id == found[0]
        return dict(zip(names, found, strict=True))

    before, after = ids("Ada", "Big Cy", HOSTILE), ids("Big Cy", HOSTILE)
    assert len(set(before.values())) == 3
    assert after.items() < before.items()


def test_labels_and_help_stay_text_unless_they_are_marked_as_markup():
    markup = lazy(format_html, str)("<i>{}</i>", HOSTILE)

    class Mixed(Form):
        typed = Text(HOSTILE, 5, help_text=HOSTILE)
        marked = chips(markup, [(1, markup)], help_text=markup)

    typed, marked = (field.as_field_group() for field in Mixed())
    assert (typed.count(escape(HOSTILE)), marked.count(f"<i>{escape(HOSTILE)}</i>")) == (2, 3)
