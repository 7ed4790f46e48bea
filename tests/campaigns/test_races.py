"""Two real threads, each with its own connection, that both pass the view's checks first."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from campaigns.models import Campaign, Membership
from posses.core import submitting
from posses.models import World
from tests.campaigns.battles.tables import Tabletop
from tests.visitor import Visitor, fresh_key
from trailboss.models import User

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.database]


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
        """`user` and `url` are each one for both requests, or a list of two."""
        monkeypatch.setattr(submitting, "run_once", together)
        users, urls = (each if isinstance(each, list) else [each] * 2 for each in (user, url))
        with ThreadPoolExecutor(2) as pool:
            return list(pool.map(run, [Visitor(each) for each in users], urls, forms))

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


# SQLite lets in one writer at a time. On PostgreSQL, only a lock or a constraint wins these.


def test_two_sign_ups_under_one_name_make_one_account(race, monkeypatch):
    barrier, save = Barrier(2, timeout=30), User.save

    def together(user, **options):
        if user.pk is None:
            barrier.wait()
        save(user, **options)

    monkeypatch.setattr(User, "save", together)
    forms = [{"username": name, "password": "rawhide-2285"} for name in ("Ada", "ADA")]
    assert "already has that name" in one_complaint(race(None, "/accounts/signup/", *forms))
    assert User.objects.count() == 1


def test_twin_keys_start_one_campaign(race):
    form = {"name": "Dust", "start": "2285-04-01", "season": "default", "once": fresh_key()}
    pages = race(User.objects.create_user("Ada"), "/campaigns/new/", form, form)
    assert [page.path for page in pages] == [Campaign.objects.get().get_absolute_url()] * 2
    assert World.objects.count() == 1


def test_two_campaigns_that_start_together_share_new_rules(race):
    form = {"name": "Dust", "start": "2285-04-01", "season": "short"}
    users = [User.objects.create_user(name) for name in ("Ada", "Bo")]
    assert [page.complaint for page in race(users, "/campaigns/new/", form, form)] == ["", ""]
    first, second = World.objects.all()
    assert first.rulebook_id == second.rulebook_id


def test_a_player_on_two_phones_joins_once(club, race):
    url = f"/join/{Campaign.objects.get().invitation}/"
    assert "already in this campaign" in one_complaint(race(club.stranger, url, {}, {}))
    assert Membership.objects.filter(user=club.stranger).count() == 1


def test_two_players_who_join_together_both_get_in(club, race):
    users = [club.stranger, User.objects.create_user("Zed")]
    race(users, f"/join/{Campaign.objects.get().invitation}/", {}, {})
    assert Membership.objects.filter(user__in=users).count() == 2


def test_two_game_masters_who_step_down_together_leave_one(club, race):
    Membership.objects.filter(user=club.owner).update(game_master=True)
    users = [club.gm, club.owner]
    pages = race(users, [f"{club.url}players/{each.pk}/role/" for each in users], {}, {})
    assert "needs a game master" in one_complaint(pages)
    assert Membership.objects.filter(game_master=True).count() == 1
