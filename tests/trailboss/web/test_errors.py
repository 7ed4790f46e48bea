from unittest.mock import patch

import pytest
from django.db import OperationalError
from django.test import Client

from campaigns.club.services import start_campaign
from campaigns.models import Membership
from rules.engine.rulebook import default_rules
from trailboss.models import User

pytestmark = pytest.mark.django_db


def test_our_own_404(client):
    page = client.get("/nowhere/")
    assert page.status_code == 404
    assert "The trail ends here" in page.text


def test_our_own_403_gives_the_reason(client):
    campaign = start_campaign(User.objects.create_user("Ada"), "Dust", default_rules())
    player = User.objects.create_user("Bo")
    Membership.objects.create(campaign=campaign, user=player)
    client.force_login(player)
    page = client.get(f"{campaign.get_absolute_url()}settings/")
    assert page.status_code == 403
    assert "Only a game master can do that." in page.text


def test_our_own_500_needs_no_database(django_assert_num_queries):
    broken = patch("trailboss.accounts.signing_up.SignUpForm", side_effect=RuntimeError("a secret"))
    with broken, django_assert_num_queries(0):
        page = Client(raise_request_exception=False).get("/accounts/signup/")
    assert page.status_code == 500
    assert "Something stampeded" in page.text
    assert "a secret" not in page.text


def test_our_own_400_for_an_address_that_is_not_ours(client):
    page = client.get("/", headers={"Host": "elsewhere.example"})
    assert page.status_code == 400
    assert "That made no sense" in page.text


def test_a_form_without_its_cookie_says_what_to_do():
    page = Client(enforce_csrf_checks=True).post("/accounts/login/")
    assert page.status_code == 403
    assert "That page went stale" in page.text


def test_healthz_answers_200_only_when_the_database_does(client):
    assert client.get("/healthz").status_code == 200
    with patch.object(User.objects, "exists", side_effect=OperationalError):
        assert client.get("/healthz").status_code == 503
