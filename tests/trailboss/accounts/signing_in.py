"""Signing up and in, through the test client."""

from urllib.parse import urlsplit

from django.contrib.auth import get_user
from django.test import Client

PASSWORD = "rawhide-2285"


def sign_up(client, name, password=PASSWORD, query=""):
    return client.post(f"/accounts/signup/{query}", {"username": name, "password": password})


def signs_in(name, password=PASSWORD):
    client = Client()
    client.post("/accounts/login/", {"username": name, "password": password})
    return get_user(client).is_authenticated


def use_link(link, password):
    client = Client()
    page = client.get(urlsplit(link).path, follow=True)
    values = {"new_password1": password, "new_password2": password}
    return client.post(page.request["PATH_INFO"], values, follow=True).text
