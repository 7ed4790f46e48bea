"""Two real threads, each with its own connection, that both pass the view's checks first."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from posses import submitting
from tests.campaigns.tables import Tabletop
from tests.visitor import Visitor, fresh_key

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def race(monkeypatch):
    barrier, run_once = Barrier(2, timeout=30), submitting.run_once

    def together(request, action):
        barrier.wait()
        return run_once(request, action)

    def run(visitor, url, values):
        try:
            return visitor.post(url, values)
        finally:
            connection.close()

    def start(user, url, *forms):
        monkeypatch.setattr(submitting, "run_once", together)
        visitors = [Visitor(user) for _ in forms]
        with ThreadPoolExecutor(2) as pool:
            return list(pool.map(run, visitors, [url, url], forms))

    return start


def purchase(club, name, slug):
    return {"character": club.number(name), "kind": "weapon", "slug": slug}


def one_complaint(pages):
    [complaint] = [page.complaint for page in pages if page.complaint]
    return complaint


def test_the_last_10_dollars_are_spent_once(club, reds, race):
    reds.grant(-90)
    forms = [purchase(club, name, "laser-revolver") for name in ("Ada", "Bo")]
    assert "Needs $10 more" in one_complaint(race(club.owner, f"{reds.url}shop/buy/", *forms))
    assert (reds.cash, len(reds.card.items), club.audit()) == (0, 1, [])


def test_the_last_room_in_a_characters_hands_is_filled_once(club, reds, race):
    reds.buy("Ada", "sledgehammer")
    form = purchase(club, "Ada", "sledgehammer")
    assert "12 of 8" in one_complaint(race(club.owner, f"{reds.url}shop/buy/", form, form))
    assert club.card("Ada").load == 8


def test_the_last_place_in_a_posse_is_filled_once(club, reds, race):
    reds.recruit("Eli")
    reds.recruit("Fay")
    pages = race(club.owner, f"{reds.url}recruit/", {"name": "Gus"}, {"name": "Hal"})
    assert "at most 5 characters" in one_complaint(pages)
    assert (len(reds.card.characters), reds.cash) == (5, 40)


def test_a_double_tap_buys_once(club, reds, race):
    form = {**purchase(club, "Ada", "laser-revolver"), "once": fresh_key()}
    pages = race(club.owner, f"{reds.url}shop/buy/", form, form)
    assert sorted("Already done" in page.text for page in pages) == [False, True]
    assert (reds.cash, len(reds.card.items)) == (90, 1)


def test_a_double_tap_settles_once(club, reds, blues, race):
    fight = club.set_up(reds, blues)
    fight.result("win")
    url = f"{fight.sheet_url}settle/"
    form = {"seal": Visitor(club.gm).post(url).value("seal"), "once": fresh_key()}
    pages = race(club.gm, url, form, form)
    assert [(page.path, page.complaint) for page in pages] == [(fight.url, "")] * 2
    assert (reds.cash, club.audit()) == (115, [])


def test_two_attacks_at_once_both_count(club, reds, blues, race):
    table = Tabletop(club.set_up(reds, blues))
    url = f"{table.url}attack/{club.number('Ada')}/?target={club.number('Di')}"

    race(club.owner, url, {"faces": "9"}, {"faces": "12"})

    assert table["Di"].left == 8 - 1 - 2
