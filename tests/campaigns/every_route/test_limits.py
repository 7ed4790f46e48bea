"""Every field, parameter and upload has a limit, and going past it is said in words."""

import re
from collections import defaultdict
from html import unescape
from unittest.mock import patch

import pytest
from django import forms
from django.contrib.auth.tokens import default_token_generator
from django.core.validators import MaxLengthValidator
from django.http import QueryDict
from django.utils.http import urlsafe_base64_encode

from rules.editing.shape import INJURY_TABLES, SECTIONS, TABLES
from rules.fields import GameDate, Inches
from rules.tools.fields import Flag, Slugs
from rules.tools.registry import TOOLS
from tests.campaigns.every_route.route import Route
from tests.campaigns.every_route.routes_house_rules import Upload as File
from tests.visitor import Page, Visitor, stored
from trailboss.models import User
from trailboss.web.forms import Upload

pytestmark = pytest.mark.database

# Each of these takes only what it offers, or has bounds of its own.
CLOSED = (forms.ChoiceField, forms.BooleanField, Flag, Slugs, Inches, GameDate, forms.TimeField)
LARGEST_INTEGER = 2**31 - 1
PRODUCT = ("campaigns", "posses", "rules", "trailboss")


def limit_of(field):
    if isinstance(field, forms.IntegerField):
        bounds = field.min_value, field.max_value
        fits = None not in bounds and max(map(abs, bounds)) <= LARGEST_INTEGER
        return field.max_value if fits else None
    if isinstance(field, Upload):
        return field.limit
    lengths = (each for each in field.validators if isinstance(each, MaxLengthValidator))
    return min((each.limit_value for each in lengths), default=None)


def kinds_of_form(kind=forms.BaseForm):
    for each in kind.__subclasses__():
        yield from kinds_of_form(each)
        if each.__module__.startswith(PRODUCT):
            yield each


def every_route(town, visitor):
    """The access table has one row for a pattern, which may serve many forms."""
    draft, gm = f"{town.club.url}house-rules/draft/", User.objects.get(pk=town.club.gm.pk)
    tables = [name for name in TABLES if name not in INJURY_TABLES]
    reset = f"{urlsafe_base64_encode(str(gm.pk).encode())}/{default_token_generator.make_token(gm)}"
    more = [f"/tools/{slug}/" for slug in TOOLS] + [visitor.get(f"/accounts/reset/{reset}/").path]
    more += [f"{draft}settings/{name}/" for name in SECTIONS]
    more += [f"{draft}tables/{name}/new/" for name in tables]
    routes = town.routes | {url: Route(url, frozenset()) for url in more}
    # The table's own reset link is a spent one, which shows no form.
    return {label: route for label, route in routes.items() if label not in ("sign out", "reset")}


@pytest.mark.slow
def test_every_field_has_a_limit_and_says_so_when_it_is_passed(town, undone, settings):
    settings.EMAIL_HOST = "mail.invalid"
    gm, built, build = Visitor(town.club.gm), [], forms.BaseForm.__init__
    seen, tried, faults = set(), set(), []

    def building(form, *args, **options):
        built.append(form)
        build(form, *args, **options)

    def send(route, values):
        if route.url.startswith("/tools/"):
            return gm.get(route.url, **values)
        with undone():
            return gm.post(route.url, {**(route.values or {}), **values}, back=route.back)

    def too_much(route, name, field, limit):
        if isinstance(field, Upload):
            said = f"{limit // 2**20} MB" in send(route, {name: File(bytes(limit + 1))}).complaint
            return "" if said else "does not name its limit"
        value = str(limit + 1) if isinstance(field, forms.IntegerField) else "w" * (limit + 1)
        page = send(route, {name: value})
        if not re.search(f"{limit}|{limit:,}|{limit // 2**20} MB", page.complaint):
            return f"does not name its limit: {page.complaint[:100]}"
        kept = isinstance(field.widget, forms.PasswordInput) or value in unescape(page.html)
        return "" if kept else "loses what was typed"

    for label, route in every_route(town, gm).items():
        built.clear()
        with patch.object(forms.BaseForm, "__init__", building):
            gm.get(route.url)
            if not route.download and not route.url.startswith("/tools/"):
                send(route, {})
        for form in list(built):
            seen.update(type(form).__mro__)
            for name, field in form.fields.items():
                if isinstance(field, CLOSED):
                    continue
                limit, case = limit_of(field), (type(form), re.sub(r"-.*-|\d", "", name))
                asked = (form.data and form.data.get("once")) or route.url.startswith("/tools/")
                if limit is None:
                    faults.append(f"{label}: {name} has no limit")
                elif asked and not field.widget.is_hidden and case not in tried:
                    tried.add(case)
                    if fault := too_much(route, name, field, limit):
                        faults.append(f"{label}: {name} {fault}")
    assert not faults, "\n".join(dict.fromkeys(faults))
    assert not (unseen := set(kinds_of_form()) - seen), unseen
    assert len(tried) > 100


@pytest.mark.slow
def test_no_parameter_that_a_view_reads_can_overflow_anything(town, undone):
    gm, asked, read = Visitor(town.club.gm), defaultdict(set), QueryDict.__getitem__
    read_all = QueryDict._getlist

    def noting(method):
        def note(query, name, *args, **options):
            asked[route.name].add(name)
            return method(query, name, *args, **options)

        return note

    for label, route in {each.name: each for each in town.routes.values()}.items():
        with patch.multiple(QueryDict, __getitem__=noting(read), _getlist=noting(read_all)):
            gm.get(route.url)
        for wrong in ("9" * 12, "9" * 5000, "\x00") if asked[route.name] else ():
            page = gm.get(route.url.partition("?")[0], **dict.fromkeys(asked[route.name], wrong))
            assert page.status < 500, label
    assert {"page", "month", "at", "q"} <= set().union(*asked.values())


@pytest.mark.parametrize("htmx", [False, True])
def test_a_form_too_large_to_read_names_the_limit(town, settings, htmx):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 2**20
    gm, url, before = Visitor(town.club.gm, htmx=htmx), "/sheets/posse/", stored()
    for values, told in (({"pasted": "w" * 2**20}, "1 MB of text"), ({"a": [1] * 1001}, "1,000")):
        response = gm.send(url, values)
        assert told in (Page(response).complaint if htmx else Page(response).text)
        assert response["HX-Reswap"] == "none"
    assert stored() == before
