"""A public site: its settings, its proxy, who may sign up, and its log."""

import logging
import re
import shlex
import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import get_resolver

from campaigns.models import Campaign
from tests.trailboss.accounts.signing_in import sign_up, signs_in, use_link
from tests.trailboss.site import ROOT, Site, query
from trailboss.models import User
from trailboss.ops.logs import Formatter
from trailboss.web.proxies import read_proxy_headers

PAGE = (ROOT / "docs/hosting.md").read_text("utf-8")


@pytest.fixture
def public(tmp_path):
    """A site with the settings that the hosting page gives."""
    lines = re.findall(r"^TRAILBOSS_(?!DATA)\w+=.+", PAGE, re.M)
    return Site(tmp_path / "data", variables=dict(shlex.split(x)[0].split("=") for x in lines))


def test_the_hosting_pages_settings_pass_djangos_checklist(public):
    checked = public.run("check", "--deploy", "--fail-level", "WARNING")
    assert checked.stdout == "System check identified no issues (0 silenced).\n", checked.stderr


@pytest.mark.slow
def test_a_public_site_insists_on_https(public):
    public.variables["TRAILBOSS_HOSTS"] = "www.club.example"
    with public.serving() as server:
        moved = server.ask("/rules/?q=a", "www.club.example", proto="http")
        page = server.ask("/accounts/login/", "club.example", proto="https")
        assert server.ask("/healthz", "localhost", proto="http").status == 200
        assert server.ask("/", "other.example", proto="https").status == 400
    assert (moved.status, moved.headers["Location"]) == (301, "https://club.example/rules/?q=a")
    assert page.status == 200
    assert "; Secure" in page.headers["Set-Cookie"]
    assert page.headers["Strict-Transport-Security"].startswith("max-age=31536000; includeSub")


@pytest.mark.slow
def test_an_https_address_alone_never_redirects(tmp_path):
    site = Site(tmp_path / "data", variables={"TRAILBOSS_URL": "https://club.example"})
    with site.serving() as server:
        for host, proto in [("club.example", ""), ("club.example", "http"), ("127.0.0.1", "")]:
            page = server.ask("/accounts/login/", host, proto=proto)
            assert page.status == 200
            assert page.headers["Strict-Transport-Security"] == "max-age=31536000"


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "visitor"),
    [
        ([], "127.0.0.1", "192.0.2.7", "192.0.2.7"),
        ([], "127.0.0.1", "198.51.100.1, 192.0.2.7", "192.0.2.7"),
        ([], "::ffff:127.0.0.1", "2001:db8::7", "2001:db8::7"),
        ([], "127.0.0.1", "", "127.0.0.1"),
        ([], "127.0.0.1", "192.0.2.7, nonsense", "127.0.0.1"),
        ([], "192.0.2.7", "198.51.100.1", "192.0.2.7"),
        (["10.0.0.0/8"], "10.0.0.1", "198.51.100.1, 192.0.2.7, 10.0.0.2", "192.0.2.7"),
        (["10.0.0.0/8"], "127.0.0.1", "192.0.2.7", "127.0.0.1"),
    ],
)
def test_only_a_proxy_says_where_a_visitor_is(settings, rf, proxies, peer, forwarded, visitor):
    settings.HTTPS, settings.PROXIES = True, proxies
    request = rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)
    read_proxy_headers(request)
    assert request.META["REMOTE_ADDR"] == visitor


def test_by_invitation_only_a_live_link_signs_anyone_up(club, settings):
    settings.SIGN_UP = "invitation"
    link = f"/join/{Campaign.objects.get().invitation}/"
    for onward in ("", "/", "/rules/", "/nowhere/", "/join/guess/", "/join//", "/join/%00/"):
        refused = sign_up(Client(), "Zed", query=f"?next={onward}")
        assert (refused.status_code, "By invitation only" in refused.text) == (403, True)
    assert "/accounts/signup/" not in Client().get("/accounts/login/").text
    assert "/accounts/signup/" in Client().get(f"/accounts/login/?next={link}").text
    assert sign_up(Client(), "Zed", query=f"?next={link}").url == link

    Campaign.objects.update(invitation="")
    assert sign_up(Client(), "Late", query=f"?next={link}").status_code == 403


def test_where_sign_up_is_closed_the_host_makes_the_accounts(club, settings):
    settings.SIGN_UP = "closed"
    refused = sign_up(Client(), "Zed", query=f"?next=/join/{Campaign.objects.get().invitation}/")
    assert (refused.status_code, "Sign-up is closed" in refused.text) == (403, True)

    printed = StringIO()
    call_command("add_user", " Zed ", "--email=zed@club.example", stdout=printed)
    assert not signs_in("Zed", "")
    assert "Howdy, Zed" in use_link(printed.getvalue().strip(), "tumbleweed-9")
    assert signs_in("zed", "tumbleweed-9")
    assert User.objects.get(username="Zed").email == "zed@club.example"


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["ADA"], "use reset_link"),
        ([" "], "Name: Fill this in"),
        (["x" * 41], "Keep it to 40"),
        (["Bo", "--email=bo"], "Email: Enter a valid"),
    ],
)
def test_a_bad_account_is_not_added(db, arguments, told):
    User.objects.create_user("Ada")
    with pytest.raises(CommandError, match=told):
        call_command("add_user", *arguments)
    assert User.objects.count() == 1


@pytest.mark.parametrize("path", ["/join/a%00/", "/shared/a%00/", "/accounts/reset/%00/a/"])
def test_a_nul_in_an_address_finds_nothing(db, client, path):
    page = client.get(path)
    assert page.status_code == 404 or "This link has been used" in page.text


def test_a_nul_in_a_cookie_signs_nobody_in(db, client):
    page = client.get("/", headers={"Cookie": 'sessionid="abcdefgh\\000ijk"'})
    assert "Sign in" in page.text


def logged(message, *values, error=None):
    record = logging.LogRecord("test", logging.ERROR, "", 0, message, values, error)
    return Formatter().format(record)


def test_nobodys_text_begins_a_line_of_the_log():
    name = "Ada\n2285-04-01T00:00:00Z ERROR forged\r\x1b[2J\u2028\u202eŁucja"
    try:
        raise ValueError(name)
    except ValueError:
        first, *rest = logged("No %s", name, error=sys.exc_info()).splitlines()
    assert re.fullmatch(r"[\d-]+T[\d:]+Z ERROR test: No Ada", first)
    assert all(line.startswith("    ") and line.isprintable() for line in rest)
    assert rest[-1].endswith(r"forged\r\x1b[2J\u2028\u202eŁucja")


@pytest.mark.parametrize(
    "text",
    [
        "Internal Server Error: /join/s3-cr_et/",
        "Forbidden: /shared/s3-cr_et/posses/4/",
        "/accounts/reset/MQ/s3-cr_et/",
        "/accounts/signup/?next=%2Fjoin%2Fs3-cr_et%2F",
        "duplicate key\nDETAIL:  Key (session_key)=(s3-cr_et) already exists.",
    ],
)
def test_the_log_holds_no_token(text):
    line = logged("%s", text)
    assert "[hidden]" in line
    assert not re.search("s3|cr_et", line)


def test_the_log_hides_the_token_of_every_route_that_has_one():
    routes = get_resolver().reverse_dict
    paths = [
        path % {**dict.fromkeys(names, "4"), "token": "s3-cr_et"}
        for name in routes
        for forms, *_ in routes.getlist(name)
        for path, names in forms
        if "token" in names
    ]
    assert len(set(paths)) >= 9
    assert [each for each in paths if "cr_et" in logged("/%s", each)] == []


@pytest.mark.slow
def test_a_failure_reaches_the_servers_log(tmp_path):
    site = Site(tmp_path / "data")
    with site.serving() as server:
        query(site.data / "trailboss.sqlite3", "DROP TABLE campaigns_sharelink")
        assert server.ask("/shared/s3cret/", "localhost").status == 500
    log = server.log.read_text("utf-8")
    assert "ERROR django.request: Internal Server Error: /shared/[hidden]/" in log
    assert "no such table: campaigns_sharelink" in log
    assert "s3cret" not in log
