import re

import pytest
from django.db import connection
from django.urls import URLResolver, get_resolver, include, path, resolve

from tests.campaigns.every_route.route import ANYONE
from tests.campaigns.every_route.town import filled_in
from tests.club import Club
from tests.visitor import Visitor, fresh_key, stored

pytestmark = pytest.mark.database

REFUSALS = {"signed out": 302, "stranger": 404, "other": 403, "owner": 403}
EVERYONE = pytest.mark.parametrize("role", sorted(ANYONE))


def patterns_in(patterns, prefix=""):
    for each in patterns:
        whole = prefix + str(each.pattern).removeprefix("^")
        yield from (
            patterns_in(each.url_patterns, whole) if isinstance(each, URLResolver) else [whole]
        )


def without_a_row(town, patterns):
    """By pattern, since two may share a name or have none."""
    listed = {resolve(route.url.partition("?")[0]).route for route in town.routes.values()}
    return set(patterns_in(patterns)) - listed


def visitor_as(town, role):
    return Visitor(None if role == "signed out" else getattr(town.club, role))


def assert_turned_away(response, role, label):
    assert response.status_code == REFUSALS[role], label
    if role == "signed out":
        assert response["Location"].startswith("/accounts/login/?next="), label


def test_every_route_has_a_row(town):
    assert without_a_row(town, get_resolver().url_patterns) == set()


def test_a_route_without_a_row_is_noticed(town):
    partial, download = path("purse/", print, name="roster"), path("all.csv", print)
    patterns = [*get_resolver().url_patterns, path("play/", include([partial, download]))]
    assert without_a_row(town, patterns) == {"play/purse/", "play/all.csv"}


@pytest.mark.slow
@pytest.mark.parametrize("role", ["stranger", "other", "gm"])
def test_a_get_writes_nothing_even_as_a_partial_with_a_forms_values(town, role):
    client, writes = visitor_as(town, role).client, []

    def watch(execute, sql, *more):
        if re.match(r"\s*(INSERT|UPDATE|DELETE)", sql, re.I) and "django_session" not in sql:
            writes.append(sql)
        return execute(sql, *more)

    for label, route in town.routes.items():
        query = {**(route.values or {}), "once": fresh_key(), "roll": 1}
        headers = {"HX-Request": "true", "HX-Target": "hex", "X-Seen": "0"}
        with connection.execute_wrapper(watch):
            response = client.get(route.url.partition("?")[0], query, headers=headers)
        assert writes == [], label
        if role not in route.allowed | route.readers:
            assert_turned_away(response, role, label)
        assert response.status_code < 500, label


@pytest.mark.slow
@EVERYONE
def test_a_get_shows_a_page_to_those_allowed_and_changes_nothing(town, role):
    visitor = visitor_as(town, role)
    before = stored()
    for label, route in town.routes.items():
        response = visitor.client.get(route.url)
        if role not in route.allowed | route.readers:
            assert_turned_away(response, role, label)
        elif response.status_code in (302, 303):
            assert "/login/" not in response["Location"], label
        else:
            assert response.status_code == (405 if label == "sign out" else 200), label
    assert stored() == before


@pytest.mark.slow
@EVERYONE
def test_a_post_acts_for_those_allowed_and_for_nobody_else(town, role, undone):
    visitor, gm = visitor_as(town, role), Visitor(town.club.gm)
    before = stored()
    # Signing out comes last, as the rest need the session.
    for label, route in sorted(town.routes.items(), key=lambda pair: pair[0] == "sign out"):
        with undone():
            response = visitor.send(route.url, filled_in(route, gm), back=route.back)
            if role not in route.allowed:
                assert_turned_away(response, role, label)
                assert stored() == before, label
            elif route.values is not None:
                assert response.status_code == 303, label
                assert stored() != before, label
            else:
                assert response.status_code < 500, label
                assert (stored() != before) == ((label, role) == ("join", "stranger")), label


def test_a_number_from_another_campaign_is_not_found(town):
    elsewhere, gm = Club(), Visitor(town.club.gm)
    for label, route in town.routes.items():
        tail = route.url.removeprefix(town.club.url)
        if tail.startswith(("posses/", "battles/")) and any(map(str.isdigit, tail)):
            assert gm.send(elsewhere.url + tail, route.values).status_code == 404, label
