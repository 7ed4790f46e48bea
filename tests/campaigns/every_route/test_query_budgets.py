import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.map.services import add_place
from tests.club import LIMP
from tests.visitor import Visitor

pytestmark = pytest.mark.database

PURCHASES = ["buy", "buy mount", "upgrade", "recruit", "revive"]


def lengthen(town):
    """More posses, battles, gear and rulings, leaving every route of the town usable."""
    club = town.club
    for n in range(5):
        band = club.found(f"Band {n}", [club.owner, None][n % 2], f"Boss {n}", f"Hand {n}")
        band.buy_mount(f"Boss {n}", "fin", f"Fin {n}")
        town.reds.give("Bo", "spurs")
        town.reds.grant(1)
        falls = {f"Hand {n}": LIMP, f"Fin {n}": LIMP}
        club.fight([town.reds, town.golds], band, kills={"Ada": 1}, falls=falls)
        club.set_up(band, town.reds, start=False)


def count_queries(request, *args, **options):
    with CaptureQueriesContext(connection) as queries:
        page = request(*args, **options)
    assert page.status == 200 and not page.complaint, args
    return len(queries)


@pytest.mark.slow
def test_no_page_runs_more_than_20_queries_however_long_the_campaign(town):
    gm, owner = Visitor(town.club.gm), Visitor(town.club.owner)
    start = town.club.world.map.start

    def counts():
        # Offering to undo a map's edit reads the map, so each count has one among the latest.
        add_place(town.club.seat(), "note", f"Note {town.club.world.sequence}", start)
        return {
            (label, role): count_queries(visitor.get, route.url)
            for label, route in town.routes.items()
            for role, visitor in (("gm", gm), ("owner", owner))
            # The other addresses only lead on to one of these pages.
            if role in route.allowed and not route.back and label not in ("sign out", "join")
        }

    short = counts()
    # An archive reads every table, so for a file the count need only stay the same.
    files = [label for label, route in town.routes.items() if route.download]
    assert {
        page: count for page, count in short.items() if count > 20 and page[0] not in files
    } == {}
    lengthen(town)
    assert counts() == short


def test_no_purchase_runs_more_than_35_queries_with_the_page_that_follows(town, undone):
    owner = Visitor(town.club.owner, htmx=True)

    def count(route):
        with undone():
            return count_queries(owner.post, route.url, route.values, back=route.back)

    def counts():
        return {label: count(town.routes[label]) for label in PURCHASES}

    short = counts()
    assert {label: count for label, count in short.items() if count > 35} == {}
    lengthen(town)
    assert counts() == short
