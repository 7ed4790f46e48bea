import re
from io import StringIO

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.test import Client

from tests.trailboss.accounts.signing_in import PASSWORD, sign_up, signs_in, use_link
from trailboss.models import User

pytestmark = [pytest.mark.django_db, pytest.mark.database]


def test_a_name_and_a_password_are_all_it_takes(client):
    assert "Email" not in client.get("/accounts/signup/").text
    assert sign_up(client, "  Calamity   Jane ").url == "/"
    assert get_user(client).username == "Calamity Jane"


@pytest.mark.parametrize(
    ("name", "typed_later"),
    [
        ("Calamity Jane", " calamity  JANE "),
        ("Łucja", "łUCJA"),
        ("Дикий Билл", "дикий билл"),
        ("Straße", "STRASSE"),
        ("Zoë", "Zoe\u0308"),
        ("恐竜", "恐竜"),
        ("راعي البقر", "راعي البقر"),
    ],
)
def test_a_name_in_any_script_is_the_same_in_any_case(client, name, typed_later):
    sign_up(client, name)
    assert signs_in(typed_later)
    assert "already has that name" in sign_up(Client(), typed_later).text
    assert User.objects.get().username == name


@pytest.mark.parametrize(
    ("name", "password", "reason"),
    [
        ("", PASSWORD, "Fill this in"),
        ("\u200b \x00", PASSWORD, "Fill this in"),
        ("x" * 41, PASSWORD, "Keep it to 40"),
        ("Ada", "short", "too short"),
        ("Ada", "password", "too common"),
    ],
)
def test_a_bad_sign_up_says_why(client, name, password, reason):
    assert reason in sign_up(client, name, password).text
    assert not User.objects.exists()


@pytest.mark.parametrize(("onward", "lands"), [("/join/abc/", "/join/abc/"), ("//a.example", "/")])
def test_signing_up_leads_on_only_to_our_own_pages(client, onward, lands):
    assert sign_up(client, "Ada", query=f"?next={onward}").url == lands


def test_a_wrong_password_does_not_sign_in(ada, client):
    page = client.post("/accounts/login/", {"username": "Ada", "password": "wrong"})
    assert "do not match" in page.text
    assert not get_user(client).is_authenticated


def test_signing_out(ada, client):
    client.force_login(ada)
    client.post("/accounts/logout/")
    assert not get_user(client).is_authenticated


def test_a_reset_link_works_once(ada):
    printed = StringIO()
    call_command("reset_link", "ADA", stdout=printed)
    link = printed.getvalue().strip()
    assert "Howdy, Ada" in use_link(link, "tumbleweed-9")
    assert "This link has been used" in use_link(link, "second-thoughts")
    assert signs_in("Ada", "tumbleweed-9")
    assert not signs_in("Ada")


def test_a_reset_link_for_nobody_says_so():
    with pytest.raises(CommandError, match='Nobody here is called "Bo"'):
        call_command("reset_link", "Bo")


@pytest.mark.parametrize("typed", ["ada", "ADA@club.example"])
def test_a_reset_by_email(ada, client, settings, mailoutbox, typed):
    settings.EMAIL_HOST = "localhost"
    client.post("/accounts/forgot/", {"username": typed})
    (email,) = mailoutbox
    assert email.to == ["ada@club.example"]
    use_link(re.search(r"http\S+", email.body)[0], "tumbleweed-9")
    assert signs_in("Ada", "tumbleweed-9")


def test_asking_for_a_reset_tells_nobody_who_has_an_account(client, settings, mailoutbox):
    settings.EMAIL_HOST = "localhost"
    page = client.post("/accounts/forgot/", {"username": "nobody"}, follow=True)
    assert "If that account has an email" in page.text
    assert not mailoutbox


def test_without_email_the_page_names_the_command(ada, client, mailoutbox):
    assert "reset_link" in client.post("/accounts/forgot/", {"username": "Ada"}).text
    assert not mailoutbox
