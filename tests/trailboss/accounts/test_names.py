"""Names that differ only in how a phone types them."""

from urllib.parse import unquote

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.hashers import make_password
from django.test import Client

from tests.trailboss.accounts.signing_in import sign_up, signs_in
from trailboss.models import User
from trailboss.web.downloads import download

pytestmark = [pytest.mark.django_db, pytest.mark.database]
CURLY, STRAIGHT = "O\u2019Hara", "O'Hara"


def older_account(name, password):
    return User.objects.create(
        username=name, folded_name=name.lower(), password=make_password(password)
    )


def who(name, password):
    client = Client()
    client.post("/accounts/login/", {"username": name, "password": password})
    return get_user(client)


@pytest.mark.parametrize(("first", "second"), [(CURLY, STRAIGHT), (STRAIGHT, CURLY)])
def test_either_quote_is_the_same_account(first, second):
    sign_up(Client(), first)
    assert signs_in(second)
    assert "already has that name" in sign_up(Client(), second).text


def test_an_older_account_is_found_by_either_quote():
    user = older_account(CURLY, "tumbleweed-9")
    assert who(STRAIGHT, "tumbleweed-9") == who(CURLY, "tumbleweed-9") == user
    assert "already has that name" in sign_up(Client(), STRAIGHT).text


def test_older_accounts_that_fold_alike_each_sign_in():
    one, other = older_account(CURLY, "first-password"), older_account(STRAIGHT, "other-password")
    for typed in (CURLY, STRAIGHT):
        assert who(typed, "first-password") == one
        assert who(typed, "other-password") == other
    assert not signs_in(CURLY, "a-wrong-password")


def test_with_one_password_the_spelling_decides():
    one, other = older_account(CURLY, "tumbleweed-9"), older_account(STRAIGHT, "tumbleweed-9")
    assert (who(CURLY, "tumbleweed-9"), who(STRAIGHT, "tumbleweed-9")) == (one, other)


def test_a_blank_name_cannot_sign_up_but_an_older_one_signs_in():
    assert "Fill this in" in sign_up(Client(), "\u200e").text
    user = older_account("\u200e", "tumbleweed-9")
    assert who("\u200e", "tumbleweed-9") == user


def test_whoever_asks_for_a_reset_is_told_what_to_do_if_none_comes(client, settings, monkeypatch):
    def fail(*_):
        raise OSError

    settings.EMAIL_HOST = "localhost"
    monkeypatch.setattr("trailboss.accounts.views.send_mail", fail)
    User.objects.create_user("Ada", email="ada@club.example")
    for name in ("Ada", "nobody"):
        page = client.post("/accounts/forgot/", {"username": name}, follow=True).text
        assert "If no email comes" in page
        assert "reset_link" in page


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("डाकू गिरोह", "डाकू-गिरोह"),
        ("น้ำผึ้ง", "น้ำผึ้ง"),
        ('../O\u2019Hara - "Reds"\n', "ohara-reds"),
        ("\u200e!", "trailboss"),
    ],
)
def test_a_download_keeps_the_letters_and_vowels_of_its_name(title, name):
    header = unquote(download("", "text/csv", title, ".csv")["Content-Disposition"])
    assert header.rstrip('"').endswith((f'"{name}.csv', f"'{name}.csv"))
