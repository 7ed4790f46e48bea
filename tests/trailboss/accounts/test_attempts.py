"""The limits on sign-ins, sign-ups, invitations and reset emails."""

import re
from datetime import timedelta
from pathlib import Path

import pytest
from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.db.models import F
from django.test import Client
from django.utils import timezone

from campaigns.models import Campaign
from tests.trailboss.accounts.signing_in import PASSWORD, sign_up, use_link
from tests.visitor import Page, stored
from trailboss.accounts import limits, lockouts
from trailboss.accounts.resets import reset_link
from trailboss.models import Attempt, UsedKey, User
from trailboss.ops import maintenance

pytestmark = [pytest.mark.django_db, pytest.mark.database]

CLUBHOUSE, ELSEWHERE = "192.0.2.1", "192.0.2.2"


@pytest.fixture
def invitation(club):
    return f"/join/{Campaign.objects.get().invitation}/"


def phone(address=CLUBHOUSE, browser="Phone"):
    return Client(REMOTE_ADDR=address, headers={"User-Agent": browser})


def sign_in(client, name, password=PASSWORD, **more):
    return client.post("/accounts/login/", {"username": name, "password": password, **more})


def wait(minutes):
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))
    Attempt.objects.update(expires=F("expires") - timedelta(minutes=minutes))


def use_up(limit, but=0):
    for _ in range(limit.most - but):
        limit.count(CLUBHOUSE)


def assert_told_to_wait(response, minutes):
    assert response.status_code == 429
    assert f"Try again in {minutes} minutes." in response.text
    assert (minutes - 1) * 60 < int(response["Retry-After"]) <= minutes * 60


@pytest.mark.slow
def test_sixty_phones_in_one_clubhouse_meet_no_limit(invitation, settings):
    settings.EMAIL_HOST = "localhost"
    for number in range(60):
        client, name = phone(), f"Rider {number}"
        for wrong in ("last-seasons", "last-seasons", f"typo{number}", f"cut{number}"):
            assert client.get(f"/join/{wrong}/").status_code == 404
        assert client.get(invitation).status_code == 200
        assert sign_up(client, name, "short").status_code == 200
        assert sign_up(client, name).status_code == 302
        client.logout()
        for _ in range(5):
            assert sign_in(client, name, "a typo").status_code == 200
        assert client.post("/accounts/forgot/", {"username": name}).status_code == 302
        assert sign_in(client, name).status_code == 302


def test_ten_wrong_passwords_lock_that_name_at_that_address_for_a_while(ada):
    User.objects.create_user("Bo", PASSWORD)
    for number, name in enumerate(["Ada", "ADA", " ada "] * 3):
        assert sign_in(phone(browser=f"Browser {number}"), name, "wrong").status_code == 200
    assert_told_to_wait(sign_in(phone(), "Ada", "wrong"), 15)

    wait(5)
    client = phone()
    refused = sign_in(client, "aDa", next="/rules/")
    assert_told_to_wait(refused, 10)
    assert (Page(refused).value("username"), Page(refused).value("next")) == ("aDa", "/rules/")
    assert Page(refused).complaint.endswith("for that name. Try again in 10 minutes.")
    assert not get_user(client).is_authenticated
    assert sign_in(phone(), "Bo").status_code == 302
    assert sign_in(phone(ELSEWHERE), "Ada").status_code == 302

    wait(10)
    assert sign_in(client, "Ada").status_code == 302


def test_signing_in_starts_the_count_again(ada):
    for _ in range(2):
        assert {sign_in(phone(), "ada", "wrong").status_code for _ in range(9)} == {200}
        assert sign_in(phone(), "Ada").status_code == 302


def test_a_reset_link_lets_a_locked_out_player_in(ada):
    for _ in range(10):
        sign_in(Client(), "Ada", "wrong")
    assert "Howdy, Ada" in use_link(reset_link(ada), "tumbleweed-9")
    assert sign_in(Client(), "Ada", "tumbleweed-9").status_code == 302


def test_one_locked_out_player_cannot_use_up_the_clubhouses_tries(ada):
    for _ in range(30):
        sign_in(phone(), "Ada", "wrong")
    assert Attempt.objects.count() <= 10


def test_trying_many_names_locks_the_address(ada):
    use_up(limits.SIGN_INS, but=1)
    assert sign_in(phone(), "Somebody", "wrong").status_code == 200
    assert_told_to_wait(sign_in(phone(), "Ada"), 15)
    assert sign_in(phone(ELSEWHERE), "Ada").status_code == 302


def test_a_household_on_ipv6_is_one_address(ada):
    for number in range(10):
        sign_in(phone(f"2001:db8:0:1::{number}"), "Ada", "wrong")
    assert sign_in(phone("2001:db8:0:1:ffff::1"), "Ada").status_code == 429
    assert sign_in(phone("2001:db8:0:2::1"), "Ada").status_code == 302


def test_nothing_that_was_typed_is_stored(settings):
    settings.EMAIL_HOST = "localhost"
    sign_in(phone(), "hunter-name", "hunter-password", next="/join/hunter-token/")
    phone().get("/join/hunter-guess/")
    phone().post("/accounts/forgot/", {"username": "hunter-email"})
    assert (AccessAttempt.objects.count(), Attempt.objects.count()) == (1, 4)
    assert "hunter" not in str(stored())
    lockouts.forget("HUNTER-NAME")
    assert not AccessAttempt.objects.exists()


def test_sign_ups_from_one_address_are_limited():
    use_up(limits.SIGN_UPS, but=1)
    assert sign_up(phone(), "Ada").status_code == 302
    refused = sign_up(phone(), "Bo")
    assert_told_to_wait(refused, 60)
    assert Page(refused).value("username") == "Bo"
    assert sign_up(phone(ELSEWHERE), "Cy").status_code == 302
    wait(60)
    assert sign_up(phone(), "Bo").status_code == 302


def test_guessing_invitations_shuts_out_right_guesses_too(invitation, settings):
    settings.SIGN_UP = "invitation"
    use_up(limits.INVITATIONS, but=2)
    assert phone().get("/join/guess/").status_code == 404
    assert phone().get("/accounts/signup/?next=/join/another/").status_code == 403
    before = stored()
    for url in ("/join/third/", invitation, f"/accounts/signup/?next={invitation}"):
        assert_told_to_wait(phone().get(url), 15)
    assert phone(ELSEWHERE).get(invitation).status_code == 200
    assert stored() == before
    wait(15)
    assert phone().get(invitation).status_code == 200


def test_a_wrong_invitation_changes_only_its_count(invitation):
    before = stored()
    for _ in range(3):
        phone().get("/join/guess/")
    assert [table for table, rows in stored().items() if rows != before[table]] == [
        "trailboss_attempt"
    ]
    assert Attempt.objects.count() == 1


@pytest.mark.parametrize(("name", "sent"), [("Ada", 5), ("Nobody", 0)])
def test_reset_emails_are_limited_whether_the_account_exists_or_not(
    ada, settings, mailoutbox, name, sent
):
    settings.EMAIL_HOST = "localhost"
    for number in range(5):
        phone(f"192.0.2.{number}").post("/accounts/forgot/", {"username": name})
    assert_told_to_wait(phone().post("/accounts/forgot/", {"username": name.upper()}), 60)
    assert len(mailoutbox) == sent


def test_reset_emails_from_one_address_are_limited(ada, settings, mailoutbox):
    settings.EMAIL_HOST = "localhost"
    use_up(limits.RESETS)
    assert_told_to_wait(phone().post("/accounts/forgot/", {"username": "Ada"}), 60)
    assert not mailoutbox


def test_a_session_from_before_the_limits_stays_signed_in(ada, client):
    client.force_login(ada, "django.contrib.auth.backends.ModelBackend")
    assert "Howdy, Ada" in client.get("/").text


def test_pruning_takes_only_what_has_served(ada):
    for name, days in (("Old", 200), ("New", 0)):
        sign_in(phone(), name, "wrong")
        phone().force_login(ada)
        UsedKey.objects.create(user=ada, key=name, outcome={})
        wait(days * 24 * 60)
        Session.objects.update(expire_date=F("expire_date") - timedelta(days))
        UsedKey.objects.update(used_at=F("used_at") - timedelta(days))
    maintenance.prune()
    assert UsedKey.objects.get().key == "New"
    assert Session.objects.get().expire_date > timezone.now()
    assert Attempt.objects.get().expires > timezone.now()
    assert AccessAttempt.objects.count() == 1


def test_the_hosting_page_gives_the_true_limits():
    page = (Path(__file__).parents[3] / "docs/hosting.md").read_text("utf-8")
    spans = {"15 minutes": timedelta(minutes=15), "An hour": timedelta(hours=1)}
    shown = [(int(most), spans[span]) for most, span in re.findall(r"\| (\d+) \| (.+) \|", page)]
    ours = [each for each in vars(limits).values() if isinstance(each, limits.Limit)]
    true = [(each.most, each.within) for each in ours]
    assert sorted(shown) == sorted(
        [*true, (settings.AXES_FAILURE_LIMIT, settings.AXES_COOLOFF_TIME)]
    )
