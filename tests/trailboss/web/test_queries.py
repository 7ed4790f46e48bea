"""`fetch` leans on Django's compiler, so the ORM itself is its oracle."""

from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import Count, QuerySet
from django.test.utils import CaptureQueriesContext

from posses.models import Member, Outing, Posse, Status
from trailboss.web.queries import fetch, fetch_one

pytestmark = pytest.mark.database

WITH_OWNERS = Posse.objects.select_related("owner", "world").annotate(size=Count("members"))
NAMES = Member.objects.values_list("name", flat=True)
RESULTS = Outing.objects.values("result", "date", "night")


def as_data(row):
    if isinstance(row, Posse):
        return row.pk, row.name, row.archived, row.owner, row.world.date, getattr(row, "size", 0)
    return row


def test_it_finds_what_the_orm_finds_whatever_values_came_before(club, reds, blues):
    club.fight(reds, blues)
    unowned = club.found("Golds", None, "Gus").posse
    today = club.world.date
    asked = [
        (WITH_OWNERS, {"world": club.world, "number": reds.number}),
        (WITH_OWNERS, {"world": club.world.pk, "number": blues.number}),
        (WITH_OWNERS, {"world": club.world, "number": 31_000}),
        (WITH_OWNERS, {"world": club.world, "number": 2**70}),
        (WITH_OWNERS, {"world": club.world, "number": -1}),
        (Posse.objects.all(), {"owner": None}),
        (Posse.objects.all(), {"owner": club.owner}),
        (Posse.objects.all(), {"archived": False}),
        (Posse.objects.all(), {"archived": True}),
        (NAMES, {"posse__in": [reds.posse, unowned]}),
        (NAMES, {"posse__in": [unowned.pk, unowned.pk]}),
        (NAMES, {"posse__in": [blues.posse.pk]}),
        (NAMES, {"posse__in": []}),
        (NAMES, {"number__in": list(range(200))}),
        (NAMES, {"name": "Ada"}),
        (NAMES, {"name": "Gus' --%s"}),
        (NAMES, {"name__contains": "u"}),
        (RESULTS, {"status": Status.SETTLED, "date__gte": today}),
        (RESULTS, {"status": Status.SETTLED, "date__gte": today + timedelta(days=1)}),
        (RESULTS, {"status": Status.PLANNED, "date__gte": today}),
    ]
    for source, where in asked * 2:
        expected = sorted(map(repr, map(as_data, source.filter(**where))))
        assert sorted(map(repr, map(as_data, fetch(source, **where)))) == expected, where
    assert fetch(NAMES, limit=3, world=club.world) == ["Ada", "Bo", "Cy"]
    assert fetch_one(Posse, name="Blues") == blues.posse
    assert fetch_one(Posse, name="Greys") is None


def test_it_writes_its_sql_once_and_reads_the_rows_every_time(reds, blues, monkeypatch):
    assert fetch(NAMES, posse=reds.posse) == ["Ada", "Bo"]
    Member.objects.filter(name="Cy").update(name="Cyrus")
    monkeypatch.setattr(QuerySet, "filter", lambda *_, **__: pytest.fail("It went by the ORM."))
    with CaptureQueriesContext(connection) as queries:
        assert fetch(NAMES, posse=blues.posse) == ["Cyrus", "Di"]
    assert len(queries) == 1


def test_a_function_puts_the_values_in_a_subquery(reds, blues):
    def leading(limit, posse):
        return Member.objects.filter(pk__in=Member.objects.filter(posse=posse).values("pk")[:limit])

    found = [fetch(leading, limit=1, posse=band.posse) for band in (reds, blues)]

    assert [[member.name for member in each] for each in found] == [["Ada"], ["Cy"]]
